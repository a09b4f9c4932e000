from collections import Counter
from dataclasses import replace

import pytest

from fairtable_pairing.formats import pair
from fairtable_pairing.formats.knockout_bracket import Contender, Tie, bracket, eliminated, finishing_order
from fairtable_pairing.scoresheet import POINT, Game
from tests.unit.pairing.simulation import CALL, by_seed, drawn, event, play, tables, upset, without


def corrected(sheet, slot, places):
    games = (replace(game, places=places) if game.slot == slot else game for game in sheet.games)
    return replace(sheet, games=tuple(games))


def test_the_top_seeds_get_the_byes_and_meet_last():
    assert tables(event("knockout", 6)) == [(4, 5), (3, 6)]
    assert finishing_order(play(event("knockout", 6))) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5}


def test_the_bracket_shows_ties_still_to_come():
    assert bracket(event("knockout", 3)) == [
        Tie("W1-1", "winners", 1, True, False, (Contender(1, None, 0, True), Contender(None, None, 0, False))),
        Tie("W1-2", "winners", 1, False, False, (Contender(2, None, 0, False), Contender(3, None, 0, False))),
        Tie("W2-1", "winners", 2, False, False, (Contender(1, "W1-1", 0, False), Contender(None, "W1-2", 0, False))),
    ]
    assert bracket(event("swiss", 3, rounds=2)) == []


def test_those_still_in_share_the_first_rank():
    sheet = play(event("knockout", 4), 1)
    assert (finishing_order(sheet), eliminated(sheet)) == ({1: 1, 2: 1, 3: 3, 4: 3}, {3, 4})


def test_a_best_of_five_alternates_seats_and_stops_once_it_is_won():
    sheet = play(event("knockout", 2, best_of=5), result=upset)
    assert [game.seats for game in sheet.games] == [(1, 2), (2, 1), (1, 2)]
    assert [(one.score, one.advances) for one in bracket(sheet)[0].contenders] == [(0, False), (3 * POINT, True)]


def test_a_level_tie_gets_one_more_game_and_then_goes_to_the_higher_seed():
    level = play(event("knockout", 2), 1, drawn)
    assert tables(level) == [(2, 1)]
    assert finishing_order(play(level, result=upset)) == {2: 1, 1: 2}
    sheet = play(level, result=drawn)
    assert (sheet.rounds, bracket(sheet)[0].by_seed, finishing_order(sheet)) == (2, True, {1: 1, 2: 2})


def test_a_stage_waits_for_its_slowest_tie():
    sheet = play(event("knockout", 8), 1, lambda board: drawn(board) if 1 in board.seats else by_seed(board))
    assert tables(sheet) == [(8, 1)]


@pytest.mark.parametrize("players", [2, 5, 6, 11])
@pytest.mark.parametrize("result", [by_seed, upset])
def test_a_double_knockout_completes_with_two_defeats_for_all_but_one(players, result):
    sheet = play(event("double_knockout", players), result=result)
    defeats = Counter(game.seats[game.places.index(2)] for game in sheet.games)
    assert sorted(defeats.values()) == [2] * (players - 1)
    assert eliminated(sheet) == set(defeats)


@pytest.mark.parametrize("players", [5, 6, 11])
def test_a_double_knockout_completes_when_both_players_are_absent(players):
    start = event("double_knockout", players)
    absent = tables(start)[0]
    sheet = play(play(start, 1, lambda board: (None, None) if board.seats == absent else by_seed(board)))
    assert not any(set(absent) & set(game.seats) for game in sheet.games if game.round > 1)
    assert eliminated(sheet) == set(sheet.entrants) - {1}


@pytest.mark.parametrize("players", [5, 6, 11])
def test_a_double_knockout_completes_when_one_is_disqualified_midway(players):
    sheet = play(event("double_knockout", players), 2)
    sheet = play(replace(without(sheet, 1), disqualified=frozenset({1})))
    assert [game.places[game.seats.index(1)] for game in sheet.games if game.round > 2 and 1 in game.seats] == [
        None
    ] * 2
    assert eliminated(sheet) == set(sheet.entrants) - {2}
    assert bracket(replace(without(sheet), disqualified=frozenset())) == bracket(sheet)


def test_the_grand_final_is_played_again_if_the_unbeaten_player_loses_it():
    start = event("double_knockout", 4)
    assert bracket(play(start))[-1].slot == "F1-1"
    sheet = play(start, result=lambda board: upset(board) if board.slot == "F1-1" else by_seed(board))
    assert sheet.games[-1].slot == "F2-1"
    assert finishing_order(sheet) == {1: 1, 2: 2, 3: 3, 4: 4}


def test_a_corrected_result_reopens_its_branch_alone():
    sheet = corrected(play(event("knockout", 8)), "W1-1", (2, 1))
    assert tables(sheet) == [(4, 8)]
    assert [game.seats for game in play(sheet).games[7:]] == [(4, 8), (2, 4)]


def test_an_annulled_game_is_played_again():
    sheet = play(event("knockout", 2))
    assert tables(replace(sheet, games=(replace(sheet.games[0], annulled=True),))) == [(1, 2)]


def test_the_top_two_of_a_race_advance_and_a_tie_at_the_cut_goes_to_the_higher_seed():
    sheet = play(event("knockout", 8, 4), 1, lambda board: tuple(min(place, 2) for place in upset(board)))
    assert [sorted(game.seats) for game in sheet.games] == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert [tie.by_seed for tie in bracket(sheet)] == [True, True, False]
    assert finishing_order(play(sheet)) == {1: 1, 2: 2, 7: 3, 8: 4, 3: 5, 4: 5, 5: 5, 6: 5}


def test_two_who_advance_from_one_race_are_parted_until_the_final():
    for players in range(9, 65):
        for tie in bracket(event("knockout", players, 4))[:-1]:
            sources = [one.source for one in tie.contenders if one.source]
            assert len(set(sources)) == len(sources)


def test_a_race_goes_on_without_a_withdrawn_racer():
    sheet = without(event("knockout", 4, 4), 1)
    assert pair(sheet, CALL).walkovers == (Game(1, (1,), (None,), "W1-1"),)
    assert finishing_order(play(sheet)) == {2: 1, 3: 2, 4: 3, 1: 4}
