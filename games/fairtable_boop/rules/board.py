"""The bed as bitboards: a square is one bit, and a set of squares is an integer.

Each file takes seven bits. The seventh is always clear, so no line wraps round an edge, and
squares in the order of their bits are also sorted as text.
"""

from functools import cache
from itertools import product

SIZE = 6
_STRIDE = SIZE + 1
_LINE_SHIFTS = (1, _STRIDE - 1, _STRIDE, _STRIDE + 1)
_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def square_at(file: int, rank: int) -> int:
    """Counted from 0. Off the bed there is no square: the empty set."""
    return 1 << (file * _STRIDE + rank) if 0 <= file < SIZE and 0 <= rank < SIZE else 0


COORDINATES = {square_at(file, rank): (file, rank) for file, rank in product(range(SIZE), repeat=2)}
NAME = {square: f"{'abcdef'[file]}{rank + 1}" for square, (file, rank) in COORDINATES.items()}
SQUARE = {name: square for square, name in NAME.items()}
BED = sum(NAME)
FILES = [sum(square_at(file, rank) for rank in range(SIZE)) for file in range(SIZE)]
# Two files have few enough sets of squares for all to be remembered.
_LEFT, _MIDDLE, _RIGHT = (FILES[file] | FILES[file + 1] for file in (0, 2, 4))

# For each square, where each neighbour lands when it is pushed away.
_BEHIND = {
    square: {
        neighbour: square_at(file + 2 * right, rank + 2 * up)
        for right, up in _DIRECTIONS
        if (neighbour := square_at(file + right, rank + up))
    }
    for square, (file, rank) in COORDINATES.items()
}
_AROUND = {square: sum(behind) for square, behind in _BEHIND.items()}


def each(squares: int) -> list[int]:
    return _each_of(squares & _LEFT) + _each_of(squares & _MIDDLE) + _each_of(squares & _RIGHT)


@cache
def _each_of(squares: int) -> list[int]:
    return [square for square in NAME if square & squares]


def names(squares: int) -> list[str]:
    return [NAME[square] for square in each(squares)] if squares else []


def boops(pieces: int, square: int, occupied: int) -> list[tuple[int, int]]:
    """From where to where a piece placed on `square` pushes these pieces; to 0 is off the bed."""
    behind = _BEHIND[square]
    return [(near, behind[near]) for near in each(pieces & _AROUND[square]) if not behind[near] & occupied]


def booped(pieces: int, square: int, occupied: int) -> int:
    """Where these pieces stand after `boops`. Unrolled, as many a listed move comes through here."""
    around = pieces & _AROUND[square]
    while around:
        near = around & -around
        around ^= near
        behind = _BEHIND[square][near]
        if not behind & occupied:
            pieces ^= near | behind
    return pieces


def has_line(pieces: int) -> bool:
    """`_LINE_SHIFTS` written out, as many a listed move comes through here."""
    p = pieces
    return bool(p & (p >> 1 & p >> 2 | p >> 6 & p >> 12 | p >> 7 & p >> 14 | p >> 8 & p >> 16))


def may_line_up(pieces: int, light: int, empty: int) -> int:
    """At least those squares where one more piece, pushing the `light` ones, leaves three of these in a row."""
    if has_line(pieces):
        return empty
    gaps = 0
    for s in _LINE_SHIFTS:
        gaps |= pieces >> s & (pieces >> 2 * s | pieces << s) | pieces << s & pieces << 2 * s
    # The new piece fills a gap, or pushes another into one, or pushes two.
    found, pushing = gaps, 0
    for s in _LINE_SHIFTS:
        up, down = light >> s & empty >> 2 * s, light << s & empty << 2 * s
        found |= up & (gaps >> 2 * s | pushing) | down & (gaps << 2 * s | pushing)
        pushing |= up | down
    return found & empty


def lines(pieces: int) -> list[int]:
    """Every three in a row; four in a row are two lines."""
    found = []
    for s in _LINE_SHIFTS:
        if firsts := pieces & pieces >> s & pieces >> 2 * s:
            found += [first | first << s | first << 2 * s for first in each(firsts)]
    return found
