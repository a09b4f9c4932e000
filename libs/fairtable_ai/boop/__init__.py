"""The house's AI for boop."""

from fairtable_ai.boop.analysis import appraise, chances, remark
from fairtable_ai.boop.evaluation import static_score
from fairtable_ai.boop.levels import choose
from fairtable_ai.boop.notation import board_of
from fairtable_rules.boop.position import Position

__all__ = ["appraise", "chances", "choose", "remark", "warm_up"]


def warm_up() -> None:
    """Compiles the search, or loads it from the cache, so that no player's move waits for that."""
    appraise(str(Position()), 0)
    static_score(board_of(Position()))
