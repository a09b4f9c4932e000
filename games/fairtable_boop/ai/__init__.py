"""The house's AI for boop."""

from fairtable_boop.ai.analysis import appraise, chances, remark
from fairtable_boop.ai.assessment import assess
from fairtable_boop.ai.evaluation import static_score
from fairtable_boop.ai.levels import choose
from fairtable_boop.ai.notation import board_of
from fairtable_boop.rules.position import Position

__all__ = ["appraise", "assess", "chances", "choose", "remark", "warm_up"]


def warm_up() -> None:
    """Compiles the search, or loads it from the cache, so that no player's move waits for that."""
    appraise(str(Position()), 0)
    static_score(board_of(Position()))
