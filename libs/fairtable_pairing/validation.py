"""What any pairing must satisfy, whoever made it: a later algorithm, or a director who swapped players."""

from collections import Counter

from fairtable_pairing.formats import format_of
from fairtable_pairing.formats.interface import placed
from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Pairing, PairingRequest, Sheet


def why_illegal(sheet: Sheet, call: PairingRequest, pairing: Pairing) -> str | None:
    """The first fault found, in words, or None."""
    format = format_of(sheet)
    if fault := _fault_in_names(sheet, pairing) or _fault_in_tables(sheet, pairing):
        return fault
    if pairing.byes and not format.traits.byes:
        return "only a Swiss gives byes"
    return "the event is over" if format.is_over(sheet) else format.why_illegal(sheet, call, pairing)


def _fault_in_names(sheet: Sheet, pairing: Pairing) -> str | None:
    named, entered, playing = placed(pairing), set(sheet.entrants), set(active(sheet))
    for entrant, times in Counter(named + [one for game in pairing.walkovers for one in game.seats]).items():
        if entrant not in entered:
            return f"{entrant} is not an entrant"
        if times > 1:
            return f"entrant {entrant} is paired twice"
    return next((f"entrant {entrant} has left the event" for entrant in named if entrant not in playing), None)


def _fault_in_tables(sheet: Sheet, pairing: Pairing) -> str | None:
    for number, board in enumerate(pairing.boards, 1):
        if len(board.seats) not in (sheet.plan.sizes or range(2, sheet.plan.seats + 1)):
            return f"table {number} cannot seat {len(board.seats)}"
    if format_of(sheet).traits.open_field:
        if pairing.walkovers:
            return "only a round robin or a knockout gives walkovers"
        if any(board.slot for board in pairing.boards):
            return "only a knockout has ties"
    return None
