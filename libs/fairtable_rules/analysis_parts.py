"""What a game's class may add for analysis, fair-play evidence and commentators. All of it is pure and light."""

from __future__ import annotations

from typing import Any, Protocol, TypeGuard

from fairtable_rules.interface import Json, Rules
from fairtable_rules.optional_parts import has_module


class Positions(Rules[Any], Protocol):
    """A game with no chance and nothing hidden, whose state can be written as a line of text."""

    def position_of(self, view: Json) -> str:
        """At most 200 characters."""

    def from_position(self, position: str) -> Any:
        """The state of a game that starts there. Text that is no such position raises `Unreadable` or `Illegal`."""


class CanonicalForm(Protocol):
    """A position, freed of what does not change its best move, such as how the board is turned."""

    @property
    def key(self) -> str:
        """The same text for all positions that come to the same thing."""

    def canonical(self, move: str) -> str:
        """The same text for all moves that come to the same thing."""

    def original(self, canonical: str) -> str:
        """That move in the position as it was given."""


class FairPlay(Positions, Protocol):
    """A game in which one seat moves at a time, and whose `ai` has `assess`."""

    def canonical_form(self, position: str) -> CanonicalForm: ...

    def moves_left(self, view: Json) -> int:
        """Until the game is drawn. It is only passed on to `assess`."""


class Rounds(Rules[Any], Protocol):
    """A game whose secrets give nothing away once their round has finished."""

    def round_of(self, view: Json) -> int:
        """Of a public view. It never falls."""


def has_positions(rules: object) -> TypeGuard[Positions]:
    return hasattr(rules, "position_of") and hasattr(rules, "from_position")


def has_fair_play(rules: object) -> TypeGuard[FairPlay]:
    return has_positions(rules) and hasattr(rules, "canonical_form") and hasattr(rules, "moves_left")


def has_rounds(rules: object) -> TypeGuard[Rounds]:
    return hasattr(rules, "round_of")


def has_ai(game: str) -> bool:
    """Whether its package has its own computer player. That is not imported, since a search may take long to load."""
    return has_module(game, "ai")
