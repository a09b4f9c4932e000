"""Each game's AI. It is imported when it is first asked for, since a search may take long to load."""

from typing import cast

from fairtable_ai import general
from fairtable_ai.interface import GameAI
from fairtable_rules.optional_parts import optional_module

LEVELS = ("easy", "medium", "hard")


def ai_for(game: str) -> GameAI:
    """The game's own player, or else the general one."""
    own = optional_module(game, "ai")
    return cast(GameAI, own) if hasattr(own, "choose") else general
