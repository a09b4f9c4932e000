"""How races tend to go with one deck: what a shape is worth, and when a bug will finish."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fairtable_bugrace.ai.move_tables import AFTER, CARDS, LEGS, SHAPES, STRIDE, Floats, Ints, numbered
from fairtable_bugrace.ai.simulation import play_rounds

HORIZON = 12
"""Sections before the line. A longer race is judged as if the line were this near."""
_DEALS, _SEATS = 20_000, 4


class Forecast(NamedTuple):
    later_steps: Floats
    """By shape: the steps that it will gain or lose in later rounds."""
    finishes: Floats
    """By stance, with the line after `HORIZON`: the chance of each result, best first (soonest, then furthest)."""
    pace: float
    """Sections a round."""


@lru_cache(maxsize=8)
def forecast(deck: tuple[str, ...], size: int) -> Forecast:
    moves = _moves(numbered(deck), size)
    steps = moves @ LEGS[: STRIDE * SHAPES] - LEGS[:SHAPES]
    reshapes, later_steps = moves.reshape(SHAPES, STRIDE, SHAPES).sum(1), np.zeros(SHAPES)
    for _ in range(3):
        later_steps = steps + reshapes @ later_steps
    return Forecast(
        later_steps - later_steps.mean(), _finishes(moves, rounds=48 // size), float(later_steps.mean()) / 3 / 6
    )


def _moves(deck: Ints, size: int) -> Floats:
    """By shape: the chance of each stance a round later, at a table of greedy players."""
    rng = np.random.default_rng(0)
    starts, deals = rng.integers(SHAPES, size=(_DEALS, _SEATS)), rng.choice(deck, (_DEALS, _SEATS, size))
    free = np.full((_SEATS, size), -1)
    ends, _ = play_rounds(
        AFTER, np.tile(LEGS, (_SEATS, 1)), np.zeros((_SEATS, len(CARDS))), starts, deals, free, free, 1
    )
    counts = np.zeros((SHAPES, STRIDE * SHAPES))
    np.add.at(counts, (starts, ends), 1)
    moves: Floats = counts / counts.sum(1, keepdims=True)
    return moves


def _finishes(moves: Floats, rounds: int) -> Floats:
    line, stances = (HORIZON + 1) * SHAPES, (HORIZON + STRIDE) * SHAPES
    sums = np.unique(LEGS[line:stances])[::-1]
    now = (LEGS[:stances, None] == sums) * (np.arange(stances) >= line)[:, None].astype(np.float64)
    by_round = [now]
    for _ in range(rounds):
        later, now = now, np.zeros_like(now)
        for body in range(0, line, SHAPES):
            now[body : body + SHAPES] = moves @ later[body : body + STRIDE * SHAPES]
        by_round.append(now)
    finishes = np.hstack(by_round)
    return np.ascontiguousarray(finishes[:, finishes.max(0) > 1e-4])
