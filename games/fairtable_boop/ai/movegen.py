"""The rules again, compiled, on the same bitboards. A property test holds the two together."""

import numpy as np
from numpy.typing import NDArray

from fairtable_boop.ai.jit import compiled, inner
from fairtable_boop.rules.board import NAME
from fairtable_boop.rules.pieces import PIECES

# The mover's kittens and cats on the bed and how many cats they own, then the same for the waiting side.
Board = tuple[int, int, int, int, int, int]
Numbers = NDArray[np.int64]

BED = sum(NAME)
# A move is the squares that graduate, and above them the number of its square's bit and a flag for a cat.
PLACEMENT = 48
CAT = 64
# Two kinds of piece, 36 squares, and at most 8 single pieces and 8 lines to choose from.
MAX_MOVES = 2 * 36 * 16
LINE_SHIFTS = (1, 6, 7, 8)


@inner
def count(squares: int) -> int:
    """The compiler knows this loop, and makes one instruction of it."""
    found = 0
    while squares:
        squares &= squares - 1
        found += 1
    return found


@inner
def has_line(p: int) -> bool:
    return p & (p >> 1 & p >> 2 | p >> 6 & p >> 12 | p >> 7 & p >> 14 | p >> 8 & p >> 16) != 0


@inner
def wins(cats: int) -> bool:
    return has_line(cats) or count(cats) == PIECES


@inner
def booped(pieces: int, square: int, occupied: int) -> int:
    for shift in LINE_SHIFTS:
        up = pieces & square << shift & ~(occupied >> shift)
        down = pieces & square >> shift & ~(occupied << shift)
        pieces ^= up | down | (up << shift | down >> shift) & BED
    return pieces


@compiled
def list_moves(board: Board, moves: Numbers) -> int:
    """Writes every legal move into `moves`, and says how many there are."""
    kittens, cats, owned, their_kittens, their_cats, _ = board
    occupied = kittens | cats | their_kittens | their_cats
    found = 0
    for kind in (CAT, 0):
        in_pool = owned - count(cats) if kind else PIECES - owned - count(kittens)
        free = BED & ~occupied if in_pool else 0
        while free:
            square = free & -free
            free ^= square
            placement = (kind | count(square - 1)) << PLACEMENT
            pieces = booped(kittens | cats if kind else kittens, square, occupied) | square | (0 if kind else cats)
            full = count(pieces) == PIECES
            if not (full or has_line(pieces)) or wins(booped(cats, square, occupied) | square if kind else cats):
                moves[found] = placement
                found += 1
                continue
            # A single piece is a line with a shift of 0.
            for shift in (1, 6, 7, 8, 0):
                firsts = pieces & pieces >> shift & pieces >> 2 * shift if shift or full else 0
                while firsts:
                    first = firsts & -firsts
                    firsts ^= first
                    moves[found] = placement | first | first << shift | first << 2 * shift
                    found += 1
    return found


@compiled
def play(board: Board, move: int) -> Board:
    """The board as the next mover sees it."""
    kittens, cats, owned, their_kittens, their_cats, they_own = board
    occupied = kittens | cats | their_kittens | their_cats
    square, leaving = 1 << (move >> PLACEMENT & CAT - 1), move & BED
    kittens, their_kittens = booped(kittens, square, occupied), booped(their_kittens, square, occupied)
    if move >> PLACEMENT & CAT:
        cats, their_cats = booped(cats, square, occupied) | square, booped(their_cats, square, occupied)
    else:
        kittens |= square
    return their_kittens, their_cats, they_own, kittens & ~leaving, cats & ~leaving, owned + count(kittens & leaving)


@compiled
def is_lost(board: Board) -> bool:
    """Whether the move that led here won."""
    return wins(board[4])


@inner
def can_win(board: Board) -> bool:
    """Whether the mover has a win in one."""
    kittens, cats, owned, their_kittens, their_cats, _ = board
    if count(cats) < 2 or owned < 3:
        return False
    # A kitten cannot disturb a line of cats that the opponent has made.
    if has_line(cats) and owned + count(kittens) < PIECES:
        return True
    occupied = kittens | cats | their_kittens | their_cats
    free = BED & ~occupied if owned > count(cats) else 0
    while free:
        square = free & -free
        free ^= square
        if wins(booped(cats, square, occupied) | square):
            return True
    return False
