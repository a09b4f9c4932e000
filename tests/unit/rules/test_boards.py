from textwrap import dedent

import pytest

from fairtable_cli.boards import draw, tell
from fairtable_rules import ALL
from fairtable_rules.registry import without_version
from tests.unit.rules.helpers import BOOP, EVERY_TABLE, RACE, bed, boop_game, holding, random_game

NAMES = ["Ann", "Bob", "Cy", "Di"]


def picture(text):
    return dedent(text).strip("\n")


def test_the_bed_with_its_pools_and_the_last_move():
    state = BOOP.play(boop_game(bed("G . g"), cats=2), 0, "kb1").state
    assert draw("boop", BOOP.view(state, 1), NAMES, you=1) == picture("""
          ┌──────────────────┐
        6 │ ·  ·  ·  ·  ·  · │   Ann: o kitten, O cat
        5 │ ·  ·  ·  ·  ·  · │     pool  o o o o o O O
        4 │ ·  ·  ·  ·  ·  · │   Bob (you): g kitten, G cat
        3 │ ·  ·  ·  ·  ·  · │     pool  g g g g g g
        2 │ ·  ·  ·  ·  ·  · │
        1 │ G (o) ·  g  ·  · │   Move 2: Bob
          └──────────────────┘
            a  b  c  d  e  f""")


def test_a_win_is_marked_and_told():
    played = BOOP.play(boop_game(bed(". . g \n O O . \n . . g"), cats=1), 0, "cc2")
    board = draw("boop", BOOP.view(played.state, None), NAMES)
    assert "[O][O][O]" in board and "Ann wins on move 1" in board
    assert tell("boop", played.effects, NAMES) == [
        "Ann places a cat on c2.",
        "Bob's kitten on c1 falls off the bed.",
        "Bob's kitten is booped from c3 to c4.",
        "Ann wins with cats in a line: a2 b2 c2.",
    ]


def test_the_tracks_with_ones_own_cards():
    state = RACE.play(holding("L1L2 R1R2", "L1R1 L3R3", track=4), 0, "run L1L2 R1R2:-").state
    assert draw("bugrace", RACE.view(state, 0), NAMES, you=0) == picture("""
        Round 1 · family · run · 0 in the pile

           1   2   3   4 ┃   5   6   7

        Ann (you): has chosen
          L3  L2  L1   · ┃   ·   ·   ·
         (#########>     ┃
          R3  R2  R1   · ┃   ·   ·   ·

        Bob: choosing
          L3  L2  L1   · ┃   ·   ·   ·
         (#########>     ┃
          R3  R2  R1   · ┃   ·   ·   ·

        Your hand: L1L2 R1R2
        Your run:  L1L2:B,L1,L2 R1R2:-""")
    assert "hand" not in draw("bugrace", RACE.view(state, None), NAMES)
    assert "hand: L1R1 L3R3" in draw("bugrace", RACE.view(state, ALL), NAMES)


def test_the_end_of_a_race_is_told():
    state = RACE.play(holding("L1L2 R1R2", "L1R1 L3R3", track=1), 0, "run L1L2:- R1R2:-").state
    assert tell("bugrace", RACE.play(state, 1, "run L1R1 L3R3").effects, NAMES) == [
        "Bob has chosen.",
        "Ann plays L1L2:- R1R2:- and stands still.",
        "Bob plays L1R1:B,L1,R1 L3R3:- and reaches section 2.",
        "Bob crosses the finish line.",
        "The race is over: 1st Bob, 2nd Ann.",
    ]


def test_a_long_track_fits_the_terminal_and_shows_every_leg():
    for state, _ in random_game(RACE, 2, {"track": 40, "mode": "expert"}, seed=1):
        board = draw("bugrace", RACE.view(state, None), NAMES)
        assert max(map(len, board.splitlines())) <= 80
        assert board.count("L") == board.count("R") - 1 == 6


@pytest.mark.parametrize(("rules", "seats", "options"), EVERY_TABLE)
def test_every_moment_of_a_game_is_drawn_and_told(rules, seats, options):
    for state, call in random_game(rules, seats, options, seed=5, mishaps=0.05):
        assert all(draw(without_version(rules.id), rules.view(state, viewer), NAMES) for viewer in (0, None, ALL))
        if call and call[0] != "deal":
            method, *arguments = call
            assert tell(without_version(rules.id), getattr(rules, method)(state, *arguments).effects, NAMES)


def test_names_may_be_missing_or_hold_control_characters():
    effects = [{"type": "resigned", "seat": 0}, {"type": "timed_out", "seat": 1}]
    assert tell("boop", effects, ["\x1b[2JAnn"]) == ["?[2JAnn resigns.", "Seat 1 is out of time."]
