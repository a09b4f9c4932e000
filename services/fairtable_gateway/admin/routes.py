"""What the admin page asks for. Roles, bans, names and resets are in `accounts/admin_routes.py`."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from fairtable_api import admin as api
from fairtable_api.common import from_message
from fairtable_api.tournaments.requests import Reason
from fairtable_domain import admin_closing
from fairtable_domain.match_ids import engine_of
from fairtable_gateway.admin.service_states import service_states
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep
from fairtable_gateway.http.rate_limits import ADMIN_ACTIONS, ADMIN_READINGS
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_record.players import is_bot
from fairtable_runtime.rpc import call

SEARCH_SECONDS = 15

router = APIRouter(prefix="/admin", tags=["admin"])


async def _reader(player: CurrentPlayer, limits: LimitsDep) -> Player:
    limits.spend(ADMIN_READINGS, player.id)
    return player


async def _actor(player: CurrentPlayer, limits: LimitsDep) -> Player:
    limits.spend(ADMIN_ACTIONS, player.id)
    return player


# They only count the request. The accounts service checks the role, so a revoked admin is refused at once.
Reader = Annotated[Player, Depends(_reader)]
Actor = Annotated[Player, Depends(_actor)]
Cursor = Annotated[str, Query(max_length=4000, description="The `next` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=100)]


@router.get("/players")
async def search_players(
    admin: Reader,
    backends: BackendsDep,
    search: Annotated[str, Query(max_length=100, description="A part of a name or a username, or a whole id.")] = "",
    only: api.PlayerFilter | None = None,
    after: Cursor = "",
    limit: Limit = 20,
) -> api.FoundPlayers:
    """For admins. Accounts come before guests. A closed account is found only by its id."""
    asked = pb.SearchPlayersRequest(by=admin.id, search=search, only=only or "", after=after, limit=limit)
    page = await call(backends.site.SearchPlayers, asked, SEARCH_SECONDS)
    return api.FoundPlayers(players=[*map(_found_player, page.players)], next=page.next or None)


def _found_player(found: pb.FoundPlayer) -> api.FoundPlayer:
    id, name = found.profile.player.id, found.profile.player.name
    return from_message(api.FoundPlayer, found.profile, id=id, name=name, bot=is_bot(id), ban=found.ban or None)


@router.get("/events")
async def list_admin_events(
    admin: Reader, backends: BackendsDep, before: Cursor = "", limit: Limit = 20
) -> api.AdminEvents:
    """For admins. What they and the host have done, the newest first."""
    page = await call(backends.site.ListAdminEvents, pb.ListAdminEventsRequest(by=admin.id, before=before, limit=limit))
    events = [from_message(api.AdminEvent, each, details=dict(sorted(each.details.items()))) for each in page.events]
    return api.AdminEvents(events=events, next=page.next or None)


@router.get("/services")
async def list_services(admin: Reader, backends: BackendsDep) -> api.ServiceStates:
    """For admins. What `fairtable status` says of each service that this gateway can reach."""
    await call(backends.site.CheckAdmin, pb.CheckAdminRequest(by=admin.id))
    return api.ServiceStates(services=await service_states(backends))


@router.post("/matches/{id}/close", status_code=204)
async def close_table(id: str, body: Reason, admin: Actor, backends: BackendsDep) -> None:
    """For admins. Annuls an unfinished match outside tournaments. The reason is public, and its players are told."""
    backends.engine_of(id)  # It refuses an id that names no engine.
    await admin_closing.close_table(
        backends.channels["accounts"], backends.channels[engine_of(id)], id, admin, body.why
    )


@router.post("/tournaments/{id}/close", status_code=204)
async def close_tournament(id: str, body: Reason, admin: Actor, backends: BackendsDep) -> None:
    """For admins. Cancels it for good, until the sign-off. The reason is public, and everyone in it is told."""
    channels = backends.channels
    await admin_closing.close_tournament(channels["accounts"], channels["tournaments"], id, admin, body.why)
