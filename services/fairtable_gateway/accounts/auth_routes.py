"""Who is asking: guests, accounts, and signing in and out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from fastapi import APIRouter, Request, Response

from fairtable_api.accounts import Credentials, Guest, Me, NewGuest, NewPassword, Role, Session, SignedIn, SignInOptions
from fairtable_gateway.accounts.cookies import COOKIE, clear_cookie, give_cookie
from fairtable_gateway.accounts.token_cache import TURNED_AWAY, Identity, token_in
from fairtable_gateway.http.csrf import refuse_other_origins
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentIdentity
from fairtable_gateway.http.middleware import caller_of
from fairtable_gateway.http.rate_limits import GUESTS, PASSWORDS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

S = TypeVar("S", bound=SignedIn)

router = APIRouter(tags=["players"])


@router.post("/guests", status_code=201)
async def create_guest(body: NewGuest, request: Request, response: Response, backends: BackendsDep) -> Guest:
    _check_origin(body, request)
    backends.limits.charge(GUESTS, caller_of(request.scope))
    guest = await call(backends.accounts.CreateGuest, pb.CreateGuestRequest(name=body.name))
    identity = Identity(guest.player, "", guest.token)
    backends.tokens.remember(identity)
    return _hand_over_token(Guest, identity, body, request, response)


@router.get("/me")
async def get_me(identity: CurrentIdentity, backends: BackendsDep) -> Me:
    return _me(await backends.tokens.of(identity.token, afresh=True))


@router.get("/session")
async def get_session(request: Request, backends: BackendsDep) -> Session:
    """Like `me`, but being nobody is no error."""
    identity = await _anyone(request, backends, afresh=True)
    return Session(player=_me(identity) if identity else None)


@router.post("/accounts", status_code=201)
async def create_account(body: Credentials, request: Request, response: Response, backends: BackendsDep) -> SignedIn:
    """A guest keeps their id, name, token and matches. With no token, the account's name is its username."""
    _check_origin(body, request)
    caller, guest = caller_of(request.scope), await backends.identity(request)
    backends.limits.charge(PASSWORDS, caller)
    if not guest:
        backends.limits.charge(GUESTS, caller)
    asked = pb.CreateAccountRequest(token=guest.token if guest else "", username=body.username, password=body.password)
    account = await call(backends.accounts.CreateAccount, asked)
    identity = Identity(account.player, account.username, account.token)
    backends.tokens.remember(identity)
    backends.login_throttle.trust(caller.address, account.username)
    return _hand_over_token(SignedIn, identity, body, request, response)


@router.post("/sessions", status_code=201)
async def sign_in(body: Credentials, request: Request, response: Response, backends: BackendsDep) -> SignedIn:
    _check_origin(body, request)
    with backends.login_throttle.attempt(caller_of(request.scope).address, body.username):
        account = await call(backends.accounts.SignIn, pb.SignInRequest(username=body.username, password=body.password))
    # Not remembered yet: a change of password may have revoked it while this answer was on its way.
    roles, temporary = frozenset(account.roles), account.temporary_password
    identity = Identity(account.player, account.username, account.token, roles, temporary_password=temporary)
    return _hand_over_token(SignedIn, identity, body, request, response)


@router.delete("/sessions", status_code=204)
async def sign_out(request: Request, backends: BackendsDep) -> Response:
    """Revokes the token, a guest's too, and clears the cookie. Signing out twice is harmless."""
    if token := token_in(request):
        with revoking(backends, lambda other: other.token == token):
            await call(backends.accounts.SignOut, pb.SignOutRequest(token=token))
    response = Response(status_code=204)
    if COOKIE in request.cookies:
        clear_cookie(request, response)
    return response


@router.post("/me/password", status_code=204)
async def change_password(
    body: NewPassword, identity: CurrentIdentity, request: Request, backends: BackendsDep
) -> None:
    """Revokes every other token of the account."""
    asked = pb.ChangePasswordRequest(token=identity.token, old_password=body.old, new_password=body.new)
    with (
        backends.login_throttle.attempt(caller_of(request.scope).address, identity.username),
        revoking(backends, lambda other: other.player.id == identity.player.id and other.token != identity.token),
    ):
        await call(backends.accounts.ChangePassword, asked)


@contextmanager
def revoking(backends: Backends, revoked: Callable[[Identity], bool]) -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        # The call may have taken effect all the same.
        if error.code == "unavailable":
            backends.tokens.forget(revoked)
        raise
    backends.tokens.forget(revoked)


async def _anyone(request: Request, backends: Backends, afresh: bool = False) -> Identity | None:
    try:
        identity = await backends.identity(request)
        return await backends.tokens.of(identity.token, afresh) if identity else None
    except ApiError as error:
        if error.code not in TURNED_AWAY:
            raise
        return None


def _check_origin(body: SignInOptions, request: Request) -> None:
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
    )
