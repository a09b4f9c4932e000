"""What the accounts service's facts mean for the queues."""

from collections.abc import Sequence

from fairtable_matchmaking.queue_entry import LEFT
from fairtable_matchmaking.queues import QueueChanges, Queues
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import Tracking


class AccountChanges:
    def __init__(self, queues: Queues) -> None:
        self._queues = queues

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._queues.lock:
            changes = QueueChanges()
            for fact in facts:
                for player in fact.account_barred.players:
                    entry = changes.entries.get(player) or self._queues.queued.get(player)
                    # Whoever joined after the ban has had it lifted.
                    if entry and entry.queued and entry.since <= fact.at:
                        changes.add(entry, LEFT, why="barred")
            await self._queues.commit(changes, position)
