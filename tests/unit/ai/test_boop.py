import os
import random
import subprocess
import sys

import pytest

from fairtable_ai.registry import LEVELS
from fairtable_boop.ai import appraise, chances, choose, remark
from fairtable_boop.ai.iterative_deepening import Search
from fairtable_boop.ai.movegen import is_lost, play
from fairtable_boop.ai.notation import board_of, legal, written
from fairtable_boop.rules import Boop
from fairtable_boop.rules.position import Position
from fairtable_rules.interface import Illegal, Unreadable

RULES = Boop()
START = str(Position())
# Orange wins with a cat on c1.
ORANGE_TO_WIN = "....../....../....../....../....../OO.... o 5,1 8,0"
# Grey must boop one of the pair with a cat.
GREY_TO_SAVE = "....../....../....../..OO../....../...... g 5,1 4,4"


def at(position, **options):
    return RULES.start(2, {"position": position, **options})


def after(game, move):
    return RULES.play(game, game.position.mover, move).state


def frames(game):
    return [{"view": game.view()}]


def scattered(seed, count):
    """Games from pieces dropped anywhere, often with seven on the bed and with many cats."""
    rng = random.Random(seed)
    while count:
        bed, squares, pools = ["."] * 36, rng.sample(range(36), 36), []
        for letter in "og":
            share = rng.choice((0, 0.4, 0.7, 1))
            pieces = [letter.upper() if rng.random() < share else letter for _ in range(8)]
            for _ in range(rng.choice((2, 4, 5, 6, 7, 7))):
                bed[squares.pop()] = pieces.pop()
            pools.append(f"{pieces.count(letter)},{pieces.count(letter.upper())}")
        ranks = "/".join("".join(bed[first : first + 6]) for first in range(0, 36, 6))
        try:
            yield at(" ".join([ranks, rng.choice("og"), *pools]))
        except Illegal:
            continue
        count -= 1


def wins_in_one(game):
    return [] if game.over else [move for move in game.position.moves() if after(game, move).winning]


@pytest.mark.parametrize("positions", [200, pytest.param(600, marks=pytest.mark.system)])
def test_every_move_and_its_outcome_are_those_of_the_rules(positions):
    met = set()
    for game in scattered(1, positions):
        board = board_of(game.position)
        assert sorted(map(written, legal(board))) == game.position.moves(), str(game.position)
        for move in legal(board):
            played = RULES.play(game, game.position.mover, written(move))
            assert play(board, move) == board_of(played.state.position), (str(game.position), written(move))
            assert is_lost(play(board, move)) == bool(played.state.winning)
            met |= {(e["type"], e.get("by") or len(e["squares"])) for e in played.effects if "squares" in e}
    assert met == {("graduated", 1), ("graduated", 3), ("won", "line"), ("won", "eight")}


def test_perft_from_the_start():
    boards, counts = [board_of(Position())], []
    for _ in range(3):
        boards = [play(board, move) for board in boards for move in legal(board)]
        counts.append(len(boards))
    assert counts == [36, 1260, 42900]


@pytest.mark.parametrize("positions", [90, pytest.param(300, marks=pytest.mark.system)])
def test_with_no_time_at_all_the_top_level_takes_a_win_in_one_and_stops_any_that_it_can(positions):
    taken = stopped = 0
    for seed, game in enumerate(scattered(2, positions)):
        moves = [choose(frames(game), "hard", seconds, seed) for seconds in (0, 0.001)]
        if wins := wins_in_one(game):
            assert set(moves) <= set(wins), str(game.position)
            taken += 1
        elif any(wins_in_one(after(game, move)) for move in moves):
            assert all(wins_in_one(after(game, move)) for move in game.position.moves()), str(game.position)
        else:
            stopped += bool(wins_in_one(after(game, game.position.moves()[0])))
    assert min(taken, stopped) >= positions / 30


def test_a_win_in_two_that_it_announces_holds_against_every_reply():
    proved = 0
    for game in scattered(3, 150):
        best = Search(board_of(game.position)).best(60, max_depth=3)
        if best.win_in == 2:
            game = after(game, written(best.move))
            assert all(wins_in_one(after(game, reply)) for reply in game.position.moves())
            proved += 1
    assert proved >= 5


@pytest.mark.parametrize(("stronger", "weaker"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below(stronger, weaker):
    won, rng = 0, random.Random(4)
    for number in range(10):
        game, seat = at(START), number % 2
        while not game.over:
            # A clock that ticks when it is read gives every machine the same games.
            ticks = iter(range(10**9))
            level = stronger if game.position.mover == seat else weaker
            move = choose(frames(game), level, 0.002, rng.getrandbits(32), lambda: next(ticks) / 1e5)  # noqa: B023
            game = after(game, move)
        won += game.over.places[seat] < game.over.places[1 - seat]
    assert won >= 8


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_settles_the_move_and_other_seeds_vary_it(level):
    openings = [[choose(frames(at(START)), level, 0, seed) for seed in range(12)] for _ in range(2)]
    assert openings[0] == openings[1]
    assert len(set(openings[0])) > 1


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="no level 'grandmaster'"):
        choose(frames(at(START)), "grandmaster", 0, 1)


def test_an_appraisal_counts_the_moves_to_a_forced_end():
    assert appraise(ORANGE_TO_WIN, 0) == {"chances": [1, 0], "best": "cc1", "win_in": 1}
    doomed = appraise(ORANGE_TO_WIN.replace("OO....", "OO..OO").replace("o 5,1", "g 3,1"), 0)
    assert (doomed["chances"], doomed["win_in"]) == ([1, 0], -1)
    won = str(after(at(ORANGE_TO_WIN), "cc1").position)
    assert appraise(won, 0) == {"chances": [1, 0], "best": None, "win_in": None}
    with pytest.raises(Unreadable):
        appraise("a bed", 0)


def test_chances_are_by_seat_and_know_of_the_move_limit():
    for mover in "og":
        orange, grey = chances(frames(at(START.replace("o 8,0 8,0", f"{mover} 8,0 2,6")))[0], 0)
        assert 0 < orange < 0.2 and orange + grey == pytest.approx(1)
    assert chances(frames(at(GREY_TO_SAVE, max_moves=1))[0], 0) == [0.5, 0.5]


def test_remarks_name_missed_wins_and_blunders_and_leave_good_moves_alone():
    assert remark(ORANGE_TO_WIN, "kf6", 0) == {"kind": "missed_win", "better": "cc1"}
    assert remark(ORANGE_TO_WIN, " CC1", 0) is None
    assert remark(START, "kd4", 0) is None
    blunder = remark(GREY_TO_SAVE, "kf6", 0)
    assert blunder["kind"] == "blunder"
    assert not wins_in_one(after(at(GREY_TO_SAVE), blunder["better"]))


def test_it_plays_where_no_cache_can_be_written():
    # This locator serves only notebooks, so numba finds nowhere to write.
    nowhere = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    script = "from fairtable_boop.ai.movegen import is_lost as f; print(f((0, 0, 0, 0, 7, 3)), f.stats.cache_path)"
    assert subprocess.check_output([sys.executable, "-c", script], env=nowhere, text=True) == "True None\n"
