"""The gRPC servicer, and what is exported and erased."""

from dataclasses import dataclass
from typing import Any, TypeVar

from fairtable_api.email import OwnEmail
from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.addresses import tidy_address
from fairtable_messages.email.mailing import Asked, RosterMailing
from fairtable_messages.email.own_address import OwnAddress
from fairtable_messages.email.password_changes import stamp_of
from fairtable_messages.email.roster_book import RosterBook
from fairtable_messages.email.subscriptions import Subscriptions
from fairtable_proto.v1 import email_pb2 as pb
from fairtable_proto.v1.email_pb2_grpc import EmailServiceServicer
from fairtable_runtime.rpc import ApiError

T = TypeVar("T")


@dataclass
class EmailRpc(EmailServiceServicer):
    book: AddressBook
    subscriptions: Subscriptions
    rosters: RosterBook
    mailing: RosterMailing | None
    own: OwnAddress | None
    """Both are None on a site that sends no mail. An address from before can still be read and erased."""

    async def GetMailOffer(self, request: pb.GetMailOfferRequest, context: Any) -> pb.GetMailOfferResponse:
        return pb.GetMailOfferResponse(offered=bool(self.own))

    async def GetAddress(self, request: pb.GetAddressRequest, context: Any) -> pb.GetAddressResponse:
        return pb.GetAddressResponse(own=await self._view(request.player))

    async def SetAddress(self, request: pb.SetAddressRequest, context: Any) -> pb.SetAddressResponse:
        await _offered(self.own).set(request.player, request.address, request.language)
        return pb.SetAddressResponse(own=await self._view(request.player))

    async def ResendConfirmation(
        self, request: pb.ResendConfirmationRequest, context: Any
    ) -> pb.ResendConfirmationResponse:
        await _offered(self.own).resend(request.player)
        return pb.ResendConfirmationResponse(own=await self._view(request.player))

    async def ConfirmAddress(self, request: pb.ConfirmAddressRequest, context: Any) -> pb.ConfirmAddressResponse:
        return pb.ConfirmAddressResponse(username=await _offered(self.own).confirm(request.token))

    async def RemoveAddress(self, request: pb.RemoveAddressRequest, context: Any) -> pb.RemoveAddressResponse:
        async with self.book.changing(request.player) as entry:
            entry.pending = None
            if not request.only_pending:
                if self.own:
                    await self.own.warn_of_removal(request.player, entry)
                entry.address = ""
        return pb.RemoveAddressResponse(own=await self._view(request.player))

    async def SetSubscribed(self, request: pb.SetSubscribedRequest, context: Any) -> pb.SetSubscribedResponse:
        async with self.book.changing(request.player) as entry:
            entry.unsubscribed = not request.subscribed
        return pb.SetSubscribedResponse(own=await self._view(request.player))

    async def GetSubscription(self, request: pb.GetSubscriptionRequest, context: Any) -> pb.GetSubscriptionResponse:
        return pb.GetSubscriptionResponse(subscription=await self.subscriptions.change(request.token, None))

    async def ChangeSubscription(
        self, request: pb.ChangeSubscriptionRequest, context: Any
    ) -> pb.ChangeSubscriptionResponse:
        changed = await self.subscriptions.change(request.token, request.subscribed)
        return pb.ChangeSubscriptionResponse(subscription=changed)

    async def FindAddressOwners(
        self, request: pb.FindAddressOwnersRequest, context: Any
    ) -> pb.FindAddressOwnersResponse:
        try:
            address = tidy_address(request.address)
        except ApiError:
            return pb.FindAddressOwnersResponse()
        return pb.FindAddressOwnersResponse(players=await self.book.owners_of(address))

    async def MailPasswordLink(self, request: pb.MailPasswordLinkRequest, context: Any) -> pb.MailPasswordLinkResponse:
        queued = await _offered(self.own).mail_password_link(request.player, request.path, request.expires_at)
        return pb.MailPasswordLinkResponse(queued=queued)

    async def GetMailing(self, request: pb.GetMailingRequest, context: Any) -> pb.GetMailingResponse:
        view = await _offered(self.mailing).read(Asked(request.tournament, request.director, request.language))
        return pb.GetMailingResponse(view=view.model_dump_json().encode())

    async def SetRosterAddresses(
        self, request: pb.SetRosterAddressesRequest, context: Any
    ) -> pb.SetRosterAddressesResponse:
        asked = Asked(request.tournament, request.director, "en")
        view = await _offered(self.mailing).set_addresses(asked, request.addresses, request.from_file)
        return pb.SetRosterAddressesResponse(view=view.model_dump_json().encode())

    async def MailLinks(self, request: pb.MailLinksRequest, context: Any) -> pb.MailLinksResponse:
        asked = Asked(request.tournament, request.director, request.language)
        view = await _offered(self.mailing).send(asked, request.entrant)
        return pb.MailLinksResponse(view=view.model_dump_json().encode())

    async def export(self, player: str) -> OwnEmail:
        return OwnEmail.from_message(await self._view(player))

    async def erase(self, player: str) -> None:
        async with self.book.changing(player) as entry:
            if entry.address:
                await self.rosters.erase_address(entry.address)
            entry.address, entry.pending = "", None

    async def _view(self, player: str) -> pb.OwnAddress:
        entry = await self.book.of(player)
        view = pb.OwnAddress(
            offered=bool(self.own), address=entry.address, refused=entry.refused, unsubscribed=entry.unsubscribed
        )
        view.stamp = stamp_of(entry)
        if pending := entry.pending:
            view.pending, view.pending_failed = pending.address, pending.failed
            view.pending_expires_at = pending.expires_at
        return view


def _offered(part: T | None) -> T:
    if part is None:
        raise ApiError("not_now", "this site sends no mail", "no_mail")
    return part
