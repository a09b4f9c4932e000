"""Games of boop. played beforehand, so that the driver need not read a frame to find a move."""

import random
from functools import cache

from fairtable_rules import Decide, rules_for

SCRIPTS = 200


@cache
def script(number: int) -> tuple[str, ...]:
    """Seeded random moves, to the end of the game."""
    if number >= SCRIPTS:
        return script(number % SCRIPTS)
    rules, rng, actions = rules_for("boop"), random.Random(number), []
    state = rules.start(2, {})
    while isinstance(awaiting := rules.awaiting(state), Decide):
        actions.append(rng.choice(rules.legal(state, awaiting.seats[0])))
        state = rules.play(state, awaiting.seats[0], actions[-1]).state
    return tuple(actions)


def prepare_scripts() -> None:
    for number in range(SCRIPTS):
        script(number)
