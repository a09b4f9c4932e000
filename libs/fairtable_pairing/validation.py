"""What any pairing must satisfy, whoever made it: a later algorithm, or a director who swapped players."""

from collections import Counter

from fairtable_pairing.formats import pair
from fairtable_pairing.formats.arena import unavailable
from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Pairing, PairingRequest, Sheet


def why_illegal(sheet: Sheet, call: PairingRequest, pairing: Pairing) -> str | None:
    """The first fault found, in words, or None."""
    if fault := _fault_in_names(sheet, pairing) or _fault_in_tables(sheet, pairing):
        return fault
    if sheet.plan.format == "swiss":
        return _fault_in_swiss(sheet, call, pairing)
    if pairing.byes:
        return "only a Swiss gives byes"
    if sheet.plan.format == "arena":
        return _fault_in_arena(sheet, call, pairing)
    return _fault_in_schedule(sheet, call, pairing)


def _placed(pairing: Pairing) -> list[int]:
    return [entrant for board in pairing.boards for entrant in board.seats] + [bye.entrant for bye in pairing.byes]


def _fault_in_names(sheet: Sheet, pairing: Pairing) -> str | None:
    placed, entered, playing = _placed(pairing), set(sheet.entrants), set(active(sheet))
    for entrant, times in Counter(placed + [one for game in pairing.walkovers for one in game.seats]).items():
        if entrant not in entered:
            return f"{entrant} is not an entrant"
        if times > 1:
            return f"entrant {entrant} is paired twice"
    return next((f"entrant {entrant} has left the event" for entrant in placed if entrant not in playing), None)


def _fault_in_tables(sheet: Sheet, pairing: Pairing) -> str | None:
    for number, board in enumerate(pairing.boards, 1):
        if not 2 <= len(board.seats) <= sheet.plan.seats:
            return f"table {number} cannot seat {len(board.seats)}"
    if sheet.plan.format in ("swiss", "arena"):
        if pairing.walkovers:
            return "only a round robin or a knockout gives walkovers"
        if any(board.slot for board in pairing.boards):
            return "only a knockout has ties"
    return None


def _fault_in_swiss(sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
    field, placed = active(sheet), set(_placed(pairing))
    if sheet.rounds >= sheet.plan.rounds or len(field) < 2:
        return "the event is over"
    if any(bye.round != sheet.rounds + 1 for bye in pairing.byes):
        return f"a bye is not for round {sheet.rounds + 1}"
    requested = {bye.entrant for bye in pairing.byes if bye.kind == "requested"}
    for entrant in field:
        if entrant not in placed:
            return f"entrant {entrant} is left out"
        if entrant in request.resting and entrant not in requested:
            return f"entrant {entrant} asked for a bye"
        if entrant in requested and entrant not in request.resting:
            return f"entrant {entrant} did not ask for a bye"
    players, given = len(field) - len(requested), len(pairing.byes) - len(requested)
    if given > (players % 2 if sheet.plan.seats == 2 else players == 1):
        return "a bye is given to someone who could have a table"
    if sheet.plan.seats > 2 and players not in (2, 5) and any(len(board.seats) == 2 for board in pairing.boards):
        return f"{players} players need no table of two"
    return None


def _fault_in_arena(sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
    busy = unavailable(sheet, request)
    return next((f"entrant {entrant} is playing or resting" for entrant in _placed(pairing) if entrant in busy), None)


def _fault_in_schedule(sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
    """A round robin or a bracket fixes who meets. Only the seats and the order of the tables are free."""
    if (due := pair(sheet, request)) is None:
        return "the event is over"
    scheduled = {(board.slot, frozenset(board.seats)) for board in due.boards}
    for number, board in enumerate(pairing.boards, 1):
        if (board.slot, frozenset(board.seats)) not in scheduled:
            return f"the players at table {number} are not due to meet now"
    placed = set(_placed(pairing))
    if missing := [entrant for entrant in _placed(due) if entrant not in placed]:
        return f"entrant {missing[0]} is left out"
    if set(pairing.walkovers) != set(due.walkovers):
        return "the walkovers do not match the withdrawals"
    return None
