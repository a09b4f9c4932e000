"""The rules, which need nothing but `fairtable_rules`."""

from fairtable_boop.rules.rules import Boop

__all__ = ["Boop"]
