"""The functions of a game's module `ai`. Each is optional, and runs in a worker process on JSON values."""

from collections.abc import Sequence
from typing import Protocol

from fairtable_rules import Json


class GameAI(Protocol):
    """Without it, the general computer player plays the game."""

    def choose(self, frames: Sequence[Json], level: str, seconds: float, seed: int) -> str:
        """One of `legal` in the last of a seat's frames, in about `seconds`. A game with positions gets only that."""


class WarmUp(Protocol):
    def warm_up(self) -> None:
        """Called once in each process before anything else, for what would make the first move late."""


class Chances(Protocol):
    """For the evaluation bar, and the graph of a replay."""

    def chances(self, frame: Json, seconds: float) -> list[float] | None:
        """From a public frame of a running match: each seat's share of first place. None if it cannot tell."""


class Analysis(Protocol):
    """For a game whose class follows `Positions`."""

    def appraise(self, position: str, seconds: float) -> Json:
        """`chances` by seat, the `best` move, and `win_in`: moves to a forced win, negative for a loss, or None."""

    def remark(self, position: str, played: str, seconds: float) -> Json | None:
        """For a poor move: its `kind`, which is `missed_win` or `blunder`, and a `better` one."""


class Assessment(Protocol):
    """For a game whose class follows `FairPlay`."""

    def assess(self, turns: Sequence[tuple[str, str, int]]) -> list[float | None]:
        """For each position, move and `moves_left`: the chance of winning that the move gave away.

        It is 0 for a best move, None for one that says nothing about its player, and the same on any machine.
        """
