"""The earlier name of `fairtable_bugrace.rules`, kept for programs that import it."""

from fairtable_bugrace.rules import BugRace

__all__ = ["BugRace"]
