"""The link in a mail that stops such mail. It needs no sign-in, and does not expire."""

from dataclasses import dataclass

from fairtable_messages.email.address_book import AddressBook
from fairtable_messages.email.link_tokens import LinkTokens, subject_of
from fairtable_proto.v1.email_pb2 import Subscription
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

_OPTED_OUT = ERASABLE + "mail opted out"
"""By `LinkTokens.mailbox`, so it holds no address."""


@dataclass
class Subscriptions:
    store: EventStore
    book: AddressBook
    tokens: LinkTokens
    site_url: str

    def link_for_notices(self, player: str, address: str) -> str:
        return f"{self.site_url}/unsubscribe/{self.tokens.issue(player, 'notices', address)}"

    def link_for_invitations(self, address: str) -> str:
        return f"{self.site_url}/unsubscribe/{self.tokens.issue(self.tokens.mailbox(address), 'invitations')}"

    async def opted_out(self, addresses: list[str]) -> set[str]:
        """Those that want no mail from directors."""
        mailboxes = {address: self.tokens.mailbox(address) for address in addresses}
        found = await self.store.get_many(_OPTED_OUT, list(mailboxes.values()))
        return {address for address, mailbox in mailboxes.items() if mailbox in found}

    async def change(self, token: str, subscribed: bool | None) -> Subscription:
        """With None it only reads."""
        subject = subject_of(token)
        if self.tokens.holds(token, "invitations"):
            if subscribed is not None:
                await self.store.commit([], erasable=[IndexRow(_OPTED_OUT, subject, None if subscribed else b"1")])
            return Subscription(kind="invitations", subscribed=not await self.store.get(_OPTED_OUT, subject))
        async with self.book.changing(subject) as entry:
            if not self.tokens.holds(token, "notices", entry.address):
                detail = "this link is incomplete, or its address is no longer on the account"
                raise ApiError("not_found", detail, "dead_unsubscribe_link")
            if subscribed is not None:
                entry.unsubscribed = not subscribed
        return Subscription(kind="notices", subscribed=not entry.unsubscribed)
