"""A knockout, single or double: the next games of its bracket."""

from collections.abc import Mapping

from fairtable_pairing.formats.interface import TournamentFormat, Traits
from fairtable_pairing.formats.knockout_bracket import bracket, eliminated, finishing_order, open_ties
from fairtable_pairing.history import active, seats_taken
from fairtable_pairing.scoresheet import Board, Game, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import rotate

KNOCKOUT = "knockout/1"


class Knockout(TournamentFormat):
    traits = Traits("best_of", races=True, bracket=True)

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        return ()

    def rank(self, sheet: Sheet, points: Mapping[int, int]) -> Mapping[int, int]:
        return finishing_order(sheet)

    def eliminated(self, sheet: Sheet) -> frozenset[int]:
        return eliminated(sheet)

    def is_over(self, sheet: Sheet) -> bool:
        return not open_ties(sheet)

    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        """A withdrawal is written as a walkover, so that a later reinstatement cannot change the bracket's past."""
        ties = open_ties(sheet)
        playing, taken, duel = set(active(sheet)), seats_taken(sheet), sheet.plan.seats == 2
        final = not duel and bracket(sheet)[-1].slot in ties
        boards, walkovers = [], []
        for slot, due in ties.items():
            here = tuple(entrant for entrant in due if entrant in playing)
            gone = tuple(entrant for entrant in due if entrant not in playing)
            if gone:
                seats = due if duel else gone
                walkovers.append(
                    Game(sheet.rounds + 1, seats, tuple(1 if one in here else None for one in seats), slot)
                )
            if len(here) > (1 if duel or final else 2):
                boards.append(Board(here if duel else rotate(here, taken), slot))
        return Pairing(KNOCKOUT, tuple(boards), walkovers=tuple(walkovers))


class DoubleKnockout(Knockout):
    traits = Traits("best_of", bracket=True, second_chance=True)
