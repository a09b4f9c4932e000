"""Reads the indexes that hold ratings. Only what is public is ever put in them."""

from __future__ import annotations

import re
from typing import NamedTuple

import orjson

from fairtable_accounts.identity.current_names import changed_names
from fairtable_accounts.ratings.model import HIGHEST, Skill
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventStore

POINTS, PLAYER_RATINGS, LEADERS = "rating_points", "rating_standings", "leaders"
_CURSOR = re.compile(r"([0-9]{1,9})\.([01]-[0-9]{4}-[a-z0-9]{1,64})")


class RatingChange(NamedTuple):
    """What one match did to one player."""

    match: str
    at: int
    private: bool
    before: Skill
    after: Skill

    @classmethod
    def read(cls, body: bytes) -> RatingChange:
        match, at, private, before, after = orjson.loads(body)
        return cls(match, at, private, Skill(*before), Skill(*after))

    @property
    def change(self) -> int:
        return self.after.rating - self.before.rating


class PlayerRating(NamedTuple):
    """A player's current rating in one game."""

    player: str
    name: str
    skill: Skill
    upto: str
    """The cursor of their last result."""

    @classmethod
    def read(cls, body: bytes) -> PlayerRating:
        player, name, skill, upto = orjson.loads(body)
        return cls(player, name, Skill(*skill), upto)

    @property
    def sort_key(self) -> str:
        """Sorts as the leaderboard does."""
        return f"{self.skill.provisional:d}-{HIGHEST - self.skill.rating:04}-{self.player}"


class RatingIndex:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def rating(self, game: str, player: str) -> PlayerRating | None:
        body = await self._store.get(PLAYER_RATINGS, f"{game} {player}")
        return PlayerRating.read(body) if body else None

    async def skill(self, game: str, player: str) -> Skill | None:
        """None if no match counts."""
        rating = await self.rating(game, player)
        return rating.skill if rating and rating.skill.games else None

    async def point(self, game: str, player: str, cursor: str) -> RatingChange | None:
        body = await self._store.get(POINTS, f"{game} {player} {cursor}")
        return RatingChange.read(body) if body else None

    async def points(self, game: str, player: str, count: int, before: str = LAST_KEY) -> list[RatingChange]:
        """The last ones before a cursor, the oldest first."""
        low, high = f"{game} {player} ", f"{game} {player} {before}"
        rows = await self._store.scan(POINTS, low, high, limit=count + 1, desc=True)
        return [RatingChange.read(body) for key, body in reversed(rows) if key != high][-count:]

    async def leaders(self, game: str, after: str, count: int) -> tuple[list[tuple[int, PlayerRating]], str]:
        """One page with its ranks, and the cursor of the next."""
        rank, low = 0, f"{game} "
        if cursor := _CURSOR.fullmatch(after):
            rank, low = int(cursor[1]), f"{game} {cursor[2]} "
        elif after:
            raise ApiError("invalid", "`after`: it must be the `next` of an earlier page")
        listed: list[PlayerRating] = []
        while len(listed) <= count:
            rows = await self._store.scan(LEADERS, low, f"{game} {LAST_KEY}", limit=count + 1)
            found = [PlayerRating.read(body) for _, body in rows]
            names = await changed_names(self._store, [rating.player for rating in found])
            listed += [one._replace(name=name) for one in found if (name := names.get(one.player, one.name))]
            if len(rows) <= count:
                break
            low = f"{rows[-1][0]} "
        page = listed[:count]
        return list(enumerate(page, rank + 1)), f"{rank + count}.{page[-1].sort_key}" if len(listed) > count else ""
