"""Changes to a draft between its pairing and its publication. They keep the director's swaps."""

from dataclasses import replace
from itertools import combinations

from fairtable_pairing.formats import pair
from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Board, Bye, Pairing, PairingRequest, Sheet
from fairtable_pairing.seating import table_sizes
from fairtable_record import Event
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Tournament


def adjust(tournament: Tournament, event: Event, entrant: int | None = None) -> None:
    """Fits the draft to a field that has changed. `entrant` is the one who came or went."""
    if (draft := tournament.draft) is None:
        return
    tournament.forget_sheet()
    sheet, request = tournament.sheet, schedule.pairing_request_at(tournament, event.at, draft.seed)
    if tournament.rules_version < 2 or len(active(sheet)) < 2:
        pairing = None
    elif tournament.traits.free_pairing:
        pairing = with_rematches(sheet, _patched(sheet, request, draft.pairing))
    elif pairing := pair(sheet, request):
        seats = {frozenset(board.seats): board.seats for board in draft.pairing.boards}
        boards = (replace(board, seats=seats.get(frozenset(board.seats), board.seats)) for board in pairing.boards)
        pairing = replace(pairing, boards=tuple(boards))
    if pairing is None:
        tournament.drop_draft()
    elif pairing != draft.pairing:
        draft.pairing, draft.seq = pairing, event.seq
        draft.adjusted_for += [entrant] if entrant and entrant not in draft.adjusted_for else []


def with_rematches(sheet: Sheet, pairing: Pairing) -> Pairing:
    came = ([seat for seat, place in zip(g.seats, g.places or (), strict=False) if place] for g in sheet.games)
    met = {two for seats in came for two in combinations(sorted(seats), 2)}
    again = sum(two in met for board in pairing.boards for two in combinations(sorted(board.seats), 2))
    return replace(pairing, rematches=again)


def _patched(sheet: Sheet, request: PairingRequest, pairing: Pairing) -> Pairing:
    """Every board whose players are all still there stays. The others are seated together."""
    field = dict.fromkeys(number for number in active(sheet) if number not in request.resting)
    boards = [board for board in pairing.boards if all(seat in field for seat in board.seats)]
    seated = {seat for board in boards for seat in board.seats}
    loose = [number for number in field if number not in seated]
    # So many racers cannot be seated without a bye or a table of two.
    while sheet.plan.seats > 2 and boards and len(loose) in (1, 2, 5):
        loose += boards.pop().seats
    byes = [Bye(sheet.rounds + 1, number, "requested") for number in active(sheet) if number in request.resting]
    if len(loose) == 1 or (sheet.plan.seats == 2 and len(loose) % 2):
        byes.append(Bye(sheet.rounds + 1, loose.pop(), "pairing"))
    for size in table_sizes(len(loose), sheet.plan.seats) if loose else ():
        boards.append(Board(tuple(loose[:size])))
        del loose[:size]
    return replace(pairing, boards=tuple(boards), byes=tuple(byes))
