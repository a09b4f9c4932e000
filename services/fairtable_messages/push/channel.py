"""Push as a channel of delivery."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from yarl import URL

from fairtable_api.delivery import Way
from fairtable_api.inbox import Notice
from fairtable_messages.delivery.channel import Outgoing, Target
from fairtable_messages.delivery.send_queue import Limits, NotWanted, TryLater
from fairtable_messages.push.allow_list import AllowList
from fairtable_messages.push.keys import SiteKey
from fairtable_messages.push.payload import Push, push_of
from fairtable_messages.push.subscriptions import Subscriptions
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer

if TYPE_CHECKING:
    from fairtable_messages.push.sender import Sender

# Some push services refuse a token that names no contact. This domain is reserved, so it is nobody's.
NO_CONTACT = "mailto:not-set@example.com"


class PushChannel:
    way: Way = "push"
    limits = Limits(at_once=64, attempt_seconds=10, retry_seconds=(2, 10, 30, 120, 600, 3600))
    least_life_ms = 0

    def __init__(
        self, subscriptions: Subscriptions, allowed: AllowList, key: SiteKey, site_url: str, accounts: Consumer
    ) -> None:
        self._subscriptions, self._allowed, self._key, self._accounts = subscriptions, allowed, key, accounts
        self._subject = str(URL(site_url).origin()) if site_url.startswith("https://") else NO_CONTACT
        self._sender: Sender | None = None

    async def targets(self, players: Sequence[str]) -> Mapping[str, Sequence[Target]]:
        return {
            player: [Target(each.device, found.service) for each in own if (found := self._allowed.find(each.endpoint))]
            for player, own in (await self._subscriptions.of_many(players)).items()
        }

    def gather_ms(self, notice: Notice) -> int:
        return 0

    async def send(self, outgoing: Outgoing) -> None:
        # The device may have been signed out while this service was away.
        if self._accounts.progress().cut_off and not await self._accounts.catch_up():
            raise TryLater("the accounts service is away")
        push = push_of(outgoing.notices[0], outgoing.reader, outgoing.stale_at - now())
        await self.send_to(outgoing.player, outgoing.target, push)

    async def send_to(self, player: str, device: str, push: Push) -> None:
        """Raises `NotWanted` if the device has no subscription, or turns out to have none."""
        subscription = await self._subscriptions.find(player, device)
        if not subscription or not (endpoint := self._allowed.find(subscription.endpoint)):
            raise NotWanted
        if not await self._started_sender().send(endpoint, subscription, push):
            async with self._subscriptions.editing() as edit:
                await edit.remove_endpoint(subscription.endpoint)
            raise NotWanted

    async def close_at_the_end(self) -> None:
        try:
            await asyncio.Future()
        finally:
            if self._sender:
                await self._sender.close()

    def _started_sender(self) -> "Sender":
        if not self._sender:
            # Its libraries are slow to import, and a site on plain HTTP never needs them.
            from fairtable_messages.push.sender import Sender

            self._sender = Sender(self._key, self._subject)
        return self._sender
