"""Both litters and the side to move, and their notation."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from fairtable_boop.rules.board import BED, COORDINATES, FILES, SIZE, booped, each, may_line_up
from fairtable_boop.rules.move import placements, with_graduation
from fairtable_boop.rules.pieces import PIECES, Litter, graduations, may_graduate
from fairtable_rules.interface import Illegal, Unreadable
from fairtable_rules.messages import quoted, shown

COLOURS = ("orange", "grey")

_EMPTY = "/".join(["." * SIZE] * SIZE)
_COLUMN = {square: (SIZE - 1 - rank) * (SIZE + 1) + file for square, (file, rank) in COORDINATES.items()}
_NOTATION = re.compile(r"((?:[.oOgG]{6}/){5}[.oOgG]{6}) ([ogOG]) (\d),(\d) (\d),(\d)", re.ASCII)


class Position(NamedTuple):
    litters: tuple[Litter, Litter] = (Litter(), Litter())
    mover: int = 0

    @property
    def occupied(self) -> int:
        orange, grey = self.litters
        return orange.kittens | orange.cats | grey.kittens | grey.cats

    def moves(self) -> list[str]:
        """Every legal move, sorted as text."""
        own, occupied = self.litters[self.mover], self.occupied
        pieces, empty, moves = own.on_bed, BED & ~occupied, list[str]()
        for cat, letter, in_pool in ((True, "c", own.pool_cats), (False, "k", own.pool_kittens)):
            if not in_pool:
                continue
            light, heavy = (pieces, 0) if cat else (own.kittens, own.cats)
            # Most placements graduate nothing, and one bitboard is enough to see that.
            plain, lining_up = empty, may_line_up(pieces, light, empty)
            for square in each(empty if pieces.bit_count() == PIECES - 1 else lining_up):
                after = booped(light, square, occupied) | heavy | square
                if square & lining_up and may_graduate(after):
                    choices = graduations(after, booped(own.cats, square, occupied) | square if cat else heavy)
                elif after.bit_count() == PIECES and (own.kittens or not cat):
                    choices = each(after)
                else:
                    continue
                if choices:
                    moves += map(with_graduation(letter, square).__getitem__, choices)
                    plain ^= square
            for file in FILES:
                moves += placements(letter, file & plain)
        return sorted(moves)

    def place(self, cat: bool, square: int) -> Position:
        """The bed once everything has been booped. The turn is not over yet."""
        occupied = self.occupied
        orange, grey = self.litters
        orange, grey = orange.booped_by(cat, square, occupied), grey.booped_by(cat, square, occupied)
        if self.mover == 0:
            return Position((orange.place(cat, square), grey), 0)
        return Position((orange, grey.place(cat, square)), 1)

    def end_turn(self, graduation: int) -> Position:
        orange, grey = self.litters
        if self.mover == 0:
            return Position((orange.graduate(graduation), grey), 1)
        return Position((orange, grey.graduate(graduation)), 0)

    # Each viewer of a move is sent the same text.
    @lru_cache(maxsize=1024)  # noqa: B019 - a position is a small value
    def __str__(self) -> str:
        orange, grey = self.litters
        bed = list(_EMPTY)
        for letter, pieces in zip("oOgG", (orange.kittens, orange.cats, grey.kittens, grey.cats), strict=True):
            while pieces:
                bed[_COLUMN[square := pieces & -pieces]] = letter
                pieces ^= square
        pools = f"{orange.pool_kittens},{orange.pool_cats} {grey.pool_kittens},{grey.pool_cats}"
        return f"{''.join(bed)} {'og'[self.mover]} {pools}"


def read_position(text: str) -> Position:
    """A position from which a game can go on."""
    match = _NOTATION.fullmatch(" ".join(text.split()))
    if not match:
        raise Unreadable(
            f"{quoted(text)} is not a position; write the ranks from 6 to 1, the side to move "
            f'and both pools, as in "{Position()}"',
            "unreadable_position",
            text=shown(text),
        )
    bed, mover, *pools = match.groups()

    def pieces(letter: str) -> int:
        return sum(square for square, column in _COLUMN.items() if bed[column] == letter)

    orange = Litter(pieces("o"), pieces("O"), int(pools[0]), int(pools[1]))
    grey = Litter(pieces("g"), pieces("G"), int(pools[2]), int(pools[3]))
    position = Position((orange, grey), "og".index(mover.lower()))
    for seat in 0, 1:
        _check_litter(position.litters[seat], COLOURS[seat], to_move=seat == position.mover)
    return position


def _check_litter(litter: Litter, colour: str, *, to_move: bool) -> None:
    in_pool = litter.pool_kittens + litter.pool_cats
    pieces = litter.on_bed.bit_count() + in_pool
    if pieces != PIECES:
        raise Illegal(
            f"{colour} has {pieces} pieces; bed and pool together must hold {PIECES}",
            "piece_count",
            colour=colour,
            count=str(pieces),
        )
    # The mover's line may be the opponent's doing, and counts only if it outlasts the turn.
    if not to_move and litter.winning():
        raise Illegal(f"{colour} has already won in this position; give the one before", "already_won", colour=colour)
    # This holds for the waiting side too, or its turn could come with nothing to place.
    if not in_pool:
        raise Illegal(
            f"{colour} has nothing to place; move a piece from the bed to its pool",
            "empty_pool",
            colour=colour,
        )
