"""How much each person has added to a tournament's log, and whether it has room for more.

These caps are the host's, and apply to new commands only. They keep every tournament within the verifier's limits:
`tests/unit/tournaments/test_log_usage.py` does the sum.
"""

from collections import Counter
from typing import Any

from fairtable_record import Event
from fairtable_tournament_log.state import InvalidTransition, Tournament

KIB, MIB = 1024, 1024**2
FOR_AN_ENTRY, FOR_A_NEW_LINK = 20 * KIB, 2 * KIB
"""It is the entry's and not the player's, so passing a personal link from guest to guest does not renew it."""
FOR_THE_ORGANISER, FOR_AN_OFFICIAL, FOR_ALL_STAFF = 24 * MIB, 16 * MIB, 24 * MIB
MOST_ENTRIES, MOST_LINKS = 4000, 20
"""Ever: removing an entry does not give its number back."""
MOST_KEYS = 10
"""Of one entry, after those that came with entering or with its link."""
FOR_ALL_TIMES = 16 * MIB
"""For agreeing on times, shared out among the entrants. Whoever proposes pays for all that follows from it."""
MOST_PROPOSALS, MOST_DATE_CHANGES = 10, 500
"""Of one player for one game, until it is given more time; and of a tournament, since each is told to every entrant."""
MOST_DECISIONS, MOST_CAP_CHANGES = 20, 100
"""On one entry, and of a tournament's `max_entrants`, since entrants are told of each."""
FULL_LOG, FULL_RECORDS = 192 * MIB, 24_000_000
"""In bytes of the log, and in events of all its match records."""
LOG_OF_A_BOARD, EVENTS_OF_A_MATCH = 8 * KIB, 8000
"""The most that a board with no result yet can still add by itself. It is counted as added already."""

_ALWAYS = ("withdrew", "signed_in", "cut_short", "signed_off", "cancelled", "dismissed", "ruled")
"""None can be repeated without an event that is capped. A ruling is checked before it is made, not when it is heard."""
_DECISIONS = ("approved", "declined", "reconsidered", "let_in", "put_back")
_LINES_OF_A_STEP = {"time_proposed": 1, "time_accepted": 1, "time_withdrawn": 1, "time_lapsed": 1, "time_missed": 4}
"""A missed time's table was also called, opened and closed."""


