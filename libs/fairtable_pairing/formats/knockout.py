"""The next games of a bracket."""

from fairtable_pairing.formats.knockout_bracket import bracket, open_ties
from fairtable_pairing.history import active, seats_taken
from fairtable_pairing.scoresheet import Board, Game, Pairing, Sheet
from fairtable_pairing.seating import rotate

KNOCKOUT = "knockout/1"


def pair_knockout(sheet: Sheet) -> Pairing | None:
    """A withdrawal is written down as a walkover, so that a later reinstatement cannot change the bracket's past."""
    if not (ties := open_ties(sheet)):
        return None
    playing, taken, duel = set(active(sheet)), seats_taken(sheet), sheet.plan.seats == 2
    final = not duel and bracket(sheet)[-1].slot in ties
    boards, walkovers = [], []
    for slot, due in ties.items():
        here = tuple(entrant for entrant in due if entrant in playing)
        gone = tuple(entrant for entrant in due if entrant not in playing)
        if gone:
            seats = due if duel else gone
            walkovers.append(Game(sheet.rounds + 1, seats, tuple(1 if one in here else None for one in seats), slot))
        if len(here) > (1 if duel or final else 2):
            boards.append(Board(here if duel else rotate(here, taken), slot))
    return Pairing(KNOCKOUT, tuple(boards), walkovers=tuple(walkovers))
