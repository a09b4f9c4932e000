"""Seeded evenings of every format and size, with withdrawals, no-shows and draws."""

import random
from dataclasses import replace

import pytest

from fairtable_pairing.formats import ALGORITHMS, pair
from fairtable_pairing.formats.knockout_bracket import bracket, eliminated, finishing_order
from fairtable_pairing.scoresheet import Board, Bye, Pairing, PairingRequest
from fairtable_pairing.standings import standings
from fairtable_pairing.validation import why_illegal
from tests.unit.pairing.simulation import CALL, event, play, publish, without

SMALL, LARGE = range(2, 22), [31, 32, 33, 47, 63, 64]
SIZES = [*SMALL, *LARGE]


def any_result(dice, seats):
    times = [None if dice.random() < 0.07 else dice.randrange(4) for _ in seats]
    came = [time for time in times if time is not None]
    return tuple(None if time is None else 1 + sum(other < time for other in came) for time in times)


def some(dice, entrants, share):
    return frozenset(entrant for entrant in entrants if dice.random() < share)


def come_and_go(dice, sheet):
    if sheet.plan.format in ("swiss", "arena") and dice.random() < 0.2:
        sheet = replace(sheet, entrants=(*sheet.entrants, 1000 + len(sheet.entrants)))
    return without(sheet, *some(dice, sorted(sheet.withdrawn), 0.9), *some(dice, sheet.entrants, 0.03))


def shuffled(dice, sheet):
    return replace(sheet, entrants=tuple(dice.sample(range(100), len(sheet.entrants))))


def spoiled(sheet, pairing):
    first, *rest = pairing.boards
    yield replace(pairing, boards=(first, first, *rest))
    yield replace(pairing, byes=(*pairing.byes, Bye(sheet.rounds + 1, first.seats[0], "pairing")))
    yield replace(pairing, boards=(replace(first, seats=first.seats[:1]), *rest))
    for stranger in (-1, *sorted(sheet.withdrawn)[:1]):
        yield replace(pairing, boards=(replace(first, seats=(stranger, *first.seats[1:])), *rest))
    if sheet.plan.format != "arena":
        yield replace(pairing, boards=tuple(rest))


def check(dice, sheet, call, pairing):
    seated = [entrant for board in pairing.boards for entrant in board.seats]
    assert len(seated) == len(set(seated))
    assert not sheet.withdrawn.intersection(seated)
    assert pairing.algorithm in ALGORITHMS
    assert why_illegal(sheet, call, pairing) is None
    if pairing.boards:
        assert why_illegal(sheet, call, dice.choice(list(spoiled(sheet, pairing))))


@pytest.mark.parametrize(
    ("format", "seats"),
    [("swiss", 2), ("swiss", 4), ("round_robin", 2), ("knockout", 2), ("knockout", 4), ("double_knockout", 2)],
)
@pytest.mark.parametrize("sizes", [SMALL, pytest.param(LARGE, marks=pytest.mark.system)], ids=["small", "large"])
def test_every_event_ends_and_nobody_sits_at_two_tables(format, seats, sizes):
    for players in sizes:
        dice = random.Random(players)
        plan = {"rounds": 9 if players < 16 else 3, "cycles": 1 + (players < 12), "best_of": dice.randint(1, 3)}
        sheet = shuffled(dice, event(format, players, seats, **plan))
        while pairing := pair(sheet, call := PairingRequest(players, resting=some(dice, sheet.entrants, 0.05))):
            assert sheet.rounds < 70
            check(dice, sheet, call, pairing)
            sheet = come_and_go(dice, publish(sheet, pairing, lambda board, dice=dice: any_result(dice, board.seats)))
        if "knockout" in format:
            assert all(tie.decided for tie in bracket(sheet))
            assert len(eliminated(sheet)) >= players - 1
            assert set(finishing_order(sheet)) == set(sheet.entrants)


