"""A board's score with no search, in hundredths of the log-odds that the mover wins."""

from itertools import product

import numpy as np

from fairtable_boop.ai.jit import compiled, inner
from fairtable_boop.ai.movegen import BED, LINE_SHIFTS, Board, count, has_line
from fairtable_boop.ai.weights import TEMPO, WEIGHTS
from fairtable_boop.rules.board import square_at

_CENTRE = sum(square_at(file, rank) for file, rank in product((2, 3), repeat=2))
_EDGE = BED - sum(square_at(file, rank) for file, rank in product(range(1, 5), repeat=2))
_WEIGHTS = np.array(WEIGHTS)


@inner
def _shapes(pieces: int, free: int) -> tuple[int, int, int]:
    """The free squares that would make a pair into a line; the pairs; the pairs with a square between them."""
    ends = pairs = split = 0
    for shift in LINE_SHIFTS:
        pair = pieces & pieces >> shift
        ends |= pair >> shift | pair << 2 * shift
        pairs += count(pair)
        split += count(pieces >> shift & pieces << shift & BED)
    return count(ends & free), pairs, split


@compiled
def features(kittens: int, cats: int, owned: int, free: int) -> tuple[int, ...]:
    """Of one side, in the order of `WEIGHTS`."""
    pieces = kittens | cats
    ends, pairs, split = _shapes(pieces, free)
    cat_ends, cat_pairs, cat_split = _shapes(cats, free)
    cat_in_pool, enough = min(owned - count(cats), 1), min(owned // 3, 1)
    return (
        owned,
        owned * owned,
        enough,
        cat_in_pool,
        count(kittens),
        count(cats),
        count(kittens & _CENTRE),
        count(cats & _CENTRE),
        count(kittens & _EDGE),
        count(cats & _EDGE),
        min(ends, 1),
        min(cat_ends, 2) * cat_in_pool,
        pairs,
        cat_pairs,
        split,
        cat_split,
        1 if has_line(pieces) else 0,
        max(count(pieces) - 5, 0),
        min(ends, 3),
        min(ends, 1) * owned,
        count(cats) * count(cats),
        count(cats & ~_EDGE) * owned,
        count(kittens) * owned,
    )


@compiled
def static_score(board: Board) -> int:
    free = BED & ~(board[0] | board[1] | board[3] | board[4])
    own, other = features(board[0], board[1], board[2], free), features(board[3], board[4], board[5], free)
    total = TEMPO
    for feature in range(len(own)):
        total += _WEIGHTS[feature, 0] * own[feature] - _WEIGHTS[feature, 1] * other[feature]
    return total
