"""How a move compares with the computer's own. The depth is fixed, so the answer is the same on any machine."""

import math
from collections.abc import Sequence

from fairtable_boop.ai.iterative_deepening import Search
from fairtable_boop.ai.notation import board_of, written
from fairtable_boop.rules.position import read_position

DEPTH = 5
DECIDED = 0.99
"""A side with this chance of winning can afford almost any move."""


def assess(turns: Sequence[tuple[str, str, int]]) -> list[float | None]:
    """For each position, move and number of moves until a draw: the chance of winning that the move gave away.

    It is 0 for the computer's move or one as good, and None where the move was forced or the game decided.
    """
    return [_given_away(*turn) for turn in turns]


def _given_away(position: str, played: str, moves_left: int) -> float | None:
    searcher = Search(board_of(read_position(position)), moves_left)
    if sum(searcher.score_move(move, 1).chance > 0 for move in searcher.moves) < 2:
        return None
    best = searcher.best(math.inf, DEPTH)
    if not 1 - DECIDED < best.chance < DECIDED:
        return None
    if written(best.move) == played:
        return 0
    own = searcher.score_move(next(move for move in searcher.moves if written(move) == played), DEPTH)
    return max(best.chance - own.chance, 0)
