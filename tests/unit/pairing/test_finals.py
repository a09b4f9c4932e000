"""The tie for third place, and a final of its own length."""

from collections import Counter
from dataclasses import replace

import pytest

from fairtable_pairing.formats import pair
from fairtable_pairing.formats.knockout_bracket import bracket, eliminated, finishing_order
from fairtable_pairing.scoresheet import Game
from tests.unit.pairing.simulation import CALL, by_seed, drawn, event, play, tables, upset, without

FOUR = event("knockout", 4, third_place=True)


def only_at(slot, result):
    return lambda board: (result if board.slot == slot else by_seed)(board)


def absent(board):
    return None, None


def test_the_losers_of_the_semi_finals_meet_beside_the_final():
    sheet = play(event("knockout", 6, third_place=True), 2)
    assert tables(sheet) == [(1, 2), (3, 4)]
    assert (finishing_order(sheet), eliminated(sheet)) == ({1: 1, 2: 1, 3: 3, 4: 3, 5: 5, 6: 5}, {5, 6})
    sheet = play(sheet, 1, only_at("T1-1", upset))
    assert (finishing_order(sheet), eliminated(sheet)) == ({1: 1, 2: 2, 4: 3, 3: 4, 5: 5, 6: 5}, {2, 3, 4, 5, 6})
    assert pair(sheet, CALL) is None


@pytest.mark.parametrize(
    ("slower", "ranks", "left"),
    [("T1-1", {1: 1, 2: 2, 3: 3, 4: 3}, (4, 3)), ("W2-1", {1: 1, 2: 1, 3: 3, 4: 4}, (2, 1))],
)
def test_either_tie_may_end_first(slower, ranks, left):
    sheet = play(FOUR, 2, only_at(slower, drawn))
    assert (finishing_order(sheet), tables(sheet)) == (ranks, [left])


@pytest.mark.parametrize(
    "sheet", [event("knockout", 2), event("knockout", 3), event("knockout", 9, 4), event("double_knockout", 6)]
)
def test_there_is_none_where_third_place_is_never_shared(sheet):
    asked = play(replace(sheet, plan=replace(sheet.plan, third_place=True)))
    assert (asked.games, finishing_order(asked)) == (play(sheet).games, finishing_order(play(sheet)))
    assert Counter(finishing_order(asked).values())[3] <= 1


def test_whoever_goes_home_after_a_semi_final_gives_third_place_away():
    sheet = without(play(FOUR, 1), 3)
    assert pair(sheet, CALL).walkovers == (Game(2, (3, 4), (None, 1), "T1-1"),)
    assert finishing_order(play(sheet)) == {1: 1, 2: 2, 4: 3, 3: 4}


def test_if_both_miss_the_tie_they_share_third_place():
    assert finishing_order(play(FOUR, result=only_at("T1-1", absent))) == {1: 1, 2: 2, 3: 3, 4: 3}


def test_if_both_miss_a_semi_final_the_other_decides_the_first_two_places():
    sheet = play(FOUR, result=only_at("W1-1", absent))
    assert (sheet.rounds, finishing_order(sheet)) == (1, {2: 1, 3: 2, 1: 3, 4: 3})


def test_if_a_semi_final_had_no_loser_the_others_loser_is_third_with_no_game():
    sheet = play(event("knockout", 8, third_place=True), result=only_at("W1-2", absent))
    assert not any(game.slot == "T1-1" for game in sheet.games)
    assert finishing_order(sheet) == {1: 1, 2: 2, 3: 3, **dict.fromkeys(range(4, 9), 4)}


def test_a_corrected_semi_final_reopens_both_ties():
    sheet = play(FOUR)
    assert tables(replace(sheet, games=(replace(sheet.games[0], places=(2, 1)), *sheet.games[1:]))) == [(2, 4), (1, 3)]


@pytest.mark.parametrize(("best_of", "final", "games"), [(1, 5, (1, 3)), (3, 1, (2, 1)), (3, 0, (2, 2))])
def test_only_the_final_has_the_finals_length(best_of, final, games):
    sheet = play(event("knockout", 4, best_of=best_of, final_best_of=final, third_place=True))
    assert Counter(game.slot for game in sheet.games) == dict.fromkeys(("W1-1", "W1-2", "T1-1"), games[0]) | {
        "W2-1": games[1]
    }


def test_a_grand_final_and_its_reset_both_have_the_finals_length():
    sheet = play(event("double_knockout", 4, final_best_of=3), result=only_at("F1-1", upset))
    lengths = Counter(game.slot for game in sheet.games)
    assert {slot: games for slot, games in lengths.items() if games > 1} == {"F1-1": 2, "F2-1": 2}
    assert all(tie.decided for tie in bracket(sheet))
