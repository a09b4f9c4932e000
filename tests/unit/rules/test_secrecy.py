"""Two races that differ only in what a viewer may not know look the same to that viewer."""

import json
import random

import pytest

from fairtable_rules import ALL, RulesError, Shuffle
from tests.unit.rules.helpers import RACE, all_act, holding, race, random_game

CARDS = sorted(set(RACE.awaiting(RACE.start(2, {})).cards))
PROBES = [
    *(f"{verb} {card}" for verb in ("keep", "run") for card in CARDS),
    *("", "run", "run L1L2 R1R2", "run L1L2:L2", "nonsense"),
]


def answer(call, *arguments):
    try:
        return call(*arguments)
    except RulesError as error:
        return type(error), str(error), error.reason, error.params


def all_that_is_told(state, seat):
    """Everything that a seat can learn without committing itself."""
    legal = RACE.legal(state, seat)
    return {
        "public": RACE.view(state, None),
        "view": RACE.view(state, seat),
        "legal": legal,
        "previews": [answer(RACE.preview, state, seat, text) for text in PROBES + legal],
        "errors": [outcome for text in PROBES if isinstance(outcome := answer(RACE.play, state, seat, text), tuple)],
    }


def test_nobody_sees_the_order_of_the_pile():
    one, other = race(" ".join(CARDS)), race(" ".join(CARDS[:4] + CARDS[:3:-1]))
    assert one != other
    assert RACE.view(one, ALL) == RACE.view(other, ALL)
    assert all_that_is_told(one, 0) == all_that_is_told(other, 0)


def test_a_seat_sees_no_other_pack():
    one, other = race(" ".join(CARDS)), race(" ".join(CARDS[:2] + CARDS[:1:-1]))
    assert all_that_is_told(one, 0) == all_that_is_told(other, 0)
    assert RACE.view(one, 1) != RACE.view(other, 1)


def test_the_last_to_keep_learns_nothing_by_waiting():
    state = race(" ".join(CARDS))
    one, other = (RACE.play(state, 1, keep) for keep in RACE.legal(state, 1))
    assert one.effects == other.effects == [{"type": "chosen", "seat": 1}]
    assert all_that_is_told(one.state, 0) == all_that_is_told(other.state, 0)


def test_passing_the_packs_shows_no_card():
    state = RACE.time_out(race(" ".join(CARDS)), 0).state
    assert RACE.time_out(state, 1).effects == [
        {"type": "chosen", "seat": 1},
        {"type": "passed", "direction": "swap"},
    ]


def test_the_last_to_run_learns_nothing_by_waiting():
    state = holding("L1L2 R1R2", "L1R1 L2R2", track=1)
    one, other = RACE.play(state, 1, "run L1R1 L2R2"), RACE.play(state, 1, "run L2R2:- L1R1:-")
    assert one.effects == other.effects == [{"type": "chosen", "seat": 1}]
    assert all_that_is_told(one.state, 0) == all_that_is_told(other.state, 0)
    assert RACE.view(one.state, 1)["run"] == one.action


def test_retiring_shows_no_card():
    one, other = (RACE.resign(race(" ".join(CARDS[:2] + rest), 3), 1) for rest in (CARDS[2:], CARDS[:1:-1]))
    assert one.effects == other.effects
    assert all_that_is_told(one.state, 0) == all_that_is_told(other.state, 0)


def test_all_is_shown_every_hand():
    state = all_act(race(" ".join(CARDS), 3))
    hands = [RACE.view(state, seat)["hand"] for seat in range(3)]
    assert [seat["hand"] for seat in RACE.view(state, ALL)["seats"]] == hands


@pytest.mark.parametrize("mode", RACE.modes)
def test_all_through_a_race_nothing_told_depends_on_hidden_cards(mode):
    dice = random.Random(mode)

    def others(cards):
        return tuple(dice.choices(CARDS, k=len(cards)))

    for state, _ in random_game(RACE, 3, {"mode": mode, "max_rounds": 7}, seed=1, mishaps=0.1):
        twin = state._replace(pile=others(state.pile))
        for seat in 1, 2:
            racer = state.racers[seat]
            hidden = racer._replace(
                pack=others(racer.pack),
                hand=others(racer.hand),
                kept=racer.kept and dice.choice(CARDS),
                run=racer.run and racer.run._replace(strides=(), end=racer.bug),
            )
            twin = twin.with_racer(seat, hidden)
        assert all_that_is_told(state, 0) == all_that_is_told(twin, 0)
        if isinstance(RACE.awaiting(state), Shuffle):
            assert "L1" not in json.dumps(RACE.view(state, ALL) | {"runs": None})
