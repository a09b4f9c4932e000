"""boop., a game by Scott Brady."""

from fairtable_rules.boop.rules import Boop

__all__ = ["Boop"]
