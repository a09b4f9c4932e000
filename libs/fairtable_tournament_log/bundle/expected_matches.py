"""What the log says of each match, kept until its record comes."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fairtable_record import Event, Unsound
from fairtable_record.errors import hex_bytes, quoted, required
from fairtable_tournament_log.bundle.format import match_ids_in
from fairtable_tournament_log.state import RoundBoard, Tournament

_CITING = ("table_opened", "table_replaced", "result", "ruled")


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
    seating: int
    follows: str | None
    citations: list[Citation] = field(default_factory=list)
    found: bool = False


class ExpectedMatches:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.by_match: dict[str, ExpectedMatch] = {}
        self.ejections: set[tuple[int, str]] = set()
        """Each disqualified entrant, and the director who did it."""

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
        for match in match_ids_in(event.type, data):
            if match in self.by_match or match == self.tournament.id:
                raise Unsound(f"the id {quoted(match)} is used twice")
            table = self.tournament.by_match[match]
            follows = data["match"] if event.type == "table_replaced" else None
            seating = self.by_match[follows].seating if follows is not None else self.tournament.settings.seating
            as_it_is = RoundBoard(table.board, table.game, match, dict(table.players))
            self.by_match[match] = ExpectedMatch(event.seq, as_it_is, seating, follows)
