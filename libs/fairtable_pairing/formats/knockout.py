"""A knockout, single or double: the next games of its bracket."""

from collections.abc import Mapping

from fairtable_pairing.formats.interface import TournamentFormat, Traits
from fairtable_pairing.formats.knockout_bracket import bracket, eliminated, finishing_order, open_ties
from fairtable_pairing.formats.knockout_seeding import THIRD_PLACE
from fairtable_pairing.history import active, seats_taken
from fairtable_pairing.scoresheet import Board, Game, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import rotate

KNOCKOUT, KNOCKOUT_2 = "knockout/1", "knockout/2"
"""The second knows of a tie for third place and of a final's own length."""


class Knockout(TournamentFormat):
    traits = Traits("best_of", races=True, bracket=True, shared_third=True)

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
        # The final has the first board.
        for slot, due in sorted(ties.items(), key=lambda tie: tie[0] == THIRD_PLACE):
            here = tuple(entrant for entrant in due if entrant in playing)
            gone = tuple(entrant for entrant in due if entrant not in playing)
            if gone:
                seats = due if duel else gone
                walkovers.append(
                    Game(sheet.rounds + 1, seats, tuple(1 if one in here else None for one in seats), slot)
                )
            if len(here) > (1 if duel or final else 2):
                boards.append(Board(here if duel else rotate(here, taken), slot))
        later = duel and (sheet.plan.third_place or sheet.plan.final_best_of)
        return Pairing(KNOCKOUT_2 if later else KNOCKOUT, tuple(boards), walkovers=tuple(walkovers))


class DoubleKnockout(Knockout):
    traits = Traits("best_of", bracket=True, second_chance=True)
