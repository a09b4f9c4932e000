"""The notices that follow from a match's public frames: a seat that is held, a slow game's turn, and a ruling."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from fairtable_api.common import Player, in_ms
from fairtable_api.inbox import Notice, NoticeKind
from fairtable_domain.notices import DAY, HOUR, Change, NewNotice, Withdrawal
from fairtable_domain.slow_games import is_slow
from fairtable_messages.inbox.names import Labels
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Clock
from fairtable_record.players import is_bot
from fairtable_record.rulings import CLOSED_BY_ADMIN, DECISIVE

LONGEST_WARNING_MS = 12 * HOUR
"""A player is warned when a quarter of the time for their move is left, but no earlier than this."""
RULING_LASTS_MS = 14 * DAY
_PER_MOVE = re.compile(rb'"clock":\{"per_move":([0-9.]+)')


def is_wanted(fact: Fact) -> bool:
    """Every move of every live game comes here, so its frame is only searched."""
    advanced = fact.match_advanced
    if advanced.HasField("ruling") or (advanced.HasField("table") and advanced.table.terms.reserved):
        return True
    frame = advanced.frame
    return b'"status":"seating"' in frame or bool(_slow_time_for_a_move(frame))


def _slow_time_for_a_move(frame: bytes) -> int:
    """0 in a live game."""
    per_move = in_ms(float(found[1])) if (found := _PER_MOVE.search(frame)) else 0
    return per_move if per_move and is_slow(Clock(per_move=per_move)) else 0


class MatchEvent:
    def __init__(self, fact: Fact) -> None:
        self._advanced, self.at = fact.match_advanced, fact.at
        self._frame: dict[str, Any] = orjson.loads(self._advanced.frame)
        self.match, self.reassigned = self._advanced.match, self._advanced.reassigned
        self.tournament: str | None = self._frame.get("tournament")
        self._seated: list[str] = [player["id"] if player else "" for player in self._frame["players"]]
        self._reserved: list[str] = [player for player in self._frame.get("reserved") or () if player]
        self._time_for_a_move = _slow_time_for_a_move(self._advanced.frame)
        self._seating = self._frame["status"] == "seating"

    @property
    def seating_deadline(self) -> int:
        return self._frame.get("seating_deadline") or 0

    @property
    def puts_off_seating(self) -> bool:
        return self._seating and not self._advanced.HasField("table")

    @property
    def has_turns(self) -> bool:
        return bool(self._time_for_a_move) and not self._seating

    @property
    def was_a_move(self) -> bool:
        return bool(self._frame["cause"] == "acted")

    def changes(self, labels: Labels) -> Iterator[Change]:
        yield from self._seats(labels)
        if self.has_turns:
            yield from self._turns(labels)
        ruling = self._advanced.ruling
        # The review service tells of a ruling in a case. A table that was taken back has no ruling in its frame.
        if ruling.kind in DECISIVE and not ruling.case and self._frame.get("ruling"):
            notice = self._notice(labels, "ruling", f"/{self._advanced.seq}", news="ruled")
            told = {*self._seated, *self._reserved}
            if ruling.id == CLOSED_BY_ADMIN:
                notice.text, told = ruling.why, {*told, self._frame["creator"]} - {"", None}
            yield NewNotice(told, notice, self.at + RULING_LASTS_MS)

    def _seats(self, labels: Labels) -> Iterator[Change]:
        absent = [player for player in self._reserved if player not in self._seated]
        present = [player for player in self._reserved if player in self._seated]
        label = labels.tournaments.get(self.tournament or "")
        wanted = self._seating and not (label and label.cancelled)
        creator = self._frame.get("creator")
        for id in (f"table_ready/{self.match}", *([f"challenge/{self.match}"] if creator else ())):
            if present and self._advanced.HasField("table"):
                yield Withdrawal(id, present, done=True)
            if absent and not wanted:
                yield Withdrawal(id, absent)
        if not absent or not wanted:
            return
        deadline = self.seating_deadline
        if not creator or (absent == [creator] and self._only_one_keeps_people_waiting()):
            yield NewNotice(absent, self._notice(labels, "table_ready", deadline=deadline), deadline)
        elif self._advanced.table.creator.id:
            host = [Player(id=creator, name=self._advanced.table.creator.name)]
            notice = self._notice(labels, "challenge", deadline=deadline, players=host)
            yield NewNotice([player for player in absent if player != creator], notice, deadline)

    def _only_one_keeps_people_waiting(self) -> bool:
        """A table's creator knows of it, and is told only when the others have come."""
        return self._seated.count("") == 1 and not all(map(is_bot, filter(None, self._seated)))

    def _turns(self, labels: Labels) -> Iterator[NewNotice]:
        step = f"/{self._frame['step']}"
        for seat in self._frame["to_act"]:
            player, deadline = self._seated[seat], self.at + self._frame["clocks"][seat]
            others = [Player(**other) for other in self._frame["players"] if other["id"] != player]
            details = {"deadline": deadline, "players": others}
            yield NewNotice([player], self._notice(labels, "your_turn", step, **details), deadline)
            warning = deadline - min(self._time_for_a_move // 4, LONGEST_WARNING_MS)
            yield NewNotice([player], self._notice(labels, "little_time", step, **details), deadline, warning)

    def _notice(self, labels: Labels, kind: NoticeKind, cause: str = "", **details: Any) -> Notice:
        label = labels.tournaments.get(self.tournament or "")
        return Notice(
            id=f"{kind}/{self.match}{cause}",
            kind=kind,
            at=self.at,
            link=f"/m/{self.match}",
            game=self._frame["game"],
            match=self.match,
            tournament=self.tournament,
            tournament_name=label.name if label else None,
            round=self._frame.get("round"),
            table=labels.tables.get(self.match),
            **details,
        )
