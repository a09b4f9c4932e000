"""What `SimpleGame` adds to a game. Records are replayed through it, so none of this may change."""

import pytest

from fairtable_rules import ALL, RESIGNED, TIMED_OUT, Decide, Over, Preview, Unreadable, ranked
from tests.support.games.faulty_games import Counting
from tests.support.games.high_card import DECK, HighCard
from tests.unit.rules.helpers import refused

CARDS, COUNTING = HighCard(), Counting()


def dealt(seats):
    """Seat 0 holds the lowest three cards, and the last seat the highest."""
    return CARDS.deal(CARDS.start(seats, {}), DECK)


def lowest_cards(state):
    while isinstance(awaiting := CARDS.awaiting(state), Decide):
        state = CARDS.play(state, awaiting.seats[0], CARDS.legal(state, awaiting.seats[0])[0]).state
    return awaiting


def test_equal_scores_share_a_place():
    assert ranked([3, 7, 3, 1]) == Over((2, 1, 2, 4))


def test_an_open_move_is_told_and_previewed():
    start = COUNTING.start(2, {})
    played = COUNTING.play(start, 0, "2")
    assert played.effects == [{"type": "moved", "seat": 0, "action": "2"}]
    assert COUNTING.awaiting(played.state) == Decide((1,), 1)
    assert COUNTING.preview(start, 0, "2") == Preview({"total": 2}, played.effects, "2")


def test_a_secret_move_is_neither_and_its_step_holds_until_all_have_chosen():
    start = dealt(2)
    played = CARDS.play(start, 1, "05-vole")
    assert played.effects == [{"type": "moved", "seat": 1}]
    assert CARDS.preview(start, 1, "05-vole") == Preview(CARDS.view(start, 1), [], "05-vole")
    assert CARDS.awaiting(played.state) == Decide((0,), 0)
    assert CARDS.awaiting(CARDS.play(played.state, 0, "01-gnat").state) == Decide((0, 1), 1)


def test_spaces_and_capitals_are_forgiven_and_a_refusal_lists_the_moves():
    assert CARDS.play(dealt(2), 0, " 02-WASP ").action == "02-wasp"
    with refused("not_a_move", match="choose 01-gnat, 02-wasp or 03-newt", text="04-toad"):
        CARDS.play(dealt(2), 0, "04-toad")
    with refused("not_a_move", Unreadable):
        CARDS.play(dealt(2), 0, None)
    with refused("no_such_seat"):
        CARDS.view(dealt(2), -1)
    with refused("wrong_cards"):
        CARDS.deal(CARDS.start(2, {}), DECK[1:])


def test_of_two_the_one_who_leaves_loses():
    late, resigned = CARDS.time_out(dealt(2), 1), CARDS.resign(CARDS.start(2, {}), 0)
    assert (late.action, late.effects) == (TIMED_OUT, [{"type": "timed_out", "seat": 1}])
    assert (resigned.action, resigned.effects) == (RESIGNED, [{"type": "resigned", "seat": 0}])
    endings = [CARDS.awaiting(played.state) for played in (late, resigned)]
    assert [(over.places, over.reason) for over in endings] == [((1, 2), "time"), ((2, 1), "resignation")]


def test_of_three_the_others_play_on_and_the_leaver_comes_last_with_the_best_cards():
    state = CARDS.resign(dealt(3), 2).state
    assert CARDS.awaiting(state) == Decide((0, 1), 0)
    assert CARDS.view(state, ALL)["choices"] == ["", "", "07-otter"]
    assert lowest_cards(dealt(3)) == Over((2, 2, 1))
    assert lowest_cards(state) == Over((1, 1, 3))
    assert CARDS.awaiting(CARDS.resign(state, 0).state) == Over((2, 1, 3))
    with refused("retired"):
        CARDS.resign(state, 2)


def test_a_seat_that_has_left_cannot_move_for_ever():
    class Stalling(Counting):
        seat_counts = (3,)

        def turn(self, position):
            return 0

    with pytest.raises(RuntimeError, match="absent_move never ends the turn"):
        Stalling().resign(Stalling().start(3, {}), 0)


def test_the_options_are_those_of_a_mode():
    class Sized(Counting):
        def __init__(self):
            self.modes = {"short": {"from": 6}, "long": {"from": 1}}

        def setup(self, seats, options):
            return super().setup(seats, options)._replace(total=options["from"])

    totals = [Sized().start(2, options).position.total for options in ({}, {"from": 1}, {"from": True})]
    assert repr(totals) == "[6, 1, 1]"
    for options in {"from": 2}, {"to": 9}:
        with refused("no_such_mode", match="from = 6 or from = 1"):
            Sized().start(2, options)
