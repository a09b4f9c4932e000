"""Alpha-beta with a table of boards already seen. It reads no clock: its caller gives it a number of boards."""

import numpy as np

from fairtable_boop.ai.evaluation import static_score
from fairtable_boop.ai.jit import compiled, inner
from fairtable_boop.ai.movegen import CAT, MAX_MOVES, PLACEMENT, Board, Numbers, can_win, list_moves, play

# A win scores WON less the number of moves to it, counting both sides'.
WON = 30_000
MAX_DEPTH = 40
FORCED = WON - 2 * MAX_DEPTH
SLOTS = 1 << 18

# A row of the table.
_KEY, _MOVE, _DEPTH, _LEAST, _MOST = range(5)
# The counters: boards still allowed, moves until a draw, then how often each placement has refuted a move.
ALLOWED, MOVES_LEFT, _HISTORY = range(3)


def new_table(slots: int) -> Numbers:
    return np.zeros((slots, 5), np.int64)


def new_counters() -> Numbers:
    return np.zeros(_HISTORY + 4 * CAT, np.int64)


def new_lists() -> Numbers:
    """For each ply, its moves and how promising each looks."""
    return np.empty((MAX_DEPTH + 1, 2, MAX_MOVES), np.int64)


@inner
def _key(board: Board) -> int:
    key = 0
    for part in board:
        key = (key ^ part) * 0x2545F4914F6CDD1D
        key ^= key >> 29 & 0x7FFFFFFFF
    return key


@inner
def _shifted(score: int, plies: int) -> int:
    """The table counts the way to a win from its own board, not from the root."""
    return score + plies if score > FORCED else score - plies if score < -FORCED else score


@compiled
def search(
    board: Board, depth: int, ply: int, alpha: int, beta: int, table: Numbers, lists: Numbers, counters: Numbers
) -> int:
    """The mover's score on a board that is not yet lost. It means nothing if `counters[ALLOWED]` ends below 0."""
    counters[ALLOWED] -= 1
    if ply >= counters[MOVES_LEFT]:
        return 0
    if can_win(board):
        return WON - ply - 1
    if depth <= 0:
        return static_score(board)

    key = _key(board)
    seen, hint = table[key & len(table) - 1], -1
    if seen[_KEY] == key:
        hint = seen[_MOVE]
        least, most = _shifted(seen[_LEAST], -ply), _shifted(seen[_MOST], -ply)
        if seen[_DEPTH] >= depth and (least >= beta or least == most):
            return least
        if seen[_DEPTH] >= depth and most <= alpha:
            return most

    moves, priority, history = lists[ply, 0], lists[ply, 1], _HISTORY + ply % 2 * 2 * CAT
    found = list_moves(board, moves)
    for i in range(found):
        if moves[i] == hint:
            priority[i] = 1 << 62
        elif depth > 1:
            counters[ALLOWED] -= 1
            priority[i] = -static_score(play(board, moves[i]))
        else:
            priority[i] = counters[history + (moves[i] >> PLACEMENT)]

    best, floor = -WON, alpha
    for tried in range(found):
        pick = tried
        for i in range(tried + 1, found):
            if priority[i] > priority[pick]:
                pick = i
        move = moves[pick]
        moves[pick], priority[pick] = moves[tried], priority[tried]
        after = play(board, move)
        # A late move gets a short, narrow look first, and a full one only if it surprises.
        ahead = depth - 1 - (0 if depth < 3 or tried < 3 else 1 if tried < 10 or depth < 4 else 2)
        ceiling = floor + 1 if tried and depth > 1 else beta
        while True:
            score = -search(after, ahead, ply + 1, -ceiling, -floor, table, lists, counters)
            if counters[ALLOWED] < 0:
                return 0
            if score <= floor or (ahead == depth - 1 and ceiling == beta):
                break
            ahead, ceiling = depth - 1, beta
        if score > best:
            best, hint, floor = score, move, max(floor, score)
        if best >= beta:
            counters[history + (move >> PLACEMENT)] += depth * depth
            break

    seen[_KEY], seen[_MOVE], seen[_DEPTH] = key, hint, depth
    seen[_LEAST] = _shifted(best, ply) if best > alpha else -2 * WON
    seen[_MOST] = _shifted(best, ply) if best < beta else 2 * WON
    return best
