"""What admins do. The accounts service checks the caller's role, so a revoked admin is refused at once."""

from fastapi import APIRouter

from fairtable_api import accounts as api
from fairtable_api.common import from_message
from fairtable_gateway.accounts.profile_routes import profile_of
from fairtable_gateway.accounts.token_cache import TokenCache
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentPlayer, LimitsDep, TokensDep
from fairtable_gateway.http.rate_limits import ADMIN_ACTIONS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import call

router = APIRouter(prefix="/players/{id}", tags=["admin"])


@router.put("/roles/{role}")
async def grant_role(id: str, role: api.Role, admin: CurrentPlayer, backends: BackendsDep) -> api.Roles:
    """For admins. Only an account can hold a role. Granting twice is harmless."""
    return await _set(backends, pb.SetRoleRequest(player=id, role=role, held=True, by=admin.id))


@router.delete("/roles/{role}")
async def revoke_role(id: str, role: api.Role, admin: CurrentPlayer, backends: BackendsDep) -> api.Roles:
    """For admins. Revoking twice is harmless."""
    return await _set(backends, pb.SetRoleRequest(player=id, role=role, held=False, by=admin.id))


async def _set(backends: Backends, request: pb.SetRoleRequest) -> api.Roles:
    return from_message(api.Roles, await call(backends.accounts.SetRole, request))


@router.put("/ban")
async def ban_player(
    id: str, body: api.NewBan, admin: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> api.Profile:
    """For admins. The player's tokens, and their bots', are refused until the ban is lifted."""
    limits.spend(ADMIN_ACTIONS, admin.id)
    await call(backends.accounts.SetBan, pb.SetBanRequest(player=id, banned=True, why=body.why, by=admin.id))
    return await _changed_profile(backends, tokens, id)


@router.delete("/ban")
async def unban_player(
    id: str, admin: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> api.Profile:
    """For admins. Lifting it twice is harmless."""
    limits.spend(ADMIN_ACTIONS, admin.id)
    await call(backends.accounts.SetBan, pb.SetBanRequest(player=id, banned=False, by=admin.id))
    return await _changed_profile(backends, tokens, id)


@router.patch("")
async def rename_player(
    id: str, body: api.NewNames, admin: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> api.Profile:
    """For admins. Records keep the old name, and nobody else can take the old username."""
    limits.spend(ADMIN_ACTIONS, admin.id)
    asked = pb.RenameRequest(player=id, name=body.name, username=body.username, by=admin.id)
    if (renamed := await call(backends.accounts.Rename, asked)).changed:
        await backends.names.renamings.catch_up(id, renamed.player.name)
    return await _changed_profile(backends, tokens, id)


@router.post("/password")
async def reset_password(
    id: str, admin: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> api.TemporaryPassword:
    """For admins. The old password and every token stop working. The new password is shown only here."""
    limits.spend(ADMIN_ACTIONS, admin.id)
    reset = await call(backends.accounts.ResetPassword, pb.ResetPasswordRequest(player=id, by=admin.id))
    tokens.recheck({id})
    return from_message(api.TemporaryPassword, reset)


@router.get("/events")
async def list_account_events(id: str, reader: CurrentPlayer, backends: BackendsDep) -> api.AccountEvents:
    """What has been done to an account, and by whom. For admins, and the player."""
    account_log = await call(backends.accounts.GetDossier, pb.GetDossierRequest(player=id, reader=reader.id))
    return api.AccountEvents(events=[*map(account_event, account_log.events)])


async def _changed_profile(backends: Backends, tokens: TokenCache, id: str) -> api.Profile:
    # The other gateways hear of it in a moment. This one must know before it answers.
    bots = (await call(backends.accounts.ListBots, pb.ListBotsRequest(owner=id))).bots
    tokens.recheck({id, *(bot.player.id for bot in bots)})
    return await profile_of(backends, id)


def account_event(event: pb.AccountEvent) -> api.AccountEvent:
    return from_message(api.AccountEvent, event, details=dict(sorted(event.details.items())))
