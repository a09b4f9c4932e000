"""What anyone may know of a player."""

from typing import Annotated

from fastapi import APIRouter, Query

from fairtable_api.accounts import PastMatch, PastMatches, Profile
from fairtable_api.common import from_message
from fairtable_gateway.http.dependencies import Backends, BackendsDep, OptionalPlayer
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_record.players import is_bot
from fairtable_runtime.rpc import call

router = APIRouter(prefix="/players", tags=["players"])


@router.get("/{id}")
async def get_profile(id: str, backends: BackendsDep) -> Profile:
    return await profile_of(backends, id)


async def profile_of(backends: Backends, id: str) -> Profile:
    found = await call(backends.accounts.GetProfile, pb.GetProfileRequest(player=id))
    return from_message(Profile, found, id=id, name=found.player.name, bot=is_bot(id))


@router.get("/{id}/matches")
async def list_past_matches(
    id: str,
    viewer: OptionalPlayer,
    backends: BackendsDep,
    before: Annotated[str, Query(max_length=200, description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> PastMatches:
    """The newest first. Only the player sees their unlisted matches, and their delayed ones at once."""
    request = pb.ListPastMatchesRequest(player=id, reader=viewer.id if viewer else "", before=before, limit=limit)
    page = await call(backends.accounts.ListPastMatches, request)
    return PastMatches(matches=[*map(past_match, page.matches)], next=page.next or None)


def past_match(match: pb.PastMatch) -> PastMatch:
    return from_message(PastMatch, match, id=match.match)
