"""The rules, which need nothing but `fairtable_rules`."""

from fairtable_bugrace.rules.rules import BugRace

__all__ = ["BugRace"]
