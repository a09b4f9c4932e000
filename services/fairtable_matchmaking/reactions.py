"""When a table changes, updates the lobby and the queue entries of those whose seats were held at it."""

from collections.abc import Sequence

from fairtable_matchmaking.lobby import TABLE_CHANGED, Lobby, event_of, has_ended, tells_of_table
from fairtable_matchmaking.queue_entry import GROUPED, REQUEUED, STARTED
from fairtable_matchmaking.queues import QueueChanges, Queues
from fairtable_proto.v1.facts_pb2 import Fact, Table
from fairtable_runtime.storage import Tracking


class ReadyCheck:
    def __init__(self, queues: Queues, lobby: Lobby) -> None:
        self._queues, self._lobby = queues, lobby

    def wants(self, fact: Fact) -> bool:
        return tells_of_table(fact) or fact.match_advanced.HasField("slow_turn")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._queues.lock:
            changes = QueueChanges()
            for fact in facts:
                changes.events.append(event_of(fact))
                self._update_entries(changes, fact.match_advanced.table, fact.at)
            await self._queues.commit(changes, position)
            for event in changes.events:
                if event.topic == TABLE_CHANGED:
                    self._lobby.apply(event.body)

    def _update_entries(self, changes: QueueChanges, table: Table, at: int) -> None:
        for seat, player in enumerate(table.terms.reserved):
            entry = changes.entries.get(player) or self._queues.queued.get(player)
            if entry is None or entry.match != table.match:
                continue
            if table.status == "playing":
                changes.add(entry, STARTED, game=table.terms.game, seat=seat, seats=table.terms.seats)
            elif not has_ended(table):
                continue
            elif not table.players[seat].id and not table.unplayed and table.reason != "ruling":
                self._queues.miss(changes, entry, at)
            elif table.next:
                changes.add(entry, GROUPED, match=table.next, at=at)
            else:
                # They were there, or had no time to be, so they keep their place in the queue.
                changes.add(entry, REQUEUED, match=table.match, at=at)