class LogUsage:
    """It follows from the log alone."""

    def __init__(self) -> None:
        self.size = self.record_events = self._by_all_staff = 0
        self._by_entry: Counter[int] = Counter()
        self._by_official: Counter[str] = Counter()
        self._for_times: Counter[int] = Counter()
        self._last_proposer: dict[tuple[int, int], int] = {}
        """By round and board."""
        self._date_changes = self._cap_changes = 0
        self._decisions: Counter[int] = Counter()
        self._cited: dict[str, int] = {}
        """By match, the latest `seq` that the log cites."""

    def note(self, tournament: Tournament, event: Event) -> None:
        size, data = len(event.line()), event.data
        self.size += size
        if "hash" in data and (grown := data["seq"] - self._cited.get(data["match"], 0)) > 0:
            self._cited[data["match"]] = data["seq"]
            self.record_events += grown
        self._date_changes += event.type == "dates_set"
        self._cap_changes += _changes_cap(event.type, data)
        if event.type in _DECISIONS:
            self._decisions[data["entrant"]] += 1
        if event.type == "time_proposed":
            self._last_proposer[data["round"], data["board"]] = data["entrant"]
        if lines := _LINES_OF_A_STEP.get(event.type):
            self._for_times[self._last_proposer[data["round"], data["board"]]] += lines * size
        if lines or not data["by"]:
            return
        player = data["by"]["player"]
        if entry := _entry_charged(tournament, player, event.type, data):
            self._by_entry[entry] += size
        else:
            self._by_official[player] += size
            self._by_all_staff += size if player != tournament.organiser else 0

    def is_full(self, tournament: Tournament) -> bool:
        """Whether no round may be paired, and nobody may add to the log but to leave or to end the tournament."""
        to_play = len(tournament.playing) + len(tournament.replays)
        unsettled = to_play + len(tournament.waiting) + len(tournament.closing) + len(tournament.annulling)
        return (
            self.size + unsettled * LOG_OF_A_BOARD >= FULL_LOG
            or self.record_events + to_play * EVENTS_OF_A_MATCH >= FULL_RECORDS
        )

    def admitted(self, tournament: Tournament, player: str, type: str, data: dict[str, Any]) -> dict[str, Any]:
        """The event's data as it may be written. Whoever has no room left can still withdraw, but give no reason."""
        if type in _LINES_OF_A_STEP:
            if type == "time_proposed":
                self._check_proposal(tournament, data)
            return data
        if type == "dates_set" and self._date_changes >= MOST_DATE_CHANGES:
            raise InvalidTransition("too_many", f"a tournament's dates are changed at most {MOST_DATE_CHANGES} times")
        if _changes_cap(type, data) and self._cap_changes >= MOST_CAP_CHANGES:
            raise InvalidTransition("too_many", f"`max_entrants` is changed at most {MOST_CAP_CHANGES} times")
        if type in _DECISIONS and self._decisions[data["entrant"]] >= MOST_DECISIONS:
            raise InvalidTransition("too_many", f"an entry is decided on at most {MOST_DECISIONS} times")
        entry = _entry_charged(tournament, player, type, data)
        refusal = self.refusal(tournament, player, entry) or _too_many(tournament, type, data)
        if refusal and not (type in _ALWAYS or _helps_to_finish(tournament, type, data)):
            raise refusal
        if refusal and type == "withdrew":
            if tournament.entrant(data["entrant"]).player != player:
                raise refusal
            return {"entrant": data["entrant"]}
        return data

    def refusal(self, tournament: Tournament, player: str, entry: int = 0) -> InvalidTransition | None:
        if self.is_full(tournament):
            return InvalidTransition("log_full", "this tournament's log is full; a director can finish or cancel it")
        if entry:
            links = tournament.entrants[entry].link if entry in tournament.entrants else 0
            if self._by_entry[entry] >= FOR_AN_ENTRY + links * FOR_A_NEW_LINK:
                detail = "this entry has been changed too often; you can still withdraw, and a director can do the rest"
                return InvalidTransition("entry_share_used", detail)
        elif not self._official_has_room(tournament, player):
            detail = "you have added all that you may to this log; a director can still finish or cancel the tournament"
            return InvalidTransition("staff_share_used", detail)
        return None

    def _check_proposal(self, tournament: Tournament, data: dict[str, Any]) -> None:
        """Accepting is never refused, so a player who may propose no more can still play."""
        entrant, arrangement = data["entrant"], tournament.board(data["round"], data["board"]).arrangement
        if self.is_full(tournament) and (full := self.refusal(tournament, "")):
            raise full
        share_used = self._for_times[entrant] >= FOR_ALL_TIMES // len(tournament.entrants)
        if share_used or (arrangement and arrangement.proposals[entrant] >= MOST_PROPOSALS):
            detail = "you have proposed as many times as you may; you can still accept one of your opponent's"
            raise InvalidTransition("too_many_proposals", detail)

    def _official_has_room(self, tournament: Tournament, player: str) -> bool:
        if player == tournament.organiser:
            return self._by_official[player] < FOR_THE_ORGANISER
        # The staff cannot use up the room of a site's admin who hears an appeal.
        crowded = player in tournament.staff and self._by_all_staff >= FOR_ALL_STAFF
        return self._by_official[player] < FOR_AN_OFFICIAL and not crowded


def _changes_cap(type: str, data: dict[str, Any]) -> bool:
    return type == "amended" and "max_entrants" in data["changes"]


def _entry_charged(tournament: Tournament, player: str, type: str, data: dict[str, Any]) -> int:
    """Or 0, if it is an official's doing. Each claim also adds to a match record, so a director's count too."""
    own = type == "claimed" or tournament.role_of(player) != "director"
    return int(data.get("entrant", 0)) if own else 0


def _too_many(tournament: Tournament, type: str, data: dict[str, Any]) -> InvalidTransition | None:
    if type == "entered" and tournament.next_number > MOST_ENTRIES:
        detail = f"a tournament takes {MOST_ENTRIES} entries in all, those that were removed included"
        return InvalidTransition("tournament_full", detail)
    if type == "link_renewed" and tournament.entrant(data["entrant"]).link >= MOST_LINKS:
        return InvalidTransition("too_many_links", f"an entry has at most {MOST_LINKS} links; add the player again")
    if type == "key_added":
        added = sum(event.type == type for event in tournament.entrant(data["entrant"]).entry_events)
        if added >= MOST_KEYS:
            return InvalidTransition("too_many_keys", f"an entry adds at most {MOST_KEYS} keys; you can still play")
    return None


def _helps_to_finish(tournament: Tournament, type: str, data: dict[str, Any]) -> bool:
    """After `cut_short`, real boards still need their results, and replays do not open during a pause."""
    if type == "result_entered" and tournament.cut_short:
        return tournament.board(data["round"], data["board"]) in tournament.waiting
    return type == "resumed" and tournament.cut_short
