"""What a way of reaching players must offer. It is plugged in with `Delivery.add_channel`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from fairtable_api.delivery import Way
from fairtable_api.inbox import Notice
from fairtable_messages.delivery.preferences import Preferences
from fairtable_messages.delivery.send_queue import Limits


class Target(NamedTuple):
    """One place where a player is reached. The queue's `Job` says what the two fields do."""

    id: str
    server: str = ""


class Outgoing(NamedTuple):
    player: str
    target: str
    notices: Sequence[Notice]
    """One, unless they were gathered. Each still held a moment ago."""
    stale_at: int
    reader: Preferences


class Channel(Protocol):
    way: Way
    limits: Limits
    least_life_ms: int
    """A notice that goes stale sooner than this is not sent this way, as a live table's is not worth a mail."""

    async def targets(self, players: Sequence[str]) -> Mapping[str, Sequence[Target]]:
        """By player. Those who cannot be reached this way may be left out."""

    def gather_ms(self, notice: Notice) -> int:
        """How long it waits for others, which then all go as one. With 0 it goes alone and at once."""

    async def send(self, outgoing: Outgoing) -> None:
        """One attempt. It may raise the queue's `TryLater`, `Undeliverable` or `NotWanted`."""
