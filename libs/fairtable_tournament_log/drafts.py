"""Changes to a draft between its pairing and its publication. They keep the director's swaps."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from fairtable_pairing.formats import pair
from fairtable_pairing.history import active, meetings
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import Board, Bye, Pairing, PairingRequest, Sheet
from fairtable_pairing.seating import swap_cost, table_sizes
from fairtable_pairing.seating_apart import part_team_mates
from fairtable_pairing.table_sizes import tables_for
from fairtable_record import Event
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.state import Tournament


def adjust(tournament: Tournament, event: Event, entrant: int | None = None) -> None:
    """Fits the draft to a field that has changed. `entrant` is the one who came or went."""
    if (draft := tournament.draft) is None:
        return
    tournament.forget_sheet()
    # A cut is made again, so that the next in line takes the place of a qualifier who has left.
    stage = stages.next_stage(tournament)
    sheet, request = tournament.sheet_of(stage), schedule.pairing_request_at(tournament, event.at, draft.seed)
    if tournament.rules_version < 2 or len(active(sheet)) < sheet.plan.fewest or not stage.is_same_as(draft.stage):
        pairing = None
    elif stage.traits.free_pairing:
        pairing = _patched(sheet, request, draft.pairing)
        # Where a director has swapped, team-mates may be at an unchanged board on purpose.
        settled = {board for board in draft.pairing.boards if draft.swaps and entrant not in board.seats}
        pairing = with_rematches(sheet, _with_teams_apart(sheet, pairing, settled) if sheet.teams else pairing)
    elif pairing := pair(sheet, request):
        seats = {frozenset(board.seats): board.seats for board in draft.pairing.boards}
        boards = (replace(board, seats=seats.get(frozenset(board.seats), board.seats)) for board in pairing.boards)
        pairing = replace(pairing, boards=tuple(boards))
    if pairing is None:
        tournament.drop_draft()
        return
    if (pairing, stage.entrants) != (draft.pairing, draft.stage.entrants):
        draft.pairing, draft.seq = pairing, event.seq
        draft.adjusted_for += [entrant] if entrant and entrant not in draft.adjusted_for else []
    draft.stage = stage


def follow_the_cut(tournament: Tournament) -> None:
    """After a change to the plan. The draft stays only if the next round is still of its stage and its field."""
    tournament.forget_sheet()
    if draft := tournament.draft:
        stage = stages.next_stage(tournament)
        if stage.is_same_as(draft.stage) and stage.entrants == draft.stage.entrants:
            draft.stage = stage
        else:
            tournament.drop_draft()


def with_rematches(sheet: Sheet, pairing: Pairing) -> Pairing:
    came = ([seat for seat, place in zip(g.seats, g.places or (), strict=False) if place] for g in sheet.games)
    met = {two for seats in came for two in combinations(sorted(seats), 2)}
    again = sum(two in met for board in pairing.boards for two in combinations(sorted(board.seats), 2))
    return replace(pairing, rematches=again)


def _with_teams_apart(sheet: Sheet, pairing: Pairing, settled: set[Board]) -> Pairing:
    """Other boards are broken up only as far as that parts team-mates. The bye may move to the larger team."""
    tables = pairing.tables
    suspect = (at for at, table in enumerate(tables) if Board(tuple(table)) not in settled)
    part_team_mates(tables, suspect, sheet.teams, partial(swap_cost, points=totals(sheet), met=meetings(sheet.games)))
    left_over = (table[0] for table in tables if len(table) == 1)
    byes = (replace(bye, entrant=next(left_over)) if bye.kind == "pairing" else bye for bye in pairing.byes)
    return replace(pairing, boards=tuple(Board(tuple(table)) for table in tables if len(table) > 1), byes=tuple(byes))


def _patched(sheet: Sheet, request: PairingRequest, pairing: Pairing) -> Pairing:
    """Every board whose players are all still there stays. The others are seated together."""
    field = dict.fromkeys(number for number in active(sheet) if number not in request.resting)
    boards = [board for board in pairing.boards if all(seat in field for seat in board.seats)]
    seated = {seat for board in boards for seat in board.seats}
    loose = [number for number in field if number not in seated]
    byes = [Bye(sheet.rounds + 1, number, "requested") for number in active(sheet) if number in request.resting]
    if sizes := sheet.plan.sizes:
        spare = len(field) - sum(tables_for(len(field), sizes))
        while len(loose) - sum(tables := tables_for(len(loose), sizes)) > spare:
            loose += boards.pop().seats
        # Whoever had no table before still has none, if anyone must go without.
        loose.sort(key=lambda number: any(bye.entrant == number for bye in pairing.byes))
        byes += [Bye(sheet.rounds + 1, number, "pairing") for number in loose[sum(tables) :]]
    else:
        # So many racers cannot be seated without a bye or a table of two.
        while sheet.plan.seats > 2 and boards and len(loose) in (1, 2, 5):
            loose += boards.pop().seats
        if len(loose) == 1 or (sheet.plan.seats == 2 and len(loose) % 2):
            byes.append(Bye(sheet.rounds + 1, loose.pop(), "pairing"))
        tables = table_sizes(len(loose), sheet.plan.seats) if loose else []
    for size in tables:
        boards.append(Board(tuple(loose[:size])))
        del loose[:size]
    return replace(pairing, boards=tuple(boards), byes=tuple(byes))
