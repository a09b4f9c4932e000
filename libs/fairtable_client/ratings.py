"""Leaderboards, and each player's ratings."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from urllib.parse import quote

from fairtable_client._dataclasses import RatingPoint as RatingPoint
from fairtable_client.connection import Connection
from fairtable_client.shapes import Player, read


@dataclass(frozen=True, slots=True)
class Rating:
    game: str
    rating: int
    deviation: int
    games: int
    provisional: bool
    history: list[RatingPoint]
    """The oldest first."""


@dataclass(frozen=True, slots=True)
class Leader(Player):
    rank: int
    rating: int
    deviation: int
    games: int
    provisional: bool


class Ratings:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def of(self, player: str, points: int = 200) -> dict[str, Rating]:
        """By game, each with the last `points` of its history. A game with no rated match is left out."""
        answer = await self._connection.json("GET", f"players/{quote(player, safe='')}/ratings?limit={points}")
        return {
            rating["game"]: read(Rating, rating | {"history": [read(RatingPoint, at) for at in rating["history"]]})
            for rating in answer["ratings"]
        }

    async def leaders(self, game: str, page: int = 50) -> AsyncGenerator[Leader, None]:
        """From the top down, fetched `page` at a time."""
        async for leader in self._connection.pages(f"ratings/{quote(game, safe='')}", "leaders", "after", limit=page):
            yield read(Leader, leader)
