"""The three opponents."""

import random
import time
from collections.abc import Sequence

from fairtable_boop.ai.evaluation import static_score
from fairtable_boop.ai.iterative_deepening import Clock, Search
from fairtable_boop.ai.movegen import is_lost, play
from fairtable_boop.ai.notation import board_of, written
from fairtable_boop.rules.position import read_position
from fairtable_rules.interface import Json

# How far each level's score for a move strays, in the units of `static_score`.
_EASY_NOISE, _MEDIUM_NOISE = 600, 120


def choose(frames: Sequence[Json], level: str, seconds: float, seed: int, clock: Clock = time.monotonic) -> str:
    view, rng = frames[-1]["view"], random.Random(seed)
    searcher = Search(board_of(read_position(view["position"])), view["max_moves"] - view["moves"], clock)
    rng.shuffle(searcher.moves)
    if level == "easy":
        return written(max(searcher.moves, key=lambda move: _easy_score(searcher, move, rng)))
    if level == "medium":
        return written(max(searcher.moves, key=lambda move: _medium_score(searcher, move, rng)))
    if level == "hard":
        return written(searcher.best(seconds).move)
    raise ValueError(f"there is no level {level!r}; choose easy, medium or hard")


def _easy_score(searcher: Search, move: int, rng: random.Random) -> tuple[bool, float]:
    """Like a beginner: it takes a win, but is easily distracted and never asks what the reply will be."""
    after = play(searcher.board, move)
    return is_lost(after), rng.gauss(-static_score(after), _EASY_NOISE)


def _medium_score(searcher: Search, move: int, rng: random.Random) -> float:
    """It looks at every reply. Its noise never delays a win or hastens a loss."""
    scored = searcher.score_move(move, 2)
    return scored.score if scored.win_in else rng.gauss(scored.score, _MEDIUM_NOISE)
