"""A round played on the tables, compiled. Packs are numbered by the seat that was dealt them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from fairtable_bugrace.ai.move_tables import Floats, Ints

F = TypeVar("F", bound=Callable[..., Any])

_SURPRISE = 0.05
"""How likely a rival is to have passed a card that would have taken it further."""


def compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(cache=True)(function))
    except RuntimeError:
        # There is nowhere to keep the cache, as in a read-only container.
        return cast(F, numba.njit(function))


@compiled
def best_end(after: Ints, worth: Floats, stance: int, hand: Ints, seat: int, held: int) -> int:
    """Where the best order of the seat's first `held` cards ends."""
    best = -1
    for a in range(held):
        one = after[stance, hand[seat, a]]
        if held == 1:
            best = one
        for b in range(held):
            if b == a:
                continue
            two = after[one, hand[seat, b]]
            if held == 2 and (best < 0 or worth[two] > worth[best]):
                best = two
            for c in range(held):
                if c in (a, b):
                    continue
                end = after[two, hand[seat, c]]
                if held == 4:
                    end = after[end, hand[seat, 6 - a - b - c]]
                if best < 0 or worth[end] > worth[best]:
                    best = end
    return best


@compiled
def play_rounds(
    after: Ints, worth: Floats, card_bonus: Floats, starts: Ints, deals: Ints, safe: Ints, forced: Ints, direction: int
) -> tuple[Ints, Floats]:
    """For each deal: where every bug ends, and how well the draft agrees with what was seen of it.

    A seat keeps the card that is `worth` most with its hand so far, plus that card's `card_bonus`, unless a slot is
    `forced` for that pick. A card is `safe` before the pick at which it was seen.
    """
    count, seats, size = deals.shape
    ends, likelihood = np.empty((count, seats), np.int64), np.ones(count)
    hands, taken = np.empty((seats, size), np.int64), np.empty((seats, size), np.int64)
    for deal in range(count):
        taken[:] = 0
        for pick in range(size):
            for seat in range(seats):
                pack, kept, most, passed = (seat - direction * pick) % seats, forced[seat, pick], -1e9, -1e9
                for turn in range(size if kept < 0 else 0):
                    # Starting elsewhere in each deal breaks ties evenly.
                    slot = (turn + deal) & (size - 1)
                    if taken[pack, slot]:
                        continue
                    hands[seat, pick] = card = deals[deal, pack, slot]
                    value = 0.0
                    if pick < size - 1:
                        end = best_end(after, worth[seat], starts[deal, seat], hands, seat, pick + 1)
                        value = worth[seat, end] + card_bonus[seat, card]
                    if safe[pack, slot] > pick:
                        passed = max(passed, value)
                    elif value > most:
                        kept, most = slot, value
                if passed > most:
                    likelihood[deal] *= _SURPRISE
                taken[pack, kept], hands[seat, pick] = 1, deals[deal, pack, kept]
        for seat in range(seats):
            ends[deal, seat] = best_end(after, worth[seat], starts[deal, seat], hands, seat, size)
    return ends, likelihood
