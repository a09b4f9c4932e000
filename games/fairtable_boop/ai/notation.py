"""Between the text of the rules and the numbers of the search."""

import numpy as np

from fairtable_boop.ai.movegen import BED, CAT, MAX_MOVES, PLACEMENT, Board, list_moves
from fairtable_boop.rules.move import Move
from fairtable_boop.rules.position import Position


def board_of(position: Position) -> Board:
    own, other = position.litters[position.mover], position.litters[1 - position.mover]
    owned, they_own = (litter.cats.bit_count() + litter.pool_cats for litter in (own, other))
    return own.kittens, own.cats, owned, other.kittens, other.cats, they_own


def legal(board: Board) -> list[int]:
    moves = np.empty(MAX_MOVES, np.int64)
    found: list[int] = moves[: list_moves(board, moves)].tolist()
    return found


def written(move: int) -> str:
    cat, bit = divmod(move >> PLACEMENT, CAT)
    return str(Move(bool(cat), 1 << bit, move & BED))
