"""Bug Race: draft cards in secret, then walk a six-legged bug with them."""

from fairtable_bugrace.rules import BugRace

__all__ = ["BugRace"]
