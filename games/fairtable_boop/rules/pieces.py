"""One player's eight pieces, on the bed and in the pool."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_boop.rules.board import booped, each, has_line, lines

PIECES = 8


class Litter(NamedTuple):
    kittens: int = 0
    cats: int = 0
    pool_kittens: int = PIECES
    pool_cats: int = 0

    @property
    def on_bed(self) -> int:
        return self.kittens | self.cats

    def place(self, cat: bool, square: int) -> Litter:
        kittens, cats, pool_kittens, pool_cats = self
        if cat:
            return Litter(kittens, cats | square, pool_kittens, pool_cats - 1)
        return Litter(kittens | square, cats, pool_kittens - 1, pool_cats)

    def booped_by(self, cat: bool, square: int, occupied: int) -> Litter:
        kittens = booped(self.kittens, square, occupied)
        cats = booped(self.cats, square, occupied) if cat else self.cats
        if kittens == self.kittens and cats == self.cats:
            return self
        return Litter(
            kittens,
            cats,
            self.pool_kittens + self.kittens.bit_count() - kittens.bit_count(),
            self.pool_cats + self.cats.bit_count() - cats.bit_count(),
        )

    def winning(self) -> int:
        """The squares of the cats that win, if any do."""
        if not has_line(self.cats):
            return self.cats if self.cats.bit_count() == PIECES else 0
        squares = 0
        for line in lines(self.cats):
            squares |= line
        return squares

    def graduations(self) -> list[int]:
        return graduations(self.on_bed, self.cats)

    def graduate(self, squares: int) -> Litter:
        kittens, cats, pool_kittens, pool_cats = self
        if not squares:
            return self
        return Litter(kittens & ~squares, cats & ~squares, pool_kittens, pool_cats + squares.bit_count())


def may_graduate(pieces: int) -> bool:
    return pieces.bit_count() == PIECES or has_line(pieces)


def graduations(pieces: int, cats: int) -> list[int]:
    """The sets of squares of which the mover must take one. A winner takes none."""
    all_out = pieces.bit_count() == PIECES
    if all_out and cats == pieces:
        return []
    singles = each(pieces) if all_out else []
    if not has_line(pieces):
        return singles
    return [] if has_line(cats) else lines(pieces) + singles
