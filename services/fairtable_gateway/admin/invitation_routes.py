"""Links that open an account while sign-ups are closed, and the link that makes the first admin.

A secret travels only in a link's fragment and in bodies, so no access log holds one.
"""

from fastapi import APIRouter

from fairtable_api import site as api
from fairtable_api.common import from_message
from fairtable_gateway.admin.routes import Actor, Reader
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, LimitsDep, TokensDep
from fairtable_gateway.http.rate_limits import PASSWORDS
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_runtime.rpc import call

router = APIRouter(tags=["admin"])


@router.post("/admin/invitations", status_code=201)
async def create_site_invitation(
    body: api.NewSiteInvitation, admin: Actor, backends: BackendsDep
) -> api.IssuedSiteInvitation:
    """For admins. A link with which people sign up while sign-ups are closed. It works for a week."""
    asked = pb.CreateSiteInvitationRequest(by=admin.id, label=body.label, uses=body.uses)
    made = await call(backends.site.CreateSiteInvitation, asked)
    return from_message(api.IssuedSiteInvitation, made.invitation, path=made.path)


@router.get("/admin/invitations")
async def list_site_invitations(admin: Reader, backends: BackendsDep) -> api.SiteInvitations:
    """For admins."""
    listed = await call(backends.site.ListSiteInvitations, pb.ListSiteInvitationsRequest(by=admin.id))
    return api.SiteInvitations(invitations=[from_message(api.SiteInvitation, each) for each in listed.invitations])


@router.delete("/admin/invitations/{invitation}", status_code=204)
async def revoke_site_invitation(invitation: str, admin: Actor, backends: BackendsDep) -> None:
    """For admins. The accounts that it has opened stay. Revoking twice is harmless."""
    await call(backends.site.RevokeSiteInvitation, pb.RevokeSiteInvitationRequest(by=admin.id, invitation=invitation))


@router.post("/invitations/check")
async def check_site_invitation(
    body: api.InvitationSecret, backends: BackendsDep, limits: LimitsDep
) -> api.CheckedInvitation:
    """For the secret of `/join#SECRET`, or of the first admin's `/setup#SECRET`. It changes nothing."""
    limits.charge(PASSWORDS)
    found = await call(backends.site.ReadSiteInvitation, pb.ReadSiteInvitationRequest(secret=body.secret))
    return from_message(api.CheckedInvitation, found)


@router.post("/invitations/use", status_code=204)
async def use_site_invitation(
    body: api.InvitationSecret, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> None:
    """The first admin's link makes your account an admin. With no account, send it to `POST accounts` instead."""
    limits.charge(PASSWORDS)
    await call(backends.site.UseSiteInvitation, pb.UseSiteInvitationRequest(secret=body.secret, token=identity.token))
    tokens.recheck({identity.player.id})
