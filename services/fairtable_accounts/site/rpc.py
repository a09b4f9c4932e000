"""The gRPC servicer of SiteService."""

from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import ban_reason, refuse_if_banned
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.profiles import profile_of
from fairtable_accounts.identity.roles import GRANTS, admins, as_admin
from fairtable_accounts.site.admin_log import AdminLog
from fairtable_accounts.site.invitations import MOST_OPEN, REVOKED, Invitations
from fairtable_accounts.site.player_search import PlayerSearch
from fairtable_accounts.site.settings import DEFAULTS, SiteRepository
from fairtable_api.site import MOST_USES
from fairtable_domain.display_names import tidy_name
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_proto.v1.site_pb2_grpc import SiteServiceServicer
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore


@dataclass
class SiteRpc(SiteServiceServicer):
    store: EventStore
    players: PlayerRepository
    site: SiteRepository
    invitations: Invitations
    log: AdminLog

    async def GetSite(self, request: pb.GetSiteRequest, context: Any) -> pb.GetSiteResponse:
        if request.unless == self.site.present.tag:
            await self.site.changed.wait(seconds_to_hold(context))
        return pb.GetSiteResponse(site=self.site.present)

    async def ChangeSite(self, request: pb.ChangeSiteRequest, context: Any) -> pb.ChangeSiteResponse:
        async with as_admin(self.players, request.by, "change the site's settings"):
            asked = {field.name: value for field, value in request.ListFields() if field.name in DEFAULTS}
            await self.site.change(asked, request.by)
            return pb.ChangeSiteResponse(site=self.site.present)

    async def CreateSiteInvitation(
        self, request: pb.CreateSiteInvitationRequest, context: Any
    ) -> pb.CreateSiteInvitationResponse:
        async with as_admin(self.players, request.by, "invite people"):
            if not 1 <= request.uses <= MOST_USES:
                raise ApiError("invalid", f"an invitation opens 1 to {MOST_USES} accounts")
            label = request.label.strip() and tidy_name(request.label)
            if len(await self.invitations.all_working(admin=False)) >= MOST_OPEN:
                raise ApiError("not_now", f"a site has at most {MOST_OPEN} open invitations; revoke one", "too_many")
            made, secret = await self.invitations.make(request.by, label, request.uses)
        return pb.CreateSiteInvitationResponse(invitation=made.message(), path=f"/join#{secret}")

    async def CreateFirstAdminLink(
        self, request: pb.CreateFirstAdminLinkRequest, context: Any
    ) -> pb.CreateFirstAdminLinkResponse:
        async with self.players.lock(GRANTS):
            if await admins(self.store, self.players):
                return pb.CreateFirstAdminLinkResponse()
            _, secret = await self.invitations.make("", "", 1, admin=True)
        return pb.CreateFirstAdminLinkResponse(path=f"/setup#{secret}")

    async def ListSiteInvitations(
        self, request: pb.ListSiteInvitationsRequest, context: Any
    ) -> pb.ListSiteInvitationsResponse:
        await self._check_admin(request.by)
        working = await self.invitations.all_working(admin=False)
        return pb.ListSiteInvitationsResponse(invitations=[each.message() for each in working])

    async def RevokeSiteInvitation(
        self, request: pb.RevokeSiteInvitationRequest, context: Any
    ) -> pb.RevokeSiteInvitationResponse:
        async with as_admin(self.players, request.by, "revoke an invitation"):
            if (found := await self.invitations.by_id(request.invitation)) and found.works:
                await self.store.commit([found.event(REVOKED, 0, by=request.by or None)])
        return pb.RevokeSiteInvitationResponse()

    async def ReadSiteInvitation(
        self, request: pb.ReadSiteInvitationRequest, context: Any
    ) -> pb.ReadSiteInvitationResponse:
        found = await self.invitations.working(request.secret)
        return pb.ReadSiteInvitationResponse(admin=found.admin, expires_at=found.expires_at)

    async def UseSiteInvitation(
        self, request: pb.UseSiteInvitationRequest, context: Any
    ) -> pb.UseSiteInvitationResponse:
        players, token = self.players, request.token
        async with players.lock(GRANTS), players.changing(await players.by_token(token), token) as changes:
            await refuse_if_banned(players, changes.player)
            if not changes.player.password_hash:
                raise ApiError("no_account", "send this link with POST /api/v1/accounts, which opens an account")
            earlier = await self.invitations.by_secret(request.secret)
            second_tap = earlier and earlier.last_user == changes.player.id
            if not second_tap and (invitation := await self.invitations.working(request.secret)).admin:
                await self.invitations.use(invitation, changes)
                await players.commit(changes.entries)
        return pb.UseSiteInvitationResponse()

    async def CheckAdmin(self, request: pb.CheckAdminRequest, context: Any) -> pb.CheckAdminResponse:
        await self._check_admin(request.by)
        return pb.CheckAdminResponse()

    async def SearchPlayers(self, request: pb.SearchPlayersRequest, context: Any) -> pb.SearchPlayersResponse:
        await self._check_admin(request.by)
        search = PlayerSearch(self.store, self.players, request.search, request.only)
        found, next = await search.page(request.after, request.limit)
        answer = pb.SearchPlayersResponse(next=next)
        for player in found:
            answer.players.add(
                profile=await profile_of(self.players, player), ban=await ban_reason(self.players, player)
            )
        return answer

    async def NoteAdminEvent(self, request: pb.NoteAdminEventRequest, context: Any) -> pb.NoteAdminEventResponse:
        await self.log.note(request.kind, request.key, request.by, request.details)
        return pb.NoteAdminEventResponse()

    async def ListAdminEvents(self, request: pb.ListAdminEventsRequest, context: Any) -> pb.ListAdminEventsResponse:
        await self._check_admin(request.by)
        return await self.log.page(request.before, request.limit)

    async def _check_admin(self, by: str) -> None:
        async with as_admin(self.players, by, "do this"):
            pass
