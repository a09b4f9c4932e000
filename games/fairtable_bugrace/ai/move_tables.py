"""The rules as tables. A stance is a bug as one number: its body's section, then one of its 100 shapes."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from fairtable_bugrace.rules.action import Plan
from fairtable_bugrace.rules.bug import Bug
from fairtable_bugrace.rules.card import LEGS_OF
from fairtable_bugrace.rules.run import Run

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CARDS = {card: number for number, card in enumerate(LEGS_OF)}
SHAPES = 100
STRIDE = 6
"""A round takes a body fewer sections than this."""
SECTIONS = 100 + 2 * STRIDE

_REACHES = [left + right for left, right in product(combinations((3, 2, 1, 0, -1), 3), repeat=2)]
_SHAPE_OF: dict[tuple[int, ...], int] = {reach: shape for shape, reach in enumerate(_REACHES)}


def stance_of(bug: Bug) -> int:
    return bug.body * SHAPES + _SHAPE_OF[tuple(leg - bug.body for leg in bug.legs)]


def read_stance(text: str) -> int:
    body, *legs = map(int, text.replace(",", " ").split())
    return stance_of(Bug(body, tuple(legs)))


def numbered(cards: Iterable[str]) -> Ints:
    return np.array([CARDS[card] for card in cards], np.int64)


def walked(stance: int, cards: Sequence[str]) -> int:
    for card in cards:
        stance = AFTER.item(stance, CARDS[card])
    return stance


def _after() -> Ints:
    first = [
        [stance_of(Run.walk(Bug(0, reach), (card,), Plan(((card, None),))).end) for card in CARDS] for reach in _REACHES
    ]
    return np.concatenate([np.array(first, np.int64) + body * SHAPES for body in range(SECTIONS)])


AFTER = _after()
"""By stance and card: the stance once the card is played out."""
LEGS: Floats = np.array([6 * body + sum(reach) for body in range(SECTIONS) for reach in _REACHES], np.float64)
"""By stance: the sum of the six notches."""
SIZES: Floats = np.array([len(legs) for legs in LEGS_OF.values()], np.float64)
