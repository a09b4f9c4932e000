"""Each game's AI. It is imported when it is first asked for, since a search may take long to load."""

import random
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol, cast

Json = dict[str, Any]
LEVELS = ("easy", "medium", "hard")


class GameAI(Protocol):
    """A package here, named for its game."""

    def choose(self, frames: Sequence[Json], level: str, seconds: float, seed: int) -> str:
        """An action for the last of one seat's frames, within about `seconds`. Some AIs need the earlier ones."""

    def chances(self, frame: Json, seconds: float) -> list[float] | None:
        """From a public frame of a running match: each seat's share of first place. None if it cannot tell."""


class RandomAI:
    """For a game that has no AI of its own."""

    def choose(self, frames: Sequence[Json], level: str, seconds: float, seed: int) -> str:
        return str(random.Random(seed).choice(frames[-1]["legal"]))

    def chances(self, frame: Json, seconds: float) -> None:
        return None


def ai_for(game: str) -> GameAI:
    name = f"fairtable_ai.{game}"
    return cast(GameAI, import_module(name)) if game.isidentifier() and find_spec(name) else RandomAI()
