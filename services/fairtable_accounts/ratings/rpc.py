"""The RPCs for ratings, leaderboards and past matches."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.player import Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.ratings.leaderboard import PlayerRating, RatingChange, RatingIndex
from fairtable_accounts.ratings.match_history import MatchHistory, cursor_of
from fairtable_accounts.ratings.model import Skill
from fairtable_accounts.ratings.projector import RatingProjector
from fairtable_domain.match_settings import game_named
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1 import common_pb2
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError

MAX_PAGE = 100
MAX_HISTORY = 1000


@dataclass
class RatingsRpc:
    players: PlayerRepository
    leaderboard: RatingIndex
    history: MatchHistory
    projector: RatingProjector
    engines: Sequence[Consumer]
    games: Sequence[str]

    async def GetRating(self, request: pb.GetRatingRequest, context: Any) -> pb.GetRatingResponse:
        # A queue is waiting for this.
        await self._catch_up(seconds=0.3)
        skill = await self.leaderboard.skill(game_named(request.game), request.player)
        return pb.GetRatingResponse(rating=skill.rating if skill else None)

    async def ListRatings(self, request: pb.ListRatingsRequest, context: Any) -> pb.ListRatingsResponse:
        player, ratings = await self.players.by_id(request.player), []
        limit = min(request.limit or MAX_HISTORY, MAX_HISTORY)
        await self._catch_up()
        for game in self.games:
            if skill := await self.leaderboard.skill(game, player.id):
                points = await self.leaderboard.points(game, player.id, limit)
                ratings.append(_game_rating(game, skill, points, own=request.reader == player.id))
        return pb.ListRatingsResponse(ratings=ratings)

    async def GetLeaderboard(self, request: pb.GetLeaderboardRequest, context: Any) -> pb.GetLeaderboardResponse:
        if request.game not in self.games:
            raise ApiError("not_found", f"there is no such game; choose from {', '.join(self.games)}")
        if not request.after:
            await self._catch_up()
        limit = min(request.limit or MAX_PAGE, MAX_PAGE)
        page, next = await self.leaderboard.leaders(request.game, request.after, limit)
        return pb.GetLeaderboardResponse(leaders=[_leader(rank, rating) for rank, rating in page], next=next)

    async def ListPastMatches(self, request: pb.ListPastMatchesRequest, context: Any) -> pb.ListPastMatchesResponse:
        player, limit = await self.players.by_id(request.player), min(request.limit or MAX_PAGE, MAX_PAGE)
        if not request.before:
            await self._catch_up()
        endings = await self.history.endings(player.id, request.reader == player.id, request.before, limit + 1)
        return pb.ListPastMatchesResponse(
            matches=[_past_match(ending, await self._rating_change(player, ending)) for ending in endings[:limit]],
            next=cursor_of(endings[limit - 1]) if len(endings) > limit else "",
        )

    async def _rating_change(self, player: Player, ending: Fact) -> int | None:
        terms = ending.match_advanced.table.terms
        point = await self.leaderboard.point(terms.game, player.id, cursor_of(ending)) if terms.rated else None
        return point.change if point else None

    async def _catch_up(self, seconds: float = 3) -> None:
        """So that a match that has just ended shows. If that takes long, the reader gets what there is."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(engine.catch_up() for engine in self.engines))
                await self.projector.projection.catch_up()


def _game_rating(game: str, skill: Skill, points: Sequence[RatingChange], own: bool) -> pb.GameRating:
    # A private match's id is the invitation to it.
    history = [
        pb.RatingPoint(
            at=point.at,
            match=point.match if own or not point.private else "",
            rating=point.after.rating,
            change=point.change,
        )
        for point in points
    ]
    return pb.GameRating(game=game, rating=_rating(skill), history=history)


def _leader(rank: int, rating: PlayerRating) -> pb.Leader:
    return pb.Leader(
        rank=rank, player=common_pb2.Player(id=rating.player, name=rating.name), rating=_rating(rating.skill)
    )


def _rating(skill: Skill) -> pb.Rating:
    return pb.Rating(rating=skill.rating, deviation=skill.deviation, games=skill.games, provisional=skill.provisional)


def _past_match(ending: Fact, rating_change: int | None) -> pb.PastMatch:
    table = ending.match_advanced.table
    return pb.PastMatch(
        match=table.match,
        game=table.terms.game,
        players=table.players,
        places=table.places,
        reason=table.reason,
        ended_at=ending.at,
        private=table.terms.private,
        rating_change=rating_change,
    )
