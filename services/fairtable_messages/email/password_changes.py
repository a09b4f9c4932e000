"""What a new password means for an account's mail. It follows facts, so an outage loses no warning."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from fairtable_messages.email.address_book import Entry
from fairtable_messages.email.own_address import OwnAddress
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, Tracking


def stamp_of(entry: Entry) -> str:
    """Binds a password link to one confirmation of an address, and tells nothing of that address."""
    return hashlib.sha256(entry.nonce.encode()).hexdigest()[:32] if entry.address else ""


@dataclass
class PasswordChanges:
    store: EventStore
    own: OwnAddress

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("password_replaced")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        for player in {fact.password_replaced.player for fact in facts}:
            try:
                await self.own.mail_password_changed(player)
            except ApiError as error:
                # It has been closed since.
                if error.code != "no_account":
                    raise
        # Last, since a warning that comes twice is better than none.
        await self.store.commit([], position)