@pytest.mark.parametrize(
    ("format", "seats"), [("round_robin", 2), ("round_robin", 4), ("knockout", 2), ("double_knockout", 2)]
)
def test_groups_and_finals_end_and_rank_everyone(format, seats):
    for players in SMALL:
        dice = random.Random(players)
        plan = {"groups": dice.randint(2, 6), "cycles": dice.randint(1, 2), "final_best_of": dice.randint(0, 5)}
        sheet = shuffled(dice, event(format, players, seats, third_place=True, **plan))
        sheet = replace(sheet, teams={entrant: dice.choice("abc") for entrant in sheet.entrants[1:]})
        while pairing := pair(sheet, CALL):
            assert sheet.rounds < 40
            check(dice, sheet, CALL, pairing)
            sheet = come_and_go(dice, publish(sheet, pairing, lambda board, dice=dice: any_result(dice, board.seats)))
        rows = standings(sheet)
        assert sorted(row.entrant for row in rows) == sorted(sheet.entrants)
        assert all(row.rank == 1 + sum(other.rank < row.rank for other in rows) for row in rows)
        assert all(tie.decided for tie in bracket(sheet))


@pytest.mark.parametrize("seats", [2, 4])
def test_an_arena_never_seats_the_busy_and_leaves_at_most_one_overdue(seats):
    for players in SIZES:
        dice = random.Random(players)
        sheet = shuffled(dice, event("arena", players, seats))
        for _ in range(10):
            busy = {entrant for game in sheet.games if game.places is None for entrant in game.seats}
            resting = some(dice, sheet.entrants, 0.1)
            free = [entrant for entrant in sheet.entrants if entrant not in busy | resting | sheet.withdrawn]
            call = PairingRequest(players, resting, some(dice, free, 0.4))
            pairing = pair(sheet, call)
            check(dice, sheet, call, pairing)
            seated = {entrant for board in pairing.boards for entrant in board.seats}
            assert seated <= set(free)
            assert len(call.overdue - seated) <= 1
            sheet = publish(sheet, pairing, lambda _: None)
            games = (
                replace(game, places=any_result(dice, game.seats)) if not game.places and dice.random() < 0.5 else game
                for game in sheet.games
            )
            sheet = come_and_go(dice, replace(sheet, games=tuple(games)))


def test_a_director_may_swap_players_in_a_swiss_even_with_the_bye():
    sheet = event("swiss", 3, rounds=1)
    swapped = replace(pair(sheet, CALL), boards=(Board((3, 2)),), byes=(Bye(1, 1, "pairing"),))
    assert why_illegal(sheet, CALL, swapped) is None


@pytest.mark.parametrize(
    ("sheet", "boards", "byes", "fault"),
    [
        (event("swiss", 4, rounds=1), [(1, 2)], [(1, 3, "pairing"), (1, 4, "pairing")], "could have a table"),
        (event("swiss", 3, rounds=1), [(1, 2)], [(1, 3, "requested")], "entrant 3 did not ask"),
        (event("swiss", 3, rounds=1), [(1, 2)], [(2, 3, "pairing")], "not for round 1"),
        (event("swiss", 3, rounds=1), [(1, 2, 3)], [], "cannot seat 3"),
        (event("swiss", 6, 4, rounds=1), [(1, 2, 3, 4), (5, 6)], [], "no table of two"),
        (event("swiss", 2, rounds=0), [(1, 2)], [], "over"),
        (event("round_robin", 4), [(1, 2), (3, 4)], [], "not due to meet"),
        (event("round_robin", 3), [(2, 3)], [(1, 1, "pairing")], "only a Swiss"),
        (event("knockout", 4), [(1, 4), (2, 3)], [], "not due to meet"),
        (play(event("arena", 2), 1, lambda _: None), [(1, 2)], [], "playing or resting"),
    ],
)
def test_an_illegal_pairing_is_refused_with_its_cause(sheet, boards, byes, fault):
    pairing = Pairing("future/9", tuple(map(Board, boards)), tuple(Bye(*bye) for bye in byes))
    assert fault in why_illegal(sheet, CALL, pairing)


def test_a_walkover_cannot_be_dropped():
    sheet = without(event("knockout", 4), 4)
    assert "walkovers" in why_illegal(sheet, CALL, replace(pair(sheet, CALL), walkovers=()))
