"""An account's address."""

from fastapi import APIRouter

from fairtable_api.email import ConfirmedEmail, MailOffer, MailToken, NewEmail, OwnEmail, SubscriptionChange
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep, LoginThrottleDep
from fairtable_proto.v1 import email_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import CheckPasswordRequest
from fairtable_runtime.rpc import call

router = APIRouter(tags=["email"])


@router.get("/email")
async def get_mail_offer(backends: BackendsDep) -> MailOffer:
    return MailOffer(offered=(await call(backends.email.GetMailOffer, pb.GetMailOfferRequest())).offered)


@router.get("/me/email")
async def get_email(player: CurrentPlayer, backends: BackendsDep) -> OwnEmail:
    return OwnEmail.from_message((await call(backends.email.GetAddress, pb.GetAddressRequest(player=player.id))).own)


@router.put("/me/email")
async def set_email(
    body: NewEmail, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, throttle: LoginThrottleDep
) -> OwnEmail:
    """Mails a link to the new address. Until it is confirmed, the old one stays in use."""
    with throttle.attempt(limits.caller.address, identity.username):
        await call(backends.accounts.CheckPassword, CheckPasswordRequest(token=identity.token, password=body.password))
    asked = pb.SetAddressRequest(player=identity.player.id, address=body.address, language=body.language or "")
    return OwnEmail.from_message((await call(backends.email.SetAddress, asked)).own)


@router.post("/me/email/resend")
async def resend_confirmation(player: CurrentPlayer, backends: BackendsDep) -> OwnEmail:
    """Within a minute of the last mail it sends nothing."""
    asked = pb.ResendConfirmationRequest(player=player.id)
    return OwnEmail.from_message((await call(backends.email.ResendConfirmation, asked)).own)


@router.post("/email/confirm")
async def confirm_email(body: MailToken, backends: BackendsDep) -> ConfirmedEmail:
    """It needs no sign-in, so the link works on any device. The old address is told."""
    confirmed = await call(backends.email.ConfirmAddress, pb.ConfirmAddressRequest(token=body.token))
    return ConfirmedEmail(username=confirmed.username)


@router.patch("/me/email")
async def set_subscribed(body: SubscriptionChange, player: CurrentPlayer, backends: BackendsDep) -> OwnEmail:
    """Turns all notices by mail off, or on again. Your choice of kinds is kept."""
    asked = pb.SetSubscribedRequest(player=player.id, subscribed=body.subscribed)
    return OwnEmail.from_message((await call(backends.email.SetSubscribed, asked)).own)


@router.delete("/me/email")
async def remove_email(player: CurrentPlayer, backends: BackendsDep) -> OwnEmail:
    """Erases the address, which is told so, and any that waits to be confirmed."""
    asked = pb.RemoveAddressRequest(player=player.id)
    return OwnEmail.from_message((await call(backends.email.RemoveAddress, asked)).own)


@router.delete("/me/email/pending")
async def remove_pending_email(player: CurrentPlayer, backends: BackendsDep) -> OwnEmail:
    asked = pb.RemoveAddressRequest(player=player.id, only_pending=True)
    return OwnEmail.from_message((await call(backends.email.RemoveAddress, asked)).own)
