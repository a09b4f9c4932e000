"""Forgotten passwords: a link by mail, or a recovery code."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from fairtable_api import recovery as api
from fairtable_api.accounts import SignedIn
from fairtable_api.common import from_message
from fairtable_domain.errors import dead_password_link
from fairtable_gateway.accounts.auth_routes import check_origin, finish_sign_in
from fairtable_gateway.accounts.authentication import token_in
from fairtable_gateway.accounts.device_kinds import device_kind
from fairtable_gateway.accounts.link_requests import LinkRequests, address_stamp
from fairtable_gateway.http.dependencies import (
    Backends,
    BackendsDep,
    CurrentIdentity,
    CurrentPlayer,
    LimitsDep,
    LoginThrottleDep,
    TokensDep,
    component,
)
from fairtable_gateway.http.rate_limits import PASSWORD_LINKS, PASSWORDS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.email_pb2 import GetMailOfferRequest
from fairtable_runtime.rpc import ApiError, call

router = APIRouter(tags=["players"])


@router.post("/password-links", status_code=202, response_class=Response)
async def ask_for_password_link(
    body: api.LinkWanted,
    backends: BackendsDep,
    limits: LimitsDep,
    requests: Annotated[LinkRequests, component(LinkRequests)],
) -> None:
    """Mails a link to the account's confirmed address. The answer is the same whether or not there is one."""
    limits.charge(PASSWORD_LINKS)
    if not (await call(backends.email.GetMailOffer, GetMailOfferRequest())).offered:
        raise ApiError("not_now", "this site sends no mail; use a recovery code, or ask an admin", "no_mail")
    requests.add(body.account.strip())


@router.post("/password-links/check")
async def check_password_link(body: api.PasswordLink, backends: BackendsDep) -> api.LinkOwner:
    """Tells whose a link is, if it works. That does not use it up."""
    return api.LinkOwner(username=await _owner_of(body.secret, backends))


@router.post("/password-links/use", status_code=201)
async def use_password_link(
    body: api.PasswordByLink,
    request: Request,
    response: Response,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    login_throttle: LoginThrottleDep,
) -> SignedIn:
    """Sets the password and signs you in, as `POST sessions` does. Your other tokens and recovery codes end."""
    check_origin(body, request)
    asked = pb.UsePasswordLinkRequest(
        secret=body.secret, password=body.password, former_token=token_in(request), device=device_kind(request)
    )
    with limits.charge_unless_full(PASSWORDS):
        await _owner_of(body.secret, backends)
        account = (await call(backends.accounts.UsePasswordLink, asked)).signed_in
    tokens.forget(lambda other: other.player.id == account.player.id)
    login_throttle.forgive(limits.caller.address, account.username)
    return await finish_sign_in(account, body, request, response, backends)


@router.post("/recovery-codes/use", status_code=201)
async def use_recovery_code(
    body: api.PasswordByCode,
    request: Request,
    response: Response,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    login_throttle: LoginThrottleDep,
) -> SignedIn:
    """Sets the password and signs you in, as `POST sessions` does. Your other tokens end; your other codes do not."""
    check_origin(body, request)
    asked = pb.UseRecoveryCodeRequest(
        username=body.username,
        code=body.code,
        password=body.password,
        former_token=token_in(request),
        device=device_kind(request),
    )
    with login_throttle.attempt(limits.caller.address, body.username, by_code=True):
        account = (await call(backends.accounts.UseRecoveryCode, asked)).signed_in
    tokens.forget(lambda other: other.player.id == account.player.id)
    login_throttle.forgive(limits.caller.address, account.username)
    return await finish_sign_in(account, body, request, response, backends)


@router.get("/me/recovery-codes")
async def count_recovery_codes(player: CurrentPlayer, backends: BackendsDep) -> api.RecoveryCodeCount:
    counted = await call(backends.accounts.CountRecoveryCodes, pb.CountRecoveryCodesRequest(player=player.id))
    return from_message(api.RecoveryCodeCount, counted)


@router.post("/me/recovery-codes", status_code=201)
async def make_recovery_codes(
    body: api.CodesWanted,
    identity: CurrentIdentity,
    backends: BackendsDep,
    limits: LimitsDep,
    login_throttle: LoginThrottleDep,
) -> api.RecoveryCodes:
    """They are shown only here. Those that you had stop working."""
    asked = pb.MakeRecoveryCodesRequest(token=identity.token, password=body.password)
    with login_throttle.attempt(limits.caller.address, identity.username or identity.player.id):
        return api.RecoveryCodes(codes=list((await call(backends.accounts.MakeRecoveryCodes, asked)).codes))


async def _owner_of(secret: str, backends: Backends) -> str:
    """A link works only while the address that it went to is the account's."""
    link = await call(backends.accounts.ReadPasswordLink, pb.ReadPasswordLinkRequest(secret=secret))
    if link.address_stamp != await address_stamp(backends, link.player):
        raise dead_password_link()
    return link.username
