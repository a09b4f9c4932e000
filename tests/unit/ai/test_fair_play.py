"""The parts of the fair-play evidence that need no site."""

import pytest

from fairtable_boop.ai import assess
from fairtable_boop.rules.symmetry import CanonicalPosition
from fairtable_bots.fair_play.estimates import mean_given_away, median, share
from tools.bench import fair_play as bench

EVEN = "....../.g..../...o../.o..g./....../...... o 6,0 6,0"


def test_a_bed_has_one_name_however_it_is_turned_and_coloured():
    position = CanonicalPosition(EVEN)
    mirrored = CanonicalPosition("....../....g./..o.../.g..o./....../...... o 6,0 6,0")
    turned_and_swapped = CanonicalPosition("....../..g.o./....../...g../..o.../...... g 6,0 6,0")
    assert position.key == mirrored.key == turned_and_swapped.key
    assert position.key != CanonicalPosition(EVEN.replace(" o ", " g ")).key
    assert position.original(mirrored.canonical("kf2=d1e1f1")) == "ka2=a1b1c1"
    assert position.original(turned_and_swapped.canonical("kb6")) == "ka2"
    empty = CanonicalPosition("....../....../....../....../....../...... o 8,0 8,0")
    assert empty.canonical("kc3") == empty.canonical("kd4") != empty.canonical("kc2")


def test_the_intervals_are_those_of_the_tables():
    assert (share(8, 10).low, share(8, 10).high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert [(found.low, found.high) for found in (median(range(1, n + 1)) for n in (5, 6, 20))] == [
        (None, None),
        (1, 6),
        (6, 15),
    ]
    assert mean_given_away([0] * 3).high > mean_given_away([0] * 30).high > 0
    assert share(0, 0) is mean_given_away([]) is median([]) is None


def test_an_assessment_is_repeatable_and_leaves_out_what_says_nothing():
    turns = [(EVEN, f"k{file}{rank}", 200) for file in "acf" for rank in range(1, 7)]
    losses = assess(turns)
    assert losses == assess(turns[::-1])[::-1]
    assert 0 <= min(losses) < max(losses) < 1
    won = "gg.gg./....../....../....../....../OO.... o 5,1 4,0"
    only_c1_saves = won.replace(" o ", " g ")
    assert assess([(won, "cc1", 200), (won, "kf3", 200), (only_c1_saves, "kc1", 200)]) == [None] * 3


def test_a_threshold_lets_one_innocent_game_in_twenty_through():
    innocent = [[number] for number in range(100)]
    assert 93 <= bench.threshold_for(innocent, 1, sum) <= 96
