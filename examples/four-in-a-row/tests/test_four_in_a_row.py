import pytest

from fairtable_authoring import check_game
from fairtable_rules import Illegal, Over, rules_for

RULES = rules_for("four-in-a-row")


def after(moves):
    state = RULES.start(2, {})
    for move in moves.split():
        state = RULES.play(state, RULES.awaiting(state).seats[0], move).state
    return state


def test_what_every_game_must_pass():
    check_game("four-in-a-row")


def test_four_in_a_line_win():
    assert RULES.awaiting(after("1 2 1 2 1 2 1")) == Over(places=(1, 2))
    assert RULES.awaiting(after("1 2 1 3 7 5 7 4")) == Over(places=(2, 1))
    assert RULES.awaiting(after("1 2 2 3 3 4 3 4 4 7 4")) == Over(places=(1, 2))
    assert RULES.awaiting(after("7 6 6 5 5 4 5 4 4 1 4")) == Over(places=(1, 2))


def test_a_full_column_takes_no_more():
    with pytest.raises(Illegal):
        after("4 4 4 4 4 4 4")


def test_a_full_grid_is_a_draw():
    moves = "1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3 5 4 4 4 4 4 4 5 5 5 5 5 6 6 6 6 6 6 7 7 7 7 7 7"
    assert RULES.awaiting(after(moves)) == Over(places=(1, 1))
