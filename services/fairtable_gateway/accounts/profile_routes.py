"""What anyone may know of a player."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from fairtable_api.accounts import PastMatches, Profile
from fairtable_gateway.http.dependencies import Backends, BackendsDep, OptionalPlayer, as_json
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_record.players import is_bot
from fairtable_runtime.rpc.client import call

router = APIRouter(prefix="/players", tags=["players"])


@router.get("/{id}", response_model=Profile)
async def get_profile(id: str, backends: BackendsDep) -> Response:
    return as_json(await profile_of(backends, id))


async def profile_of(backends: Backends, id: str) -> dict[str, Any]:
    found = await call(backends.accounts.GetProfile, pb.GetProfileRequest(player=id))
    return {
        "id": id,
        "name": found.player.name,
        "username": found.username or None,
        "since": found.since,
        "bot": is_bot(id),
        "owner": {"id": found.owner.id, "name": found.owner.name} if found.owner.id else None,
        "roles": list(found.roles),
        "banned": found.banned,
        "closed": found.closed,
    }


@router.get("/{id}/matches", response_model=PastMatches)
async def list_past_matches(
    id: str,
    visitor: OptionalPlayer,
    backends: BackendsDep,
    before: Annotated[str, Query(max_length=200, description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> Response:
    """The newest first. Only the player sees their private matches, and their delayed ones at once."""
    request = pb.ListPastMatchesRequest(player=id, reader=visitor.id if visitor else "", before=before, limit=limit)
    page = await call(backends.accounts.ListPastMatches, request)
    return as_json({"matches": [past_match(match) for match in page.matches], "next": page.next or None})


def past_match(match: pb.PastMatch) -> dict[str, Any]:
    return {
        "id": match.match,
        "game": match.game,
        "players": [{"id": player.id, "name": player.name} for player in match.players],
        "places": list(match.places) or None,
        "reason": match.reason,
        "ended_at": match.ended_at,
        "private": match.private,
        "rating_change": match.rating_change if match.HasField("rating_change") else None,
    }
