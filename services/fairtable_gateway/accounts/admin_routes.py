"""What admins do. The accounts service checks the caller's role, so a revoked admin is refused at once."""

from fastapi import APIRouter, Response

from fairtable_gateway.accounts import responses
from fairtable_gateway.accounts.profile_routes import profile_of
from fairtable_gateway.http import requests, responses
from fairtable_gateway.http.dependencies import AtDesk, Desk, Known, as_json
from fairtable_gateway.http.rate_limits import MEASURES
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc.client import call

router = APIRouter(prefix="/players/{id}", tags=["admin"])


@router.put("/roles/{role}", response_model=responses.Roles)
async def grant_role(id: str, role: responses.Role, admin: Known, desk: AtDesk) -> Response:
    """For admins. Only an account can hold a role. Granting twice is harmless."""
    return await _set(desk, pb.SetRoleRequest(player=id, role=role, held=True, by=admin.id))


@router.delete("/roles/{role}", response_model=responses.Roles)
async def revoke_role(id: str, role: responses.Role, admin: Known, desk: AtDesk) -> Response:
    """For admins. Revoking twice is harmless."""
    return await _set(desk, pb.SetRoleRequest(player=id, role=role, held=False, by=admin.id))


async def _set(desk: Desk, request: pb.SetRoleRequest) -> Response:
    return as_json({"roles": list((await call(desk.accounts.SetRole, request)).roles)})


@router.put("/ban", response_model=responses.Profile)
async def ban_player(id: str, body: requests.Ban, admin: Known, desk: AtDesk) -> Response:
    """For admins. The player's tokens, and their bots', are refused until the ban is lifted."""
    desk.limits.spend(MEASURES, admin.id)
    await call(desk.accounts.SetBan, pb.SetBanRequest(player=id, banned=True, why=body.why, by=admin.id))
    return await _afterwards(desk, id)


@router.delete("/ban", response_model=responses.Profile)
async def unban_player(id: str, admin: Known, desk: AtDesk) -> Response:
    """For admins. Lifting it twice is harmless."""
    desk.limits.spend(MEASURES, admin.id)
    await call(desk.accounts.SetBan, pb.SetBanRequest(player=id, banned=False, by=admin.id))
    return await _afterwards(desk, id)


@router.patch("", response_model=responses.Profile)
async def rename_player(id: str, body: requests.NewNames, admin: Known, desk: AtDesk) -> Response:
    """For admins. Records keep the old name, and nobody else can take the old username."""
    desk.limits.spend(MEASURES, admin.id)
    await call(desk.accounts.Rename, pb.RenameRequest(player=id, name=body.name, username=body.username, by=admin.id))
    return await _afterwards(desk, id)


@router.post("/password", response_model=responses.TemporaryPassword)
async def reset_password(id: str, admin: Known, desk: AtDesk) -> Response:
    """For admins. The old password and every token stop working. The new password is shown only here."""
    desk.limits.spend(MEASURES, admin.id)
    reset = await call(desk.accounts.ResetPassword, pb.ResetPasswordRequest(player=id, by=admin.id))
    desk.identities.doubt({id})
    return as_json({"password": reset.password, "expires_at": reset.expires_at})


@router.get("/events", response_model=responses.AccountEvents)
async def list_account_events(id: str, reader: Known, desk: AtDesk) -> Response:
    """What has been done to an account, and by whom. For admins, and the player."""
    dossier = await call(desk.accounts.GetDossier, pb.GetDossierRequest(player=id, reader=reader.id))
    return as_json({"events": [*map(responses.account_event, dossier.events)]})


async def _afterwards(desk: Desk, id: str) -> Response:
    # The other gateways hear of it in a moment. This one must know before it answers.
    bots = (await call(desk.accounts.ListBots, pb.ListBotsRequest(owner=id))).bots
    desk.identities.doubt({id, *(bot.player.id for bot in bots)})
    return as_json(await profile_of(desk, id))
