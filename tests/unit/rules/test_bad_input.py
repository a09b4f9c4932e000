"""Text and options come from strangers. Whatever they are, the answer is a short, printable refusal."""

import random

import pytest

from fairtable_rules import Decide, Illegal, Unreadable, games, rules_for
from tests.unit.rules.helpers import BOOP, EVERY_TABLE, RACE, random_game, refused

LIMITS = [(BOOP, "max_moves", 2000), (RACE, "max_rounds", 200), (RACE, "track", 100)]
OPTIONS = ["max_moves", "position", "mode", "track", "max_rounds", "deck"]
SCRAPS = [*"kcaf16=:,-/ .oOgG089BLR\0\n\x1b\ud800\u202eЖ٣²", "L1", "R3", "run ", "keep ", "x" * 5000]


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


JUNK = [
    *(None, True, 0, -1, 2.0, float("nan"), 10**5000, b"kc3", object()),
    *("", "9", "\x1b[2J" * 999, "\ud800", "L1R1" * 10**5),
    *([], [None] * 8, [["L1R1"]] * 8, ["L1R1"] * 10**5, nested(5000), {}, {"a": {}}, {1}),
]


def is_refused(call, *arguments):
    try:
        call(*arguments)
    except (Illegal, Unreadable) as error:
        assert error.reason
        for text in str(error), *error.params.values():
            assert text.isprintable() and len(text) < 300
        return True
    return False


def garble(text, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randint(0, len(text))
        text = text[:at] + dice.choice(["", dice.choice(SCRAPS)]) + text[at + dice.randint(0, 2) :]
    return text


@pytest.mark.parametrize(("rules", "option", "most"), LIMITS)
def test_a_count_is_a_whole_number_within_its_limits(rules, option, most):
    for value in 1, most:
        assert rules.view(rules.start(2, {option: value}), None)[option] == value
    for value in 0, most + 1:
        with refused("option_range", match=f"from 1 to {most}", option=option):
            rules.start(2, {option: value})
    for value in True, 5.0, "5", None:
        with refused("option_type", Unreadable, option=option):
            rules.start(2, {option: value})


def test_a_refused_table_is_told_the_choices():
    with refused("unknown_option", Unreadable, match="max_moves or position", option="track"):
        BOOP.start(2, {"track": 9})
    with refused("option_choice", match="family or expert"):
        RACE.start(2, {"mode": "hard"})
    with refused("seat_count", match="2, 3 or 4 players, not 5"):
        RACE.start(5, {})


def test_an_error_quotes_little_and_escapes_it():
    with refused("unreadable_move", Unreadable, text="\\x1b[2J" + "x" * 32 + "…"):
        BOOP.play(BOOP.start(2, {}), 0, "\x1b[2J" + "x" * 1000)


@pytest.mark.parametrize("game", games())
def test_junk_makes_no_table(game):
    rules = rules_for(game)
    for junk in JUNK:
        assert is_refused(rules_for, junk)
        assert is_refused(rules.start, junk, {})
        assert is_refused(rules.start, 2, junk) or junk == {}
        assert is_refused(rules.deal, rules.start(2, {}), junk)
        for option in OPTIONS:
            assert is_refused(rules.start, 2, {option: junk})
        if not isinstance(junk, list | dict | set):
            assert is_refused(rules.start, 2, {junk: 1})


@pytest.mark.parametrize(("rules", "seats", "options"), EVERY_TABLE)
def test_garbled_actions_are_played_or_refused(rules, seats, options):
    dice = random.Random(7)
    refusals = []
    for state, call in random_game(rules, seats, options, seed=7):
        if not isinstance(rules.awaiting(state), Decide):
            continue
        _, seat, action = call
        action = rules.play(state, seat, action).action
        assert is_refused(rules.play, state, seat, dice.choice(JUNK))
        for text in dice.choice(JUNK), *(garble(action, dice) for _ in range(20)):
            refusals.append(is_refused(rules.play, state, seat, text))
            # A preview also takes part of an action, so it may only be the more lenient.
            assert is_refused(rules.preview, state, seat, text) <= refusals[-1]
    assert set(refusals) == {True, False}


def test_a_garbled_position_is_refused_or_can_be_played():
    dice = random.Random(7)
    for state, _ in random_game(BOOP, 2, {}, seed=7):
        for _ in range(40):
            options = {"position": garble(BOOP.view(state, None)["position"], dice)}
            if not is_refused(BOOP.start, 2, options):
                puzzle = BOOP.start(2, options)
                assert BOOP.legal(puzzle, BOOP.awaiting(puzzle).seats[0])
