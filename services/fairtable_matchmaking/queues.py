"""The queues. A group and the request for its table are one commit, so a crash leaves both or neither."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from fairtable_domain.match_ids import new_match_id
from fairtable_domain.shards import engine_for
from fairtable_matchmaking import lobby
from fairtable_matchmaking.grouping import WaitTimes, groups
from fairtable_matchmaking.queue_entry import GROUPED, JOINED, LEFT, REQUEUED, Queue, QueueEntryState
from fairtable_matchmaking.settings import MatchmakingSettings
from fairtable_proto.v1.common_pb2 import Clock, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, TableRequested
from fairtable_rules import rules_for
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.environment import milliseconds
from fairtable_runtime.rpc import ApiError, Retryable
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow, Tracking

QUEUED = "queued"
REQUESTED = "table_requested"
MAX_QUEUED = 20_000


def index(event: EventRecord) -> Iterator[IndexRow]:
    if event.topic == lobby.TABLE_CHANGED:
        yield from lobby.index(event)
    elif event.topic != REQUESTED:
        yield IndexRow(QUEUED, event.stream, b"" if event.topic in (JOINED, GROUPED, REQUEUED) else None)


def clock_of(queue: Queue) -> Clock:
    return Clock(initial_ms=queue.initial_ms, increment_ms=queue.increment_ms, per_move_ms=queue.per_move_ms)


class QueueChanges:
    """Events that are committed together, and the queue entries as they will then be."""

    def __init__(self) -> None:
        self.events: list[EventRecord] = []
        self.entries: dict[str, QueueEntryState] = {}

    def add(self, entry: QueueEntryState, topic: str, **data: Any) -> None:
        entry = self.entries[entry.player] = entry.after(topic, data)
        self.events.append(EventRecord(entry.player, entry.version, topic, orjson.dumps(data)))


class Queues:
    def __init__(self, store: EventStore, settings: MatchmakingSettings) -> None:
        self._store, self._open_engines = store, settings.open_engines
        self._waits = WaitTimes(
            gather=milliseconds(settings.gather_seconds), widen=milliseconds(settings.widen_seconds)
        )
        self._ready_check = milliseconds(settings.ready_check_seconds)
        self._absence = milliseconds(settings.queue_absence_seconds)
        self._seen: dict[str, int] = {}
        self._unconfirmed: set[str] = set()
        """Put back after a ready check, and not heard from since. They may have left that table's page."""
        self.queued: dict[str, QueueEntryState] = {}
        self.lock = asyncio.Lock()
        self.changed = Notifier()

    async def load(self) -> None:
        for player, _ in await self._store.scan(QUEUED):
            self.queued[player], self._seen[player] = await self.entry(player), now()

    async def entry(self, player: str) -> QueueEntryState:
        """Asking also shows that the player is still there."""
        if player in self.queued:
            self._seen[player] = now()
            self._unconfirmed.discard(player)
            return self.queued[player]
        entry = QueueEntryState(player)
        for event in await self._store.read(player):
            entry = entry.after(event.topic, orjson.loads(event.body))
        return entry

    def waiting_in(self, queue: Queue | None) -> int:
        return sum(entry.status == "waiting" and entry.queue == queue for entry in self.queued.values())

    async def join(self, player: str, queue: Queue, rating: int, has_account: bool) -> None:
        async with self.lock:
            entry, changes = await self.entry(player), QueueChanges()
            again = entry.queued and entry.queue == queue
            if again and (entry.status == "matched" or entry.has_account == has_account):
                return
            if len(self.queued) >= MAX_QUEUED:
                raise ApiError("full", "the queues are full; try again later")
            since = entry.since if again else now()
            changes.add(entry, JOINED, queue=queue._asdict(), at=since, rating=rating, has_account=has_account)
            await self.commit(changes)
            await self._group()

    async def leave(self, player: str) -> None:
        async with self.lock:
            if entry := self.queued.get(player):
                changes = QueueChanges()
                changes.add(entry, LEFT, why="asked")
                await self.commit(changes)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            # A failed commit is logged by the store, and the next pass tries again.
            with contextlib.suppress(Retryable):
                async with self.lock:
                    await self._group()

    async def commit(self, changes: QueueChanges, position: Tracking | None = None) -> None:
        """Hold the lock."""
        await self._store.commit(changes.events, position)
        for player, entry in changes.entries.items():
            self._unconfirmed.discard(player)
            if entry.queued:
                self.queued[player], self._seen[player] = entry, now()
            else:
                self.queued.pop(player, None)
                self._seen.pop(player, None)
        self._unconfirmed.update(e.stream for e in changes.events if e.topic == REQUEUED and e.stream in self.queued)
        self.changed.notify()

    async def _group(self) -> None:
        changes, at = QueueChanges(), now()
        by_queue: dict[Queue, list[QueueEntryState]] = defaultdict(list)
        for entry in self.queued.values():
            if entry.status != "waiting" or entry.queue is None:
                continue
            if at - self._seen[entry.player] > self._absence:
                changes.add(entry, LEFT, why="absent")
            elif entry.player not in self._unconfirmed:
                by_queue[entry.queue].append(entry)
        for queue, remaining in by_queue.items():
            for group in groups(remaining, queue.game, rules_for(queue.game).seat_counts, at, self._waits):
                self._request_table(changes, queue, group, at)
        if changes.events:
            await self.commit(changes)

    def _request_table(self, changes: QueueChanges, queue: Queue, group: Sequence[QueueEntryState], at: int) -> None:
        match, rules = new_match_id(engine_for(self._open_engines, queue.game)), rules_for(queue.game)
        terms = TableTerms(
            game=rules.id,
            seats=len(group),
            options=orjson.dumps(dict(rules.modes[queue.mode])),
            clock=clock_of(queue),
            reserved=[entry.player for entry in group],
            seating_ms=self._ready_check,
            rated=not queue.bots and all(entry.has_account for entry in group),
        )
        fact = Fact(at=at, public_at=at, table_requested=TableRequested(match=match, terms=terms))
        changes.events.append(EventRecord(f"request {match}", 1, REQUESTED, b"", fact))
        for entry in group:
            changes.add(entry, GROUPED, match=match)
