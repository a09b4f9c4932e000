"""The three opponents."""

import random
import time
from collections.abc import Sequence

from fairtable_ai.boop.evaluation import worth
from fairtable_ai.boop.iterative_deepening import Clock, Study
from fairtable_ai.boop.movegen import is_lost, play
from fairtable_ai.boop.notation import board_of, written
from fairtable_rules.boop.position import read_position
from fairtable_rules.interface import Json

# How far each level's judgement of a move strays, in the units of `worth`.
_EASY_WHIM, _MEDIUM_WHIM = 600, 120


def choose(frames: Sequence[Json], level: str, seconds: float, seed: int, clock: Clock = time.monotonic) -> str:
    view, dice = frames[-1]["view"], random.Random(seed)
    study = Study(board_of(read_position(view["position"])), view["max_moves"] - view["moves"], clock)
    dice.shuffle(study.moves)
    if level == "easy":
        return written(max(study.moves, key=lambda move: _fancy(study, move, dice)))
    if level == "medium":
        return written(max(study.moves, key=lambda move: _consider(study, move, dice)))
    if level == "hard":
        return written(study.best(seconds).move)
    raise ValueError(f"there is no level {level!r}; choose easy, medium or hard")


def _fancy(study: Study, move: int, dice: random.Random) -> tuple[bool, float]:
    """Like a beginner: it takes a win, but is easily distracted and never asks what the reply will be."""
    after = play(study.board, move)
    return is_lost(after), dice.gauss(-worth(after), _EASY_WHIM)


def _consider(study: Study, move: int, dice: random.Random) -> float:
    """It looks at every reply. Its whims never delay a win or hasten a loss."""
    finding = study.weigh(move, 2)
    return finding.score if finding.win_in else dice.gauss(finding.score, _MEDIUM_WHIM)
