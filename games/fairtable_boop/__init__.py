"""boop., a game by Scott Brady."""

from fairtable_boop.rules import Boop

__all__ = ["Boop"]
