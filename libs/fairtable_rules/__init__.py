"""The rules of every game: pure functions over immutable states."""

from fairtable_rules.interface import (
    ALL,
    RESIGNED,
    TIMED_OUT,
    Awaiting,
    Decide,
    Everyone,
    Illegal,
    Json,
    Over,
    Played,
    Preview,
    Rules,
    RulesError,
    Shuffle,
    State,
    Unreadable,
    Viewer,
)
from fairtable_rules.registry import games, rules_for

__all__ = [
    "ALL",
    "RESIGNED",
    "TIMED_OUT",
    "Awaiting",
    "Decide",
    "Everyone",
    "Illegal",
    "Json",
    "Over",
    "Played",
    "Preview",
    "Rules",
    "RulesError",
    "Shuffle",
    "State",
    "Unreadable",
    "Viewer",
    "games",
    "rules_for",
]
