import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest

from fairtable_pairing.formats import pair, planned_rounds
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import DUEL_SCORING, POINT, Bye, Game, PairingRequest
from tests.unit.pairing.simulation import CALL, drawn, event, play, publish, tables, without


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_pairing([one for one in players[1:] if one != other]):
            yield [frozenset((players[0], other)), *rest]


def test_the_top_half_meets_the_bottom_half_with_first_seats_alternating():
    assert tables(event("swiss", 8, rounds=3)) == [(1, 5), (6, 2), (3, 7), (8, 4)]


def test_eight_players_over_seven_rounds_get_the_fewest_rematches_and_are_told():
    forced = 0
    for seed in range(25):
        dice, sheet = random.Random(seed), event("swiss", 8, rounds=7)
        while pairing := pair(sheet, CALL):
            met = {frozenset(game.seats) for game in sheet.games}
            fewest = min(len(met.intersection(pairs)) for pairs in every_pairing(sheet.entrants))
            assert pairing.rematches == fewest == sum(frozenset(board.seats) in met for board in pairing.boards)
            forced += fewest
            sheet = publish(sheet, pairing, lambda _, dice=dice: dice.choice([(1, 2), (2, 1), (1, 1)]))
        assert sheet.rounds == planned_rounds(sheet) == 7
    assert forced


def test_the_bye_goes_to_the_lowest_placed_player_who_has_had_none():
    sheet = event("swiss", 9, rounds=5)
    while pairing := pair(sheet, CALL):
        points, had = totals(sheet), {bye.entrant for bye in sheet.byes}
        lowest = min(set(sheet.entrants) - had, key=lambda entrant: (points[entrant], -entrant))
        assert pairing.byes == (Bye(sheet.rounds + 1, lowest, "pairing"),)
        sheet = publish(sheet, pairing)


@pytest.mark.parametrize("players", [8, 300])
def test_a_late_entrant_gets_no_free_win(players):
    sheet = event("swiss", players, rounds=4)
    sheet = replace(sheet, rounds=1, games=tuple(Game(1, (one, one + 1), (1, 2)) for one in sheet.entrants[::2]))
    sheet = play(replace(sheet, entrants=(*sheet.entrants, 999)))
    assert len(sheet.byes) == 3
    assert 999 not in {bye.entrant for bye in sheet.byes}


def test_a_forfeit_win_counts_as_a_bye_and_not_as_a_meeting():
    games = (Game(1, (1, 2), (1, 2)), Game(1, (3, 4), (1, None)))
    sheet = replace(event("swiss", 4, rounds=3), rounds=1, games=games)
    assert pair(without(sheet, 1, 2), CALL).rematches == 0
    level = replace(sheet, games=(Game(1, (1, 2), (1, 1)), games[1]))
    level = replace(level, plan=replace(sheet.plan, scoring=replace(DUEL_SCORING, forfeit_win=0)))
    assert pair(without(level, 4), CALL).byes == (Bye(2, 2, "pairing"),)


@pytest.mark.parametrize("seats", [2, 4])
def test_withdrawals_leave_two_to_play_on_and_otherwise_end_the_event(seats):
    sheet = play(event("swiss", 4, seats, rounds=4), 1)
    assert [set(game.seats) for game in play(without(sheet, 2, 4)).games if game.round > 1] == [{1, 3}] * 3
    assert pair(without(sheet, 2, 3, 4), CALL) is None
    assert pair(without(sheet, 1, 2, 3, 4), CALL) is None


@pytest.mark.parametrize("seats", [2, 4])
def test_a_requested_bye_may_leave_a_round_with_no_tables(seats):
    pairing = pair(event("swiss", 2, seats, rounds=2), PairingRequest(1, resting=frozenset({1})))
    assert (pairing.boards, pairing.byes) == ((), (Bye(1, 1, "requested"), Bye(1, 2, "pairing")))


@pytest.mark.parametrize(("worth", "opponent"), [(3 * POINT, 1), (0, 2)])
def test_the_directors_scoring_decides_the_score_groups(worth, opponent):
    sheet = event("swiss", 4, rounds=3, scoring=replace(DUEL_SCORING, requested_bye=worth, bye=POINT // 2))
    byes = (Bye(1, 3, "requested"), Bye(1, 4, "pairing"))
    sheet = replace(sheet, rounds=1, games=(Game(1, (1, 2), (1, 2)),), byes=byes)
    assert {3, opponent} in map(set, tables(sheet))


def test_a_large_field_is_matched_by_score_with_no_rematch_and_balanced_seats():
    dice, sheet = random.Random(3), event("swiss", 258, rounds=6)
    while pairing := pair(sheet, CALL):
        points = totals(sheet)
        assert pairing.algorithm == "matching/1"
        assert sum(len({points[one] for one in board.seats}) > 1 for board in pairing.boards) <= 2 * sheet.rounds
        sheet = publish(sheet, pairing, lambda _: dice.choice([(1, 2), (2, 1), (1, 1)]))
    assert len({frozenset(game.seats) for game in sheet.games}) == 6 * 129
    first_seats = Counter(game.seats[0] for game in sheet.games)
    assert {first_seats[entrant] for entrant in sheet.entrants} <= {2, 3, 4}


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [2]), (3, [3]), (5, [3, 2]), (6, [3, 3]), (9, [3, 3, 3]), (11, [4, 4, 3])]
)
def test_racers_sit_in_fours_and_threes_and_in_twos_only_where_nothing_else_fits(players, sizes):
    assert [len(table) for table in tables(event("swiss", players, 4, rounds=1))] == sizes


def test_racers_meet_new_opponents_near_their_score():
    sheet = play(event("swiss", 32, 4, rounds=4), 1)
    points = totals(sheet)
    assert all(len({points[entrant] for entrant in table}) == 1 for table in tables(sheet))
    meetings = Counter(two for game in play(sheet).games for two in combinations(sorted(game.seats), 2))
    assert max(meetings.values()) == 1


def test_four_racers_take_every_seat_in_four_rounds():
    games = play(event("swiss", 4, 4, rounds=4), result=drawn).games
    assert all({game.seats[seat] for game in games} == {1, 2, 3, 4} for seat in range(4))


def test_a_late_entrant_takes_the_bye_when_nobody_else_can():
    byes = (Bye(2, 1, "pairing"), Bye(2, 2, "requested"))
    sheet = replace(event("swiss", 4, rounds=4), rounds=2, games=(Game(1, (2, 3), (1, None)),), byes=byes)
    pairing = pair(without(sheet, 3), CALL)
    assert (pairing.algorithm, pairing.byes) == ("dutch/2", (Bye(3, 4, "pairing"),))


def test_pairing_on_many_threads_gives_one_answer_prints_nothing_and_draws_no_lots(capfd):
    sheets = [play(event("swiss", players, rounds=5), 3) for players in (11, 16, 21)] * 3
    state = random.getstate()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pair, sheets, [CALL] * 9)) == [pair(sheet, CALL) for sheet in sheets[:3]] * 3
    assert (random.getstate(), capfd.readouterr()) == (state, ("", ""))
