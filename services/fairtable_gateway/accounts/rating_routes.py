"""Leaderboards, and each player's ratings."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from fairtable_api.common import from_message
from fairtable_api.ratings import GameRating, Leader, Leaderboard, RatingPoint, Ratings
from fairtable_gateway.http.dependencies import BackendsDep, OptionalPlayer
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import call

router = APIRouter(tags=["ratings"])


@router.get("/ratings/{game}")
async def get_leaderboard(
    game: Annotated[str, Path(max_length=64)],
    backends: BackendsDep,
    after: Annotated[str, Query(max_length=200, description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Leaderboard:
    """Everyone with a rated match of this game: settled ratings from the highest down, then provisional ones."""
    page = await call(backends.accounts.GetLeaderboard, pb.GetLeaderboardRequest(game=game, after=after, limit=limit))
    return Leaderboard(leaders=[*map(_leader, page.leaders)], next=page.next or None)


@router.get("/players/{id}/ratings")
async def list_ratings(
    id: str,
    viewer: OptionalPlayer,
    backends: BackendsDep,
    limit: Annotated[int, Query(ge=1, le=1000, description="The most points of each history.")] = 200,
) -> Ratings:
    """One for each game in which the player has a rated match."""
    request = pb.ListRatingsRequest(player=id, reader=viewer.id if viewer else "", limit=limit)
    return Ratings(ratings=[*map(game_rating, (await call(backends.accounts.ListRatings, request)).ratings)])


def _leader(leader: pb.Leader) -> Leader:
    return from_message(Leader, leader.rating, rank=leader.rank, id=leader.player.id, name=leader.player.name)


def game_rating(game: pb.GameRating) -> GameRating:
    history = [from_message(RatingPoint, point) for point in game.history]
    return from_message(GameRating, game.rating, game=game.game, history=history)
