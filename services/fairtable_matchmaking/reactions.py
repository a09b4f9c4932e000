"""What a table's news means for the lobby, and for the players whose seats were held at it."""

from collections.abc import Sequence

from eventsourcing.persistence import Tracking

from fairtable_matchmaking.lobby import HEARD, Lobby, entry_of, has_ended
from fairtable_matchmaking.queue_entry import GROUPED, MISSED, REQUEUED, STARTED
from fairtable_matchmaking.queues import Changes, Queues
from fairtable_proto.v1.facts_pb2 import Fact, Table


class ReadyCheck:
    def __init__(self, queues: Queues, lobby: Lobby) -> None:
        self._queues, self._lobby = queues, lobby

    def wants(self, fact: Fact) -> bool:
        return fact.match_advanced.HasField("table")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._queues.lock:
            changes = Changes()
            for fact in facts:
                changes.entries.append(entry_of(fact))
                self._follow_players(changes, fact.match_advanced.table)
            await self._queues.commit(changes, position)
            for entry in changes.entries:
                if entry.topic == HEARD:
                    self._lobby.hear(entry.body)

    def _follow_players(self, changes: Changes, table: Table) -> None:
        for seat, player in enumerate(table.terms.reserved):
            entrant = changes.entrants.get(player) or self._queues.queued.get(player)
            if entrant is None or entrant.match != table.match:
                continue
            if table.status == "playing":
                changes.add(entrant, STARTED, game=table.terms.game, seat=seat, seats=table.terms.seats)
            elif not has_ended(table):
                continue
            elif not table.players[seat].id:
                changes.add(entrant, MISSED, match=table.match)
            elif table.next:
                changes.add(entrant, GROUPED, match=table.next)
            else:
                # They were there, so they keep their place in the line.
                changes.add(entrant, REQUEUED, match=table.match)
