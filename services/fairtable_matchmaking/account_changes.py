"""What the accounts service's facts mean for the queues."""

from collections.abc import Sequence

from fairtable_matchmaking.queue_entry import HELD_BACK, JOINED, LEFT
from fairtable_matchmaking.queues import QueueChanges, Queues
from fairtable_proto.v1.facts_pb2 import Fact, GuestSignedIn
from fairtable_runtime.storage import Tracking


class AccountChanges:
    def __init__(self, queues: Queues) -> None:
        self._queues = queues

    def wants(self, fact: Fact) -> bool:
        return fact.WhichOneof("what") in ("account_barred", "guest_signed_in")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._queues.lock:
            changes = QueueChanges()
            for fact in facts:
                if fact.HasField("guest_signed_in"):
                    await self._move_hold(changes, fact.guest_signed_in, fact.at)
                    await self._move_place(changes, fact.guest_signed_in)
                for player in fact.account_barred.players:
                    entry = changes.entries.get(player) or self._queues.queued.get(player)
                    # Whoever joined after the ban has had it lifted.
                    if entry and entry.queued and entry.since <= fact.at:
                        changes.add(entry, LEFT, why="barred")
            await self._queues.commit(changes, position)

    async def _move_hold(self, changes: QueueChanges, signed_in: GuestSignedIn, at: int) -> None:
        guest = changes.entries.get(signed_in.guest) or await self._queues.entry(signed_in.guest)
        if guest.hold.misses_at(at):
            account = changes.entries.get(signed_in.account.id) or await self._queues.entry(signed_in.account.id)
            changes.add(account, HELD_BACK, **account.hold.joined_with(guest.hold, at)._asdict())

    async def _move_place(self, changes: QueueChanges, signed_in: GuestSignedIn) -> None:
        guest = changes.entries.get(signed_in.guest) or self._queues.queued.get(signed_in.guest)
        if guest is None or not guest.queued or guest.queue is None:
            return
        changes.add(guest, LEFT, why="signed_in")
        account = changes.entries.get(signed_in.account.id) or await self._queues.entry(signed_in.account.id)
        # A seat that is already held for the guest is passed on by its engine.
        if guest.status == "waiting" and not account.queued:
            changes.add(
                account, JOINED, queue=guest.queue._asdict(), at=guest.since, rating=account.rating, has_account=True
            )
