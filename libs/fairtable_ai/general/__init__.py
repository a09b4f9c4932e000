"""The computer player of any game that has none of its own."""

from fairtable_ai.general.levels import choose

__all__ = ["choose"]
