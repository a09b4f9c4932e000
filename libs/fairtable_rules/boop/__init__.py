"""The earlier name of `fairtable_boop.rules`, kept for programs that import it."""

from fairtable_boop.rules import Boop

__all__ = ["Boop"]
