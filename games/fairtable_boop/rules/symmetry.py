"""One name for a boop. position, however its bed is turned or mirrored and whichever colour is to move."""

from itertools import product

from fairtable_boop.rules.board import COORDINATES, SIZE, each, square_at
from fairtable_boop.rules.move import Move, read_move
from fairtable_boop.rules.position import read_position

Symmetry = dict[int, int]
"""Where each square goes."""


def _symmetry(transposed: bool, files_reversed: bool, ranks_reversed: bool) -> Symmetry:
    def moved(file: int, rank: int) -> int:
        file, rank = (rank, file) if transposed else (file, rank)
        return square_at(SIZE - 1 - file if files_reversed else file, SIZE - 1 - rank if ranks_reversed else rank)

    return {square: moved(*place) for square, place in COORDINATES.items()}


_SYMMETRIES = [_symmetry(*choices) for choices in product((False, True), repeat=3)]


class CanonicalPosition:
    """The pools are left out, since changing one would hide a question and seldom change its answer."""

    def __init__(self, position: str) -> None:
        litters, mover = read_position(position)
        pieces = [squares for litter in (litters[mover], litters[1 - mover]) for squares in litter[:2]]
        beds = [[_moved(squares, symmetry) for squares in pieces] for symmetry in _SYMMETRIES]
        least = min(beds)
        self.key = "-".join(f"{squares:x}" for squares in least)
        # There are several if the bed is itself symmetrical.
        self._symmetries = [symmetry for symmetry, bed in zip(_SYMMETRIES, beds, strict=True) if bed == least]

    def canonical(self, move: str) -> str:
        """The same text for all moves that come to the same thing."""
        return min(_move_under(move, symmetry) for symmetry in self._symmetries)

    def original(self, canonical: str) -> str:
        """That move on the bed as it was given."""
        return _move_under(canonical, {to: square for square, to in self._symmetries[0].items()})


def _moved(squares: int, symmetry: Symmetry) -> int:
    return sum(symmetry[square] for square in each(squares))


def _move_under(move: str, symmetry: Symmetry) -> str:
    cat, square, graduation = read_move(move)
    return str(Move(cat, symmetry[square], _moved(graduation, symmetry)))
