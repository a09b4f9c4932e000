"""Who is asking: guests, accounts, and signing in and out."""

import contextlib
from typing import TypeVar, cast

from fastapi import APIRouter, Request, Response

from fairtable_api.accounts import (
    Credentials,
    Guest,
    Me,
    NewAccount,
    NewGuest,
    NewName,
    NewPassword,
    Role,
    Session,
    SignedIn,
    SignInOptions,
)
from fairtable_gateway.accounts.authentication import authenticate, token_in
from fairtable_gateway.accounts.cookies import give_cookie, signed_out
from fairtable_gateway.accounts.device_kinds import device_kind
from fairtable_gateway.accounts.guest_seats import await_handover
from fairtable_gateway.accounts.personal_links import admits_a_guest
from fairtable_gateway.accounts.token_cache import REJECTED, Identity
from fairtable_gateway.admin.site_routes import summary_of
from fairtable_gateway.http.csrf import refuse_other_origins
from fairtable_gateway.http.dependencies import (
    Backends,
    BackendsDep,
    CurrentIdentity,
    LimitsDep,
    LoginThrottleDep,
    TokensDep,
)
from fairtable_gateway.http.rate_limits import GUESTS, OWN_NAMES, PASSWORDS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.matchmaking_pb2 import LeaveQueueRequest
from fairtable_runtime.rpc import ApiError, call

S = TypeVar("S", bound=SignedIn)

router = APIRouter(tags=["players"])


