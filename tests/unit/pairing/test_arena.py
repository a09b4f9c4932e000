from dataclasses import replace
from itertools import pairwise

from fairtable_pairing.scoresheet import Game, PairingRequest
from tests.unit.pairing.simulation import event, play, tables, without


def arena(players, *games, seats=2):
    return replace(event("arena", players, seats), rounds=1, games=tuple(Game(1, *game) for game in games))


def company(sheet, **call):
    return sorted(map(sorted, tables(sheet, PairingRequest(1, **{name: frozenset(who) for name, who in call.items()}))))


def test_winners_meet_winners_while_others_play_on():
    assert company(arena(6, ((1, 2), (1, 2)), ((3, 4), (2, 1)), ((5, 6), None))) == [[1, 4], [2, 3]]


def test_two_who_have_just_met_wait_for_others_until_they_are_overdue():
    sheet = arena(4, ((1, 2), (1, 2)), ((3, 4), None))
    assert company(sheet) == []
    assert company(sheet, overdue={1, 2}) == [[1, 2]]


def test_the_resting_are_skipped_but_waited_for():
    sheet = arena(3, ((1, 2), (1, 2)))
    assert company(sheet, resting={3}) == []
    assert company(without(sheet, 3), resting={3}) == [[1, 2]]


def test_racers_wait_for_a_full_table_unless_they_are_overdue_or_alone():
    sheet = arena(7, ((1, 2, 3, 4), None), seats=4)
    assert company(sheet) == []
    assert company(sheet, overdue={5, 6, 7}) == [[5, 6, 7]]
    assert company(without(sheet, 1, 2, 3, 4)) == [[5, 6, 7]]


def test_the_odd_one_out_plays_next():
    games = play(event("arena", 3), 9).games
    assert all(len({*earlier.seats, *later.seats}) == 3 for earlier, later in pairwise(games))


def test_an_empty_arena_waits():
    assert company(arena(0)) == company(arena(1)) == []
