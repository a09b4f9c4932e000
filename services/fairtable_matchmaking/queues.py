"""The queues. A group and the request for its table are one commit, so a crash leaves both or neither."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from fairtable_domain.match_ids import new_match_id
from fairtable_domain.shards import engine_for
from fairtable_domain.shares import no_room
from fairtable_matchmaking import lobby
from fairtable_matchmaking.grouping import WaitTimes, groups
from fairtable_matchmaking.queue_entry import GROUPED, HELD_BACK, JOINED, LEFT, MISSED, REQUEUED, Queue, QueueEntryState
from fairtable_matchmaking.settings import MatchmakingSettings
from fairtable_proto.v1.common_pb2 import Clock, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, SeatGivenUp, TableRequested
from fairtable_rules import is_installed, rules_for
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.environment import milliseconds
from fairtable_runtime.outages import SITE, Outage, OutageWatch
from fairtable_runtime.rpc import Retryable
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow, Tracking

QUEUED = "queued"
REQUESTED = "table_requested"
GIVEN_UP = "seat_given_up"
MAX_QUEUED, KEPT_FOR_ACCOUNTS = 20_000, 5000
RETURN_MS = 5000
"""How long the others who were let down wait for one of them to ask again."""
LATE_MS = 3000
"""Whatever the host does later than this, it has been in trouble."""


def index(event: EventRecord) -> Iterator[IndexRow]:
    if event.topic == lobby.TABLE_CHANGED:
        yield from lobby.index(event)
    elif event.topic not in (REQUESTED, GIVEN_UP, HELD_BACK):
        yield IndexRow(QUEUED, event.stream, b"" if event.topic in (JOINED, GROUPED, REQUEUED) else None)


def clock_of(queue: Queue) -> Clock:
    return Clock(initial_ms=queue.initial_ms, increment_ms=queue.increment_ms, per_move_ms=queue.per_move_ms)


class QueueChanges:
    """Events that are committed together, and the queue entries as they will then be."""

    def __init__(self) -> None:
        self.events: list[EventRecord] = []
        self.entries: dict[str, QueueEntryState] = {}

    def add(self, entry: QueueEntryState, topic: str, **data: Any) -> QueueEntryState:
        entry = self.entries[entry.player] = entry.after(topic, data)
        self.events.append(EventRecord(entry.player, entry.version, topic, orjson.dumps(data)))
        return entry


class Queues:
    def __init__(
        self, store: EventStore, settings: MatchmakingSettings, tables: lobby.Lobby, outages: OutageWatch
    ) -> None:
        self._store, self._open_engines, self._tables = store, settings.open_engines, tables
        self._troubled_at = self._last_pass = now()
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
        self._outages = outages
        outages.on_end(self._excuse_silence)

    def _excuse_silence(self, part: str, outage: Outage) -> None:
        if part in (SITE, "accounts"):
            self._seen = {player: min(outage.end, at + outage.end - outage.start) for player, at in self._seen.items()}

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
        at = now()
        return sum(e.status == "waiting" and e.queue == queue and e.hold.until <= at for e in self.queued.values())

    def note_trouble(self) -> None:
        """Nobody is held back for a ready check that is under way."""
        self._troubled_at = now()

    def _untroubled_since(self, at: int) -> bool:
        return self._troubled_at < at and now() - self._last_pass <= LATE_MS

    def miss(self, changes: QueueChanges, entry: QueueEntryState, closed_at: int) -> None:
        # An engine gives an outage's time back, so a check that has run late was touched by one.
        on_time = closed_at - entry.matched_at <= self._ready_check + LATE_MS
        if on_time and self._untroubled_since(entry.matched_at):
            entry = changes.add(entry, HELD_BACK, **entry.hold.after_miss(closed_at, "missed")._asdict())
        changes.add(entry, MISSED, match=entry.match)

    def _give_up_seat(self, changes: QueueChanges, entry: QueueEntryState) -> QueueEntryState:
        """Closes the table at once, so that the others need not wait. A seat that has been taken is kept."""
        if entry.status != "matched" or self._tables.has_sat(entry.player, entry.match):
            return entry
        at = now()
        fact = Fact(at=at, public_at=at, seat_given_up=SeatGivenUp(match=entry.match, player=entry.player))
        changes.events.append(EventRecord(f"given up {entry.match} {entry.player}", 1, GIVEN_UP, b"", fact))
        if not self._untroubled_since(entry.matched_at):
            return entry
        return changes.add(entry, HELD_BACK, **entry.hold.after_miss(at, "left")._asdict())

    async def join(self, player: str, queue: Queue, rating: int, has_account: bool) -> None:
        async with self.lock:
            entry, changes = await self.entry(player), QueueChanges()
            again = entry.queued and entry.queue == queue
            if again and (entry.status == "matched" or entry.has_account == has_account):
                return
            if not entry.queued and len(self.queued) >= MAX_QUEUED - (0 if has_account else KEPT_FOR_ACCOUNTS):
                raise no_room("place in a queue", has_account)
            since, entry = entry.since if again else now(), self._give_up_seat(changes, entry)
            changes.add(entry, JOINED, queue=queue._asdict(), at=since, rating=rating, has_account=has_account)
            await self.commit(changes)
            await self._group()

    async def leave(self, player: str) -> None:
        async with self.lock:
            if entry := self.queued.get(player):
                changes = QueueChanges()
                changes.add(self._give_up_seat(changes, entry), LEFT, why="asked")
                await self.commit(changes)

    async def run(self) -> None:
        while True:
            while not self.queued:
                await self.changed.wait()
                self._last_pass = now()
            await asyncio.sleep(0.25)
            if now() - self._last_pass > LATE_MS:
                self.note_trouble()
            self._last_pass = now()
            # A failed commit is logged by the store, and the next pass tries again.
            with contextlib.suppress(Retryable):
                async with self.lock:
                    await self._group()

    async def commit(self, changes: QueueChanges, position: Tracking | None = None) -> None:
        """Hold the lock."""
        try:
            await self._store.commit(changes.events, position)
        except Retryable:
            self.note_trouble()
            raise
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
        players_can_ask = self._outages.since({"accounts"}) is None
        by_queue: dict[Queue, list[QueueEntryState]] = defaultdict(list)
        expected: dict[Queue, list[QueueEntryState]] = defaultdict(list)
        for entry in self.queued.values():
            if entry.queue is None:
                continue
            if entry.status == "matched":
                if entry.let_down_at or self._tables.has_sat(entry.player, entry.match):
                    expected[entry.queue].append(entry)
            elif (silent := at - self._seen[entry.player]) > self._absence and players_can_ask:
                changes.add(entry, LEFT, why="absent")
            elif entry.player in self._unconfirmed:
                if silent <= RETURN_MS:
                    expected[entry.queue].append(entry)
            elif entry.hold.until <= at:
                by_queue[entry.queue].append(entry)
        for queue, remaining in by_queue.items():
            if not is_installed(queue.game) or queue.mode not in rules_for(queue.game).modes:
                for entry in remaining:
                    changes.add(entry, LEFT, why="game_not_installed")
                continue
            # Whoever queues wants an opponent, if the game has room for one.
            sizes = [size for size in rules_for(queue.game).seat_counts if size > 1] or [1]
            for group in groups(remaining, queue.game, sizes, at, self._waits, expected[queue]):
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
            rated=len(group) > 1 and not queue.bots and all(entry.has_account for entry in group),
        )
        fact = Fact(at=at, public_at=at, table_requested=TableRequested(match=match, terms=terms))
        changes.events.append(EventRecord(f"request {match}", 1, REQUESTED, b"", fact))
        for entry in group:
            changes.add(entry, GROUPED, match=match, at=at)
