"""One board, searched deeper and deeper until the time is up."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from fairtable_boop.ai.movegen import Board, is_lost, play
from fairtable_boop.ai.notation import legal
from fairtable_boop.ai.search import (
    ALLOWED,
    FORCED,
    MAX_DEPTH,
    MOVES_LEFT,
    SLOTS,
    WON,
    new_counters,
    new_lists,
    new_table,
    search,
)

Clock = Callable[[], float]

_UNLIMITED = 1 << 60
# Boards a second that a slow machine manages. A faster one comes back early, and is sent on.
_BOARDS_PER_SECOND = 3_000_000


class ScoredMove(NamedTuple):
    move: int
    score: int
    depth: int

    @property
    def chance(self) -> float:
        return float(self.score > 0) if self.win_in else 1 / (1 + math.exp(-self.score / 100))

    @property
    def win_in(self) -> int | None:
        """Counted in the winner's moves, and negative if that is the other side."""
        moves = (WON - abs(self.score) + 1) // 2
        return moves if self.score > FORCED else -moves if self.score < -FORCED else None


class Search:
    def __init__(self, board: Board, moves_left: int = _UNLIMITED, clock: Clock = time.monotonic) -> None:
        self.board, self.moves = board, legal(board)
        self._clock = clock
        self._table, self._lists, self._counters = new_table(1 << 12), new_lists(), new_counters()
        self._counters[MOVES_LEFT] = moves_left

    def score_move(self, move: int, depth: int) -> ScoredMove:
        """However long it takes."""
        score = self._score(move, depth, -WON, WON, math.inf)
        assert score is not None
        return ScoredMove(move, score, depth)

    def best(self, seconds: float, max_depth: int = MAX_DEPTH) -> ScoredMove:
        """The first pass ignores the clock. It sees every win in one, for either side."""
        until = self._clock() + seconds
        # Clearing a large table would use up a short think.
        self._table = new_table(SLOTS if seconds > 0.2 else SLOTS >> 5)
        shallow = sorted((self.score_move(move, 1) for move in self.moves), key=lambda scored: -scored.score)
        best, order = shallow[0], [scored.move for scored in shallow]
        for depth in range(2, max_depth + 1):
            # A late move is searched less deeply, so a long win may hide a shorter one.
            if best.win_in and WON - abs(best.score) <= depth:
                break
            floor = -WON
            for rank, move in enumerate(order.copy()):
                looks = [(depth - (depth > 3 and rank > 5), floor + 1)] if rank else []
                for ahead, ceiling in (*looks, (depth, WON)):
                    score = self._score(move, ahead, floor, ceiling, until)
                    if score is None:
                        return best
                    if score <= floor:
                        break
                else:
                    assert score is not None
                    best, floor = ScoredMove(move, score, depth), score
                    order.insert(0, order.pop(rank))
        return best

    def _score(self, move: int, depth: int, floor: int, ceiling: int, until: float) -> int | None:
        after = play(self.board, move)
        if is_lost(after):
            return WON - 1
        # A search that ran out of boards starts again, and finds its finished branches in the table.
        while (left := until - self._clock()) > 0:
            self._counters[ALLOWED] = int(min(left * _BOARDS_PER_SECOND + 500, _UNLIMITED))
            score = -search(after, depth - 1, 1, -ceiling, -floor, self._table, self._lists, self._counters)
            if self._counters[ALLOWED] >= 0:
                return score
        return None
