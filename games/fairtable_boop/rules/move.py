"""A move and its notation: `kc3`, `cd4=b2c3d4`."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from fairtable_boop.rules.board import BED, NAME, SQUARE, lines, names
from fairtable_rules.interface import Unreadable
from fairtable_rules.messages import quoted, shown

_NOTATION = re.compile(r"([kc])([a-f][1-6])(?:=((?:[a-f][1-6]){1,3}))?", re.ASCII | re.IGNORECASE)


class Move(NamedTuple):
    cat: bool
    square: int
    graduation: int = 0

    def __str__(self) -> str:
        return ("c" if self.cat else "k") + NAME[self.square] + suffix(self.graduation)


@cache
def suffix(graduation: int) -> str:
    """There are only 80 lines and 36 squares, and a list of moves can repeat them hundreds of times."""
    return f"={''.join(names(graduation))}" if graduation else ""


@cache
def with_graduation(letter: str, square: int) -> dict[int, str]:
    """The notation of one placement, by each line or single square that may graduate after it."""
    return {squares: letter + NAME[square] + suffix(squares) for squares in (*lines(BED), *NAME)}


@cache
def placements(letter: str, squares: int) -> tuple[str, ...]:
    """For squares of one file, of which there are few sets."""
    return tuple(letter + name for name in names(squares))


_PLAIN = {str(move): move for square in NAME for move in (Move(False, square), Move(True, square))}


def read_move(text: object) -> Move:
    if isinstance(text, str) and text in _PLAIN:
        return _PLAIN[text]
    if isinstance(text, str) and (match := _NOTATION.fullmatch(text.strip())):
        piece, square, suffix = (part.lower() for part in match.groups(""))
        graduates = {SQUARE[suffix[i : i + 2]] for i in range(0, len(suffix), 2)}
        if 2 * len(graduates) == len(suffix):
            return Move(piece == "c", SQUARE[square], sum(graduates))
    raise Unreadable(
        f"{quoted(text)} is not a move; write k or c and a square from a1 to f6, as in kc3 or cd4=b2c3d4",
        "unreadable_move",
        text=shown(text),
    )


def piece_name(cat: bool) -> str:
    return "cat" if cat else "kitten"
