from itertools import combinations, permutations

import pytest

from fairtable_pairing.formats import pair, planned_rounds
from fairtable_pairing.scoresheet import Game
from tests.unit.pairing.simulation import CALL, event, play, tables, without


def test_six_players_follow_bergers_table():
    games = play(event("round_robin", 6)).games
    rounds = [" ".join("{}-{}".format(*game.seats) for game in games if game.round == turn) for turn in range(1, 6)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize("players", range(2, 14))
def test_everybody_meets_once_a_cycle_and_a_free_round_earns_nothing(players):
    single, double = play(event("round_robin", players)), play(event("round_robin", players, cycles=2))
    assert sorted(tuple(sorted(game.seats)) for game in single.games) == list(combinations(single.entrants, 2))
    assert sorted(game.seats for game in double.games) == list(permutations(double.entrants, 2))
    assert (double.rounds, double.byes) == (planned_rounds(double), ())


@pytest.mark.parametrize("players", range(4, 11))
def test_nobody_has_one_seat_three_times_running_between_cycles(players):
    sheet = play(event("round_robin", players, cycles=2))
    for entrant in sheet.entrants:
        seats = "".join(str(game.seats.index(entrant)) for game in sheet.games if entrant in game.seats)
        assert "000" not in seats and "111" not in seats


def test_the_withdrawn_give_walkovers():
    sheet = without(event("round_robin", 6), 2, 5, 6)
    assert tables(sheet) == [(3, 4)]
    assert pair(sheet, CALL).walkovers == (Game(1, (1, 6), (1, None)), Game(1, (2, 5), (None, None)))


def test_a_double_knockout_of_races_is_refused():
    with pytest.raises(ValueError, match="for games of two"):
        pair(event("double_knockout", 8, 4), CALL)