@router.post("/guests", status_code=201)
async def create_guest(
    body: NewGuest, request: Request, response: Response, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> Guest:
    check_origin(body, request)
    limits.charge(GUESTS)
    asked = pb.CreateGuestRequest(name=body.name, device=device_kind(request))
    if body.personal_link and backends.site_copy.settings.guests_closed:
        asked.invited = await admits_a_guest(backends, body.personal_link)
    guest = await call(backends.accounts.CreateGuest, asked)
    identity = Identity(guest.player, "", guest.token, unnamed=guest.unnamed)
    tokens.remember(identity)
    return _hand_over_token(Guest, identity, body, request, response)


@router.get("/me")
async def get_me(identity: CurrentIdentity, tokens: TokensDep) -> Me:
    return _me(await tokens.of(identity.token, afresh=True))


@router.patch("/me")
async def rename_me(
    body: NewName, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> Me:
    """Records keep the old name. It is refused for a week after an admin has changed your name."""
    player, changed = identity.player.id, False
    limits.spend(OWN_NAMES, player)
    try:
        asked = pb.ChooseNameRequest(token=identity.token, name=body.name)
        changed = (chosen := await call(backends.accounts.ChooseName, asked)).changed
    finally:
        # A slip or a second tap costs nothing.
        if not changed:
            limits.refund(OWN_NAMES, player)
    if changed:
        tokens.recheck({player})
        await backends.names.renamings.catch_up(player, chosen.player.name)
    return _me(await tokens.of(identity.token, afresh=True))


@router.get("/session")
async def get_session(request: Request, tokens: TokensDep, backends: BackendsDep) -> Session:
    """Like `me`, but being nobody is no error. It also describes the site, once an admin has set it up."""
    site = summary_of(backends.site_copy.settings)
    try:
        identity = await authenticate(request, tokens, ignored_in_cookie=())
        return Session(player=_me(await tokens.of(identity.token, afresh=True)) if identity else None, site=site)
    except ApiError as error:
        if error.code not in REJECTED:
            raise
        return Session(player=None, site=site, ban=error.params.get("why"))


@router.post("/accounts", status_code=201)
async def create_account(
    body: NewAccount,
    request: Request,
    response: Response,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    login_throttle: LoginThrottleDep,
) -> SignedIn:
    """A guest keeps their id, name, token and matches. Anyone who has no name yet is named by the username."""
    check_origin(body, request)
    guest = await authenticate(request, tokens)
    asked = pb.CreateAccountRequest(
        token=guest.token if guest else "",
        username=body.username,
        password=body.password,
        device=device_kind(request),
        invitation=body.invitation or "",
    )
    with limits.charge_unless_full(PASSWORDS), contextlib.nullcontext() if guest else limits.charge_unless_full(GUESTS):
        account = await call(backends.accounts.CreateAccount, asked)
    identity = Identity(account.player, account.username, account.token, frozenset(account.roles))
    tokens.remember(identity)
    login_throttle.trust(limits.caller.address, account.username)
    return _hand_over_token(SignedIn, identity, body, request, response)


@router.post("/sessions", status_code=201)
async def sign_in(
    body: Credentials,
    request: Request,
    response: Response,
    backends: BackendsDep,
    limits: LimitsDep,
    login_throttle: LoginThrottleDep,
) -> SignedIn:
    """With a guest's token, that guest's seats, tournament entries and place in a queue pass to the account."""
    check_origin(body, request)
    asked = pb.SignInRequest(
        username=body.username, password=body.password, former_token=token_in(request), device=device_kind(request)
    )
    with login_throttle.attempt(limits.caller.address, body.username):
        account = await call(backends.accounts.SignIn, asked)
    return await finish_sign_in(account, body, request, response, backends)


async def finish_sign_in(
    account: pb.SignInResponse, body: SignInOptions, request: Request, response: Response, backends: Backends
) -> SignedIn:
    if account.from_guest:
        await await_handover(backends)
    # Not remembered yet: a change of password may have revoked it while this answer was on its way.
    roles, temporary = frozenset(account.roles), account.temporary_password
    identity = Identity(account.player, account.username, account.token, roles, temporary_password=temporary)
    return _hand_over_token(SignedIn, identity, body, request, response)


@router.delete("/sessions", status_code=204)
async def sign_out(request: Request, backends: BackendsDep, tokens: TokensDep) -> Response:
    """Revokes the token, a guest's too, leaves any queue and clears the cookie. Signing out twice is harmless."""
    if token := token_in(request):
        # Afterwards they could not leave it, and the next player would be paired with an empty seat.
        with contextlib.suppress(ApiError):
            leaving = LeaveQueueRequest(player=(await tokens.of(token)).player.id)
            await call(backends.matchmaking.LeaveQueue, leaving, 1, wait_for_ready=False)
        with tokens.revoking(lambda other: other.token == token):
            await call(backends.accounts.SignOut, pb.SignOutRequest(token=token))
    return signed_out(request)


@router.post("/me/password", status_code=204)
async def change_password(
    body: NewPassword,
    identity: CurrentIdentity,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    login_throttle: LoginThrottleDep,
) -> None:
    """Revokes every other token of the account."""
    asked = pb.ChangePasswordRequest(token=identity.token, old_password=body.old, new_password=body.new)
    with (
        login_throttle.attempt(limits.caller.address, identity.username),
        tokens.revoking(lambda other: other.player.id == identity.player.id and other.token != identity.token),
    ):
        await call(backends.accounts.ChangePassword, asked)


def check_origin(body: SignInOptions, request: Request) -> None:
    # Otherwise another site could sign its visitors in as someone of its choice.
    if body.cookie:
        refuse_other_origins(request)


def _hand_over_token(
    model: type[S], identity: Identity, body: SignInOptions, request: Request, response: Response
) -> S:
    if body.cookie:
        give_cookie(request, response, identity.token)
    return model(**dict(_me(identity)), token=None if body.cookie else identity.token)


def _me(identity: Identity) -> Me:
    return Me(
        id=identity.player.id,
        name=identity.player.name,
        username=identity.username or None,
        bot=identity.scopes is not None,
        roles=cast(list[Role], sorted(identity.roles)),
        temporary_password=identity.temporary_password,
        unnamed=identity.unnamed,
    )
