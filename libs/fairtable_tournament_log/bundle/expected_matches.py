"""What the log says of each match, kept until its record comes."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fairtable_record import Event, Unsound
from fairtable_record.errors import hex_bytes, quoted, required
from fairtable_tournament_log.bundle.format import match_ids_in
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import RoundBoard, Tournament

_CITING = ("table_opened", "table_replaced", "table_closed", "seat_reassigned", "result", "time_missed", "ruled")


class Citation(NamedTuple):
    """A log event that rests on an event of a record."""

    log_seq: int
    type: str
    data: dict[str, Any]


@dataclass(slots=True)
class ExpectedMatch:
    log_seq: int
    """That which brought the match in."""
    table: RoundBoard
    """As it was then."""
    settings: TournamentSettings
    follows: str | None
    after_recall: bool
    """It followed a match that had been recalled, so the log does not say who was to sit at it."""
    citations: list[Citation] = field(default_factory=list)


class ExpectedMatches:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.by_match: dict[str, ExpectedMatch] = {}
        self.ejections: set[tuple[int, str]] = set()
        """Each disqualified entrant, and the director who did it; and each whom the `host` withdrew."""
        self.holders: set[tuple[int, str]] = set()
        """Each entrant, with everyone who has held that entry."""

    def note(self, event: Event) -> None:
        """After the reducer has entered it."""
        data = event.data
        if event.type in _CITING:
            hex_bytes(data, "hash", 32)
            required(data, "seq", int)
            if (expected := self.by_match.get(required(data, "match", str))) is None:
                raise Unsound(f"{quoted(data['match'])} is no match of this tournament")
            expected.citations.append(Citation(event.seq, event.type, data))
        elif event.type == "disqualified":
            self.ejections.add((data["entrant"], data["by"]["player"]))
        elif event.type == "withdrew" and data.get("by") is None:
            self.ejections.add((data["entrant"], "host"))
        if event.type in ("entered", "claimed", "signed_in", "merged") and (player := self._holder(data)):
            self.holders.add((data["entrant"], player))
        for match in match_ids_in(event.type, data):
            if match in self.by_match or match == self.tournament.id:
                raise Unsound(f"the id {quoted(match)} is used twice")
            if event.type in ("table_replaced", "table_closed"):
                before = self.by_match[data["match"]]
                table, settings, follows = (
                    self.tournament.by_match.get(match, before.table),
                    before.settings,
                    data["match"],
                )
            else:
                table = self.tournament.by_match[match]
                settings, follows = self.tournament.settings_of(table), None
            as_it_is = RoundBoard(table.board, table.game, match, dict(table.players))
            self.by_match[match] = ExpectedMatch(event.seq, as_it_is, settings, follows, event.type == "table_closed")

    def _holder(self, data: dict[str, Any]) -> str | None:
        return self.tournament.entrants[data["entrant"]].player
