"""Written by `make api-types` from the models in fairtable_api. Do not edit."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Leaf:
    index: int
    text: str
    """
    What is hashed, in UTF-8. Its first word is its kind.
    """


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class RatingPoint:
    at: int
    match: str | None
    """
    Null for someone else's private match.
    """
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class ArchivedMatch:
    id: str
    game: str
    players: list[Player]
    """
    By seat. Someone who did not turn up has an empty name.
    """
    places: list[int] | None
    """
    Null if it was annulled.
    """
    reason: str
    """
    As in the record, or `ruling` after a correction.
    """
    ended_at: int
    private: bool
    rated: bool
    tournament: str | None
    round: int | None
    removal: str | None = None
    """
    As in a frame.
    """
