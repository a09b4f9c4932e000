"""The queues. A group and the request for its table are one commit, so a crash leaves both or neither."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from eventsourcing.persistence import Tracking

from fairtable_domain.match_ids import new_match_id
from fairtable_domain.shards import engine_for
from fairtable_matchmaking import lobby
from fairtable_matchmaking.grouping import Patience, groups
from fairtable_matchmaking.queue_entry import GROUPED, JOINED, LEFT, REQUEUED, Queue, QueueEntry
from fairtable_matchmaking.settings import MatchmakingSettings
from fairtable_proto.v1.common_pb2 import Clock, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, TableRequested
from fairtable_rules import rules_for
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.environment import milliseconds
from fairtable_runtime.rpc.errors import ApiError, Retryable
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

QUEUED = "queued"
REQUESTED = "table_requested"
MOST_QUEUED = 20_000


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == lobby.HEARD:
        yield from lobby.index(entry)
    elif entry.topic != REQUESTED:
        yield IndexRow(QUEUED, entry.stream, b"" if entry.topic in (JOINED, GROUPED, REQUEUED) else None)


def clock_of(queue: Queue) -> Clock:
    return Clock(initial_ms=queue.initial_ms, increment_ms=queue.increment_ms, per_move_ms=queue.per_move_ms)


class Changes:
    """Entries that are committed together, and the entrants as they will then be."""

    def __init__(self) -> None:
        self.entries: list[EventRecord] = []
        self.entrants: dict[str, QueueEntry] = {}

    def add(self, entrant: QueueEntry, topic: str, **data: Any) -> None:
        entrant = self.entrants[entrant.player] = entrant.after(topic, data)
        self.entries.append(EventRecord(entrant.player, entrant.version, topic, orjson.dumps(data)))


class Queues:
    def __init__(self, store: EventStore, settings: MatchmakingSettings) -> None:
        self._store, self._open_engines = store, settings.open_engines
        self._patience = Patience(
            gather=milliseconds(settings.gather_seconds), widen=milliseconds(settings.widen_seconds)
        )
        self._ready_check = milliseconds(settings.ready_check_seconds)
        self._absence = milliseconds(settings.queue_absence_seconds)
        self._seen: dict[str, int] = {}
        self.queued: dict[str, QueueEntry] = {}
        self.lock = asyncio.Lock()
        self.changed = Notifier()

    async def reopen(self) -> None:
        for player, _ in await self._store.scan(QUEUED):
            self.queued[player], self._seen[player] = await self.entrant(player), now()

    async def entrant(self, player: str) -> QueueEntry:
        """Asking also shows that the player is still there."""
        if player in self.queued:
            self._seen[player] = now()
            return self.queued[player]
        entrant = QueueEntry(player)
        for entry in await self._store.read(player):
            entrant = entrant.after(entry.topic, orjson.loads(entry.body))
        return entrant

    def waiting_in(self, queue: Queue | None) -> int:
        return sum(entrant.status == "waiting" and entrant.queue == queue for entrant in self.queued.values())

    async def join(self, player: str, queue: Queue, rating: int, has_account: bool) -> None:
        async with self.lock:
            entrant, changes = await self.entrant(player), Changes()
            again = entrant.queued and entrant.queue == queue
            if again and (entrant.status == "matched" or entrant.has_account == has_account):
                return
            if len(self.queued) >= MOST_QUEUED:
                raise ApiError("full", "the queues are full; try again later")
            since = entrant.since if again else now()
            changes.add(entrant, JOINED, queue=queue._asdict(), at=since, rating=rating, has_account=has_account)
            await self.commit(changes)
            await self._group()

    async def leave(self, player: str) -> None:
        async with self.lock:
            if entrant := self.queued.get(player):
                changes = Changes()
                changes.add(entrant, LEFT, why="asked")
                await self.commit(changes)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            # A failed commit is logged by the store, and the next pass tries again.
            with contextlib.suppress(Retryable):
                async with self.lock:
                    await self._group()

    async def commit(self, changes: Changes, position: Tracking | None = None) -> None:
        """Hold the lock."""
        await self._store.commit(changes.entries, position)
        for player, entrant in changes.entrants.items():
            if entrant.queued:
                self.queued[player], self._seen[player] = entrant, now()
            else:
                self.queued.pop(player, None)
                self._seen.pop(player, None)
        self.changed.notify()

    async def _group(self) -> None:
        changes, at = Changes(), now()
        lines: dict[Queue, list[QueueEntry]] = defaultdict(list)
        for entrant in self.queued.values():
            if entrant.status != "waiting" or entrant.queue is None:
                continue
            if at - self._seen[entrant.player] > self._absence:
                changes.add(entrant, LEFT, why="absent")
            else:
                lines[entrant.queue].append(entrant)
        for queue, line in lines.items():
            for group in groups(line, queue.game, rules_for(queue.game).seat_counts, at, self._patience):
                self._request_table(changes, queue, group, at)
        if changes.entries:
            await self.commit(changes)

    def _request_table(self, changes: Changes, queue: Queue, group: Sequence[QueueEntry], at: int) -> None:
        match, rules = new_match_id(engine_for(self._open_engines, queue.game)), rules_for(queue.game)
        terms = TableTerms(
            game=rules.id,
            seats=len(group),
            options=orjson.dumps(dict(rules.modes[queue.mode])),
            clock=clock_of(queue),
            reserved=[entrant.player for entrant in group],
            seating_ms=self._ready_check,
            rated=not queue.bots and all(entrant.has_account for entrant in group),
        )
        fact = Fact(at=at, public_at=at, table_requested=TableRequested(match=match, terms=terms))
        changes.entries.append(EventRecord(f"request {match}", 1, REQUESTED, b"", fact))
        for entrant in group:
            changes.add(entrant, GROUPED, match=match)
