"""Ratings and leaderboards."""

from pydantic import BaseModel, Field

from fairtable_api.common import Player


class Rating(BaseModel):
    rating: int = Field(description="From 0 to 9999. A newcomer starts from 1500.")
    deviation: int = Field(description="How unsure it is, on the same scale.")
    games: int
    provisional: bool


class RatingPoint(BaseModel):
    at: int
    match: str | None = Field(description="Null for someone else's private match.")
    rating: int
    change: int


class GameRating(Rating):
    game: str
    history: list[RatingPoint] = Field(description="The latest points, the oldest first.")


class Ratings(BaseModel):
    ratings: list[GameRating]


class Leader(Player, Rating):
    rank: int


class Leaderboard(BaseModel):
    leaders: list[Leader]
    next: str | None = Field(description="Send it as `after` for the next page.")
