"""The three levels. Where the state cannot be worked out, each plays any legal action."""

import logging
import math
import random
import time
from collections.abc import Callable, Sequence

from fairtable_ai.general.possible_states import possible_states
from fairtable_ai.general.thinking import Thinking
from fairtable_ai.general.tree_search import TreeSearch
from fairtable_rules import Json, rules_for

ROLLOUTS_PER_ACTION = {"medium": 12, "hard": math.inf}

log = logging.getLogger(__name__)


def choose(
    frames: Sequence[Json], level: str, seconds: float, seed: int, clock: Callable[[], float] = time.monotonic
) -> str:
    frame, rng = frames[-1], random.Random(seed)
    legal: list[str] = frame["legal"]
    try:
        thinking = Thinking(rules_for(frame["rules"]), seconds, clock)
        if len(legal) > 1 and (states := possible_states(frames, thinking)):
            search = TreeSearch(rng.choice(states), frame["you"], len(frame["players"]), thinking, rng)
            rollouts = ROLLOUTS_PER_ACTION.get(level)
            action = search.best(rollouts * len(legal)) if rollouts else search.best_at_a_glance()
            if action in legal:
                return action
    # The search tries lines that nobody has played, so it is the first to meet a game's faults.
    except Exception as error:
        # Only its kind, since its text may show a hand.
        log.warning("the rules of %s failed in the computer's search: %s", frame["rules"], type(error).__name__)
    return rng.choice(legal)
