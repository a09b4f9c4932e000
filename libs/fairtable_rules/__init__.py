"""The rules of every game: pure functions over immutable states."""

from fairtable_rules.game_info import GameInfo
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
from fairtable_rules.registry import games, info_for, is_installed, rules_for
from fairtable_rules.simple_game import SimpleGame, Turn, ranked

__all__ = [
    "ALL",
    "RESIGNED",
    "TIMED_OUT",
    "Awaiting",
    "Decide",
    "Everyone",
    "GameInfo",
    "Illegal",
    "Json",
    "Over",
    "Played",
    "Preview",
    "Rules",
    "RulesError",
    "Shuffle",
    "SimpleGame",
    "State",
    "Turn",
    "Unreadable",
    "Viewer",
    "games",
    "info_for",
    "is_installed",
    "ranked",
    "rules_for",
]
