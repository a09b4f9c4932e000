"""Ways to set a game up, shared by the tests of the rules."""

import random
from contextlib import contextmanager

import pytest

from fairtable_rules import Decide, Illegal, Over, Shuffle, games, rules_for

BOOP = rules_for("boop/1")
RACE = rules_for("bugrace/1")

EVERY_TABLE = [
    pytest.param(rules, seats, options, id=f"{rules.id}-{mode}-{seats}")
    for rules in map(rules_for, games())
    for mode, options in rules.modes.items()
    for seats in rules.seat_counts
]


@contextmanager
def refused(reason, kind=Illegal, match=None, **params):
    with pytest.raises(kind, match=match) as caught:
        yield
    assert caught.value.reason == reason
    assert params.items() <= caught.value.params.items()


def bed(drawing):
    """A drawing smaller than the bed is its bottom left corner."""
    ranks = [line.replace(" ", "").ljust(6, ".") for line in drawing.strip().splitlines()]
    return "/".join(["......"] * (6 - len(ranks)) + ranks)


def boop_game(ranks, mover="o", cats=0, **options):
    """The mover has `cats` cats in the pool; every other piece off the bed is a kitten."""
    pools = []
    for side in "og":
        pool_cats = cats if side == mover else 0
        pools.append(f"{8 - ranks.lower().count(side) - pool_cats},{pool_cats}")
    return BOOP.start(2, {"position": f"{ranks} {mover} {' '.join(pools)}", **options})


def race(pile, seats=2, **options):
    """A race whose whole deck lies in this order, with the first packs dealt."""
    cards = pile.split()
    return RACE.deal(RACE.start(seats, {"deck": cards, **options}), cards)


def all_act(state, *actions):
    """Each seat that is awaited plays the action given for it, or else its first legal one."""
    for seat in RACE.awaiting(state).seats:
        state = RACE.play(state, seat, actions[seat] if actions else RACE.legal(state, seat)[0]).state
    return state


def holding(*hands, **options):
    """A family race at its first run, each seat holding the two cards given for it."""
    kept, received = zip(*(hand.split() for hand in hands), strict=True)
    packs = [f"{card} {received[(seat + 1) % len(hands)]}" for seat, card in enumerate(kept)]
    return all_act(race(" ".join(packs), len(hands), **options), *(f"keep {card}" for card in kept))


def random_game(rules, seats, options, seed, mishaps=0.0):
    """Yields each state with the call that led from it, `(method, *arguments)`; at the end, with None."""
    dice = random.Random(seed)
    state = rules.start(seats, options)
    while not isinstance(awaiting := rules.awaiting(state), Over):
        call = _mishap(rules, state, seats, dice) if dice.random() < mishaps else None
        if call is None and isinstance(awaiting, Shuffle):
            call = ("deal", dice.sample(awaiting.cards, len(awaiting.cards)))
        elif call is None:
            seat = dice.choice(awaiting.seats)
            call = ("play", seat, dice.choice(rules.legal(state, seat)))
        yield state, call
        state = apply(rules, state, call)
    yield state, None


def _mishap(rules, state, seats, dice):
    awaiting = rules.awaiting(state)
    if isinstance(awaiting, Decide) and dice.random() < 0.95:
        return "time_out", dice.choice(awaiting.seats)
    seat = dice.randrange(seats)
    try:
        rules.resign(state, seat)
    except Illegal:
        return None
    return "resign", seat


def apply(rules, state, call):
    method, *arguments = call
    outcome = getattr(rules, method)(state, *arguments)
    return outcome if method == "deal" else outcome.state
