"""Leaderboards, and each player's ratings."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response

from fairtable_api.ratings import Leaderboard, Ratings
from fairtable_gateway.http.dependencies import BackendsDep, OptionalPlayer, as_json
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc.client import call

router = APIRouter(tags=["ratings"])


@router.get("/ratings/{game}", response_model=Leaderboard)
async def get_leaderboard(
    game: Annotated[str, Path(max_length=64)],
    backends: BackendsDep,
    after: Annotated[str, Query(max_length=200, description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Response:
    """Everyone with a rated match of this game: settled ratings from the highest down, then provisional ones."""
    page = await call(backends.accounts.GetLeaderboard, pb.GetLeaderboardRequest(game=game, after=after, limit=limit))
    return as_json({"leaders": [_leader(leader) for leader in page.leaders], "next": page.next or None})


@router.get("/players/{id}/ratings", response_model=Ratings)
async def list_ratings(
    id: str,
    visitor: OptionalPlayer,
    backends: BackendsDep,
    limit: Annotated[int, Query(ge=1, le=1000, description="The most points of each history.")] = 200,
) -> Response:
    """One for each game in which the player has a rated match."""
    request = pb.ListRatingsRequest(player=id, reader=visitor.id if visitor else "", limit=limit)
    return as_json(
        {"ratings": [game_rating(game) for game in (await call(backends.accounts.ListRatings, request)).ratings]}
    )


def _leader(leader: pb.Leader) -> dict[str, Any]:
    return {"rank": leader.rank, "id": leader.player.id, "name": leader.player.name} | _rating(leader.rating)


def game_rating(game: pb.GameRating) -> dict[str, Any]:
    history = [{"at": p.at, "match": p.match or None, "rating": p.rating, "change": p.change} for p in game.history]
    return {"game": game.game, **_rating(game.rating), "history": history}


def _rating(rating: pb.Rating) -> dict[str, Any]:
    return {
        "rating": rating.rating,
        "deviation": rating.deviation,
        "games": rating.games,
        "provisional": rating.provisional,
    }
