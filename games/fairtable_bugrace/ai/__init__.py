"""Bug Race: easy keeps any card, medium the most steps, and hard samples the other hands."""

from fairtable_bugrace.ai.levels import chances, choose, warm_up

__all__ = ["chances", "choose", "warm_up"]
