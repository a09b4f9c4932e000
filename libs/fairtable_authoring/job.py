"""What the checker is asked to do, and how it writes a game down."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from fairtable_rules import Json

Call: TypeAlias = tuple[Any, ...]
"""A method of the rules and what it takes after the state: `("play", 0, "4")`, `("deal", [...])`, `("resign", 1)`."""

MOVES = 2000
SECONDS = 60.0


class Script(NamedTuple):
    """A game, or its beginning."""

    seats: int
    options: Json
    calls: tuple[Call, ...] = ()


@dataclass(frozen=True, slots=True)
class Job:
    game: str
    seed: int = 0
    moves: int = MOVES
    seconds: float = SECONDS
    skip: tuple[str, ...] = ()
    script: Script | None = None
    """The one game to check, in place of random ones."""
