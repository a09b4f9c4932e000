"""Plain Monte Carlo tree search for boop.: UCT, random playouts, and the house bot's own move generator."""

import math
import time

import numpy as np
from numba import njit

from fairtable_boop.ai.movegen import MAX_MOVES, Board, Numbers, is_lost, list_moves, play

# The textbook constant, for results between 0 and 1.
EXPLORATION = math.sqrt(2)
_BATCH = 25
_LONGEST = 2000
# A row of the tree. Points are halves, for the side that made the move.
_MOVE, _VISITS, _POINTS, _FIRST_CHILD, _CHILDREN = range(5)


class MonteCarlo:
    def __init__(self) -> None:
        self._tree = np.zeros((1 << 20, 5), np.int64)
        self._moves, self._path = np.zeros(MAX_MOVES, np.int64), np.zeros(_LONGEST, np.int64)
        self.playouts = self.turns = 0

    def choose(self, board: Board, moves_left: int, seconds: float, seed: int) -> int:
        """The most visited move after that much processor time."""
        until = time.process_time() + seconds
        _seed(seed)
        self._tree[0], size = 0, 1
        while size == 1 or time.process_time() < until:
            size = _grow(board, moves_left, self._tree, size, self._moves, self._path)
        root = self._tree[0]
        self.playouts += int(root[_VISITS])
        self.turns += 1
        children = self._tree[root[_FIRST_CHILD] :][: root[_CHILDREN]]
        return int(max(children, key=lambda child: (child[_VISITS], child[_POINTS]))[_MOVE])


@njit()
def _seed(seed: int) -> None:
    np.random.seed(seed)


@njit()
def _grow(root: Board, moves_left: int, tree: Numbers, size: int, moves: Numbers, path: Numbers) -> int:
    for _ in range(_BATCH):
        board, node, plies = root, 0, 0
        while not is_lost(board) and plies < moves_left and (tree[node, _VISITS] or not node):
            if not tree[node, _CHILDREN]:
                if size + MAX_MOVES > len(tree):
                    break
                size = _expand(board, tree, node, size, moves)
            node = _select(tree, node)
            board = play(board, tree[node, _MOVE])
            plies += 1
            path[plies] = node
        end = plies
        while not is_lost(board) and end < moves_left:
            board = play(board, moves[int(np.random.random() * list_moves(board, moves))])
            end += 1
        for ply in range(plies + 1):
            tree[path[ply], _VISITS] += 1
            tree[path[ply], _POINTS] += 2 * ((end - ply) % 2 == 0) if is_lost(board) else 1
    return size


@njit()
def _expand(board: Board, tree: Numbers, node: int, size: int, moves: Numbers) -> int:
    found = list_moves(board, moves)
    np.random.shuffle(moves[:found])
    tree[size : size + found] = 0
    for i in range(found):
        tree[size + i, _MOVE] = moves[i]
    tree[node, _FIRST_CHILD], tree[node, _CHILDREN] = size, found
    return size + found


@njit()
def _select(tree: Numbers, node: int) -> int:
    best, highest = 0, -1.0
    log_visits = math.log(max(tree[node, _VISITS], 1))
    for child in range(tree[node, _FIRST_CHILD], tree[node, _FIRST_CHILD] + tree[node, _CHILDREN]):
        visits = tree[child, _VISITS]
        if not visits:
            return child
        bound = tree[child, _POINTS] / (2 * visits) + EXPLORATION * math.sqrt(log_visits / visits)
        if bound > highest:
            best, highest = child, bound
    return best
