"""Figures with their 95% intervals. Each treats moves as independent. Pure."""

import math
import statistics
from collections.abc import Sequence

from fairtable_api.disputes.fair_play import Estimate

OPENING_MOVES = 4
"""Of both players together. People know them by heart, and many games share them."""
_Z = 1.96
_EVEN_GAME = 0.5


def share(hits: int, moves: int) -> Estimate | None:
    """With Wilson's interval."""
    if not moves:
        return None
    middle = (hits + _Z**2 / 2) / (moves + _Z**2)
    reach = _Z * math.sqrt(hits * (moves - hits) / moves + _Z**2 / 4) / (moves + _Z**2)
    return _estimate(hits / moves, max(middle - reach, 0), min(middle + reach, 1), moves)


def agreement(given_away: Sequence[float]) -> Estimate | None:
    return share(given_away.count(0), len(given_away))


def mean_given_away(given_away: Sequence[float]) -> Estimate | None:
    if not given_away:
        return None
    mean = statistics.fmean(given_away)
    # A few good moves must not look certain, so the spread allows for one more that throws an even game away.
    reach = _Z * statistics.stdev([*given_away, _EVEN_GAME]) / math.sqrt(len(given_away))
    if len(given_away) == 1:
        return _estimate(mean, None, None, 1)
    return _estimate(mean, max(mean - reach, 0), min(mean + reach, 1), len(given_away))


def median(values: Sequence[float]) -> Estimate | None:
    """The interval lies between two of the values, as in the sign test, so it takes at least six."""
    if not values:
        return None
    ordered, count = sorted(values), len(values)
    outside = tail = 0
    while 40 * (tail := tail + math.comb(count, outside)) <= 2**count:
        outside += 1
    low, high = (ordered[outside - 1], ordered[-outside]) if outside else (None, None)
    return _estimate(statistics.median(ordered), low, high, count)


def _estimate(value: float, low: float | None, high: float | None, moves: int) -> Estimate:
    return Estimate(value=round(value, 4), low=low and round(low, 4), high=high and round(high, 4), moves=moves)
