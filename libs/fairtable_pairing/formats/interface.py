"""What every format of tournament does: it pairs, it ranks, and it says when it is over."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Pairing, PairingRequest, Plan, Sheet


@dataclass(frozen=True, slots=True)
class Traits:
    """What a format can do. The service and the page ask this, and never look at the format's name."""

    length: Literal["rounds", "cycles", "best_of", "duration"]
    """The setting that says how long it lasts."""
    races: bool = False
    """It can seat more than two at a table."""
    in_rounds: bool = True
    """A round waits for the one before it. Otherwise whoever is free is paired at once."""
    plays_every_round: bool = False
    """Each entrant has one result in each round, so the crosstable has a column for each."""
    open_field: bool = False
    """Players can come and go. Otherwise a schedule or a bracket is drawn for those who start."""
    free_pairing: bool = False
    """Each round is paired from the standings, so a director may swap players between boards."""
    byes: bool = False
    """It gives byes, and a player may ask for one."""
    all_play_all: bool = False
    """Everybody meets everybody, and whoever withdraws forfeits the rest of their games."""
    bracket: bool = False
    """The losers go out, and later games depend on earlier results."""
    second_chance: bool = False
    """A bracket has a losers' side."""
    shared_third: bool = False
    """Two duellists lose the semi-finals and share third place, unless they play for it."""


class TournamentFormat(ABC):
    traits: Traits

    @abstractmethod
    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        """Round `sheet.rounds + 1` of a tournament that is not over."""

    @abstractmethod
    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        """In the order in which they part those whom `rank` leaves level."""

    def rank(self, sheet: Sheet, points: Mapping[int, int]) -> Mapping[int, int]:
        """A number for each entrant, the lowest for the best."""
        return {entrant: -score for entrant, score in points.items()}

    def eliminated(self, sheet: Sheet) -> frozenset[int]:
        return frozenset()

    def planned_rounds(self, sheet: Sheet) -> int | None:
        """None if the length depends on the play."""
        return None

    def is_over(self, sheet: Sheet) -> bool:
        """Whether nothing is left to pair."""
        rounds = self.planned_rounds(sheet)
        return rounds is not None and (sheet.rounds >= rounds or len(active(sheet)) < sheet.plan.fewest)

    def why_illegal(self, sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
        """Unless a format allows more, it fixes who meets. Only the seats and the order of the tables are free."""
        due = self.pair(sheet, request)
        scheduled = {(board.slot, frozenset(board.seats)) for board in due.boards}
        for number, board in enumerate(pairing.boards, 1):
            if (board.slot, frozenset(board.seats)) not in scheduled:
                return f"the players at table {number} are not due to meet now"
        present = set(placed(pairing))
        if missing := [entrant for entrant in placed(due) if entrant not in present]:
            return f"entrant {missing[0]} is left out"
        if set(pairing.walkovers) != set(due.walkovers):
            return "the walkovers do not match the withdrawals"
        return None


def placed(pairing: Pairing) -> list[int]:
    """Those who have a seat or a bye."""
    return [entrant for board in pairing.boards for entrant in board.seats] + [bye.entrant for bye in pairing.byes]
