"""When a table changes, updates the lobby and the queue entries of those whose seats were held at it."""

from collections.abc import Sequence

from fairtable_matchmaking.lobby import TABLE_CHANGED, Lobby, event_of, has_ended
from fairtable_matchmaking.queue_entry import GROUPED, MISSED, REQUEUED, STARTED
from fairtable_matchmaking.queues import QueueChanges, Queues
from fairtable_proto.v1.facts_pb2 import Fact, Table
from fairtable_runtime.storage import Tracking


class ReadyCheck:
    def __init__(self, queues: Queues, lobby: Lobby) -> None:
        self._queues, self._lobby = queues, lobby

    def wants(self, fact: Fact) -> bool:
        # A ruling comes with a table only after the match's end, when the lobby has done with it.
        return fact.match_advanced.HasField("table") and not fact.match_advanced.HasField("ruling")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._queues.lock:
            changes = QueueChanges()
            for fact in facts:
                changes.events.append(event_of(fact))
                self._update_entries(changes, fact.match_advanced.table)
            await self._queues.commit(changes, position)
            for event in changes.events:
                if event.topic == TABLE_CHANGED:
                    self._lobby.apply(event.body)

    def _update_entries(self, changes: QueueChanges, table: Table) -> None:
        for seat, player in enumerate(table.terms.reserved):
            entry = changes.entries.get(player) or self._queues.queued.get(player)
            if entry is None or entry.match != table.match:
                continue
            if table.status == "playing":
                changes.add(entry, STARTED, game=table.terms.game, seat=seat, seats=table.terms.seats)
            elif not has_ended(table):
                continue
            elif not table.players[seat].id and not table.unplayed:
                changes.add(entry, MISSED, match=table.match)
            elif table.next:
                changes.add(entry, GROUPED, match=table.next)
            else:
                # They were there, or had no time to be, so they keep their place in the queue.
                changes.add(entry, REQUEUED, match=table.match)
