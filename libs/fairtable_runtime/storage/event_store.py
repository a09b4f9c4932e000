"""A service's event log. While one commit is being synced the next is gathered, so a sync serves many."""

import asyncio
import logging
import os
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple, ParamSpec, TypeVar

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent, Tracking

from fairtable_proto.v1.facts_pb2 import Fact, FactBatch
from fairtable_runtime.asyncutil import BatchQueue, Notifier, now
from fairtable_runtime.observability import metrics, tracing
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.site_time.marks import TimeMarks
from fairtable_runtime.storage.entries import packed, unpacked
from fairtable_runtime.storage.health import FRESH_SECONDS, StoreHealth, without_content
from fairtable_runtime.storage.recorder import IndexRow, Recorder

P = ParamSpec("P")
T = TypeVar("T")

PAGE_EVENTS = 500
PAGE_BYTES = 512 * 1024  # Half of what NATS takes in one message.
DEAD_LETTER = "set_aside"
"""The topic of a fact that a consumer could not handle. It is never indexed."""
READ_SECONDS, CHECK_SECONDS = 20, 0.5
TRIAL_BYTES = 16 * 1024
LAST_KEY = "\U0010ffff"

log = logging.getLogger(__name__)


class EventRecord(NamedTuple):
    """An event: number `version` of its stream. The store refuses a second with the same two."""

    stream: str
    version: int
    topic: str
    body: bytes
    fact: Fact | None = None


Indexer = Callable[[EventRecord], Iterable[IndexRow]]
"""Index rows follow from each record alone, so running this over the log rebuilds them."""


class _Commit(NamedTuple):
    events: list[StoredEvent]
    facts: list[Fact | None]
    rows: list[IndexRow]
    position: Tracking | None
    done: asyncio.Future[None]
    erasable: bool = False


class EventStore:
    def __init__(
        self, recorder: Recorder, index: Indexer = lambda _: (), indexed: bool = True, compressed: bool = False
    ) -> None:
        """Unless `indexed`, the indexes are not to be trusted, and read as empty until they are made again."""
        self._indexed, self._compressed = indexed, compressed
        self._recorder = recorder
        self._index: Indexer = lambda record: () if record.topic == DEAD_LETTER else index(record)
        self._waiting: BatchQueue[_Commit] = BatchQueue(50_000)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(2, "store-reader")
        self.end = self._recorder.max_notification_id() or 0
        self.time_marks = TimeMarks(recorder.max_tracking_id)
        self.appended = Notifier()
        self._tail: deque[Fact | None] = deque(maxlen=PAGE_EVENTS)
        """The facts of the last events written, which spare a consumer that keeps up a read of the disk."""
        self.health = StoreHealth()
        self._trial: asyncio.Future[None] | None = None
        self.along_with_erasable: Callable[[Sequence[IndexRow]], Sequence[IndexRow]] = lambda _: ()
        """Sees a commit's erasable rows, and gives more rows for the same commit."""
        self.erasable_writes, self.erasable_written = 0, Notifier()

    @property
    def failing(self) -> bool:
        """Whether the last commit failed through the database's fault, or this one is taking too long."""
        return self.health.failing

    async def check(self) -> None:
        """Brings `health` up to date, with a trial write if nothing has been written lately."""
        if self.health.is_stale:
            self._start_trial()
        if self._trial:
            await asyncio.wait([self._trial], timeout=CHECK_SECONDS)

    def _start_trial(self) -> None:
        if not self._trial or self._trial.done():
            # The row is taken away again, so nothing changes, but the write needs as much room as a move.
            rows = [IndexRow("trial", "", os.urandom(TRIAL_BYTES)), IndexRow("trial", "", None)]
            trial = asyncio.get_running_loop().create_future()
            # `health` is told of a failure, so nobody need take it from here.
            trial.add_done_callback(asyncio.Future.exception)
            self._trial = trial if self._waiting.put(_Commit([], [], rows, None, trial)) else None

    async def commit(
        self, records: Sequence[EventRecord], position: Tracking | None = None, erasable: Sequence[IndexRow] = ()
    ) -> None:
        """Returns once the records, their index rows, the position and the `ERASABLE` rows are on disk, all or none."""
        facts = [record.fact for record in records]
        if trace := tracing.current():
            for fact in filter(None, facts):
                fact.trace = trace
        events = [StoredEvent(e.stream, e.version, e.topic, packed(e.body, e.fact, self._compressed)) for e in records]
        rows = [row for record in records for row in self._index(record)]
        if erasable:
            rows += [*erasable, *self.along_with_erasable(erasable)]
        done = asyncio.get_running_loop().create_future()
        if not self._waiting.put(_Commit(events, facts, rows, position, done, bool(erasable))):
            raise unavailable("the store")
        await done

    async def run(self) -> None:
        """It ends with `CommitOutcomeUnknown` if memory and disk may differ; only a fresh start can tell."""
        while True:
            # Clocks wait while the store fails, so its recovery must be noticed even if nobody writes.
            if commits := await self._waiting.take(1000, FRESH_SECONDS if self.failing else None):
                with self.health.writing():
                    await self._write(commits)
            else:
                self._start_trial()

    def close(self) -> None:
        """Once `run` has ended. It waits for a read or a write that is under way."""
        self._writer.shutdown()
        self._readers.shutdown()
        self._recorder.close()

    async def _write(self, commits: list[_Commit]) -> None:
        failure: ApiError | None = None
        events = [event for commit in commits for event in commit.events]
        facts = [fact for commit in commits for fact in commit.facts]
        marks = self.time_marks.due(now(), max((fact.public_at for fact in facts if fact), default=0))
        try:
            end = await asyncio.get_running_loop().run_in_executor(
                self._writer,
                self._recorder.write,
                events,
                [row for commit in commits for row in commit.rows],
                [commit.position for commit in commits if commit.position] + marks,
            )
        except PersistenceError as error:
            if isinstance(error, IntegrityError) and len(commits) > 1:
                # One writer's conflict must not fail those it happened to share a sync with.
                for commit in commits:
                    await self._write([commit])
                return
            failure = unavailable("the store")
            if isinstance(error, IntegrityError):
                log.error("a commit failed: %s", without_content(error))
            else:
                self.health.failed(error)
        else:
            self.health.succeeded()
            self.time_marks.written(marks)
            if any(commit.erasable for commit in commits):
                self.erasable_writes += 1
                self.erasable_written.notify()
            if end:
                if end != self.end + len(events):
                    self._tail.clear()
                self._tail += facts
                self.end = end
                for topic, count in Counter(event.topic for event in events).items():
                    metrics.EVENTS.labels(topic).inc(count)
                self.appended.notify()
        for commit in commits:
            if commit.done.cancelled():
                continue
            if failure:
                commit.done.set_exception(failure)
            else:
                commit.done.set_result(None)

    async def read(
        self, stream: str, *, after: int = 0, upto: int | None = None, limit: int | None = None, desc: bool = False
    ) -> list[EventRecord]:
        if "\0" in stream:
            return []
        events = await self._query(self._recorder.select_events, stream, gt=after, lte=upto, limit=limit, desc=desc)
        return [EventRecord(stream, e.originator_version, e.topic, unpacked(e.state).body) for e in events]

    async def read_facts(self, stream: str) -> list[Fact]:
        """What was published with that stream's events."""
        if "\0" in stream:
            return []
        events = await self._query(self._recorder.select_events, stream, gt=None, lte=None, limit=None, desc=False)
        return [stored.fact for event in events if (stored := unpacked(event.state)).HasField("fact")]

    async def page_after(self, position: int) -> dict[int, EventRecord]:
        """The next events of all streams, by their place in the log."""
        events = await self._query(self._recorder.select_notifications, position + 1, PAGE_EVENTS)
        return {
            e.id: EventRecord(str(e.originator_id), e.originator_version, e.topic, unpacked(e.state).body)
            for e in events
        }

    async def get(self, index_name: str, key: str) -> bytes | None:
        rows = await self.scan(index_name, key, key, limit=1)
        return rows[0][1] if rows else None

    async def get_many(self, index_name: str, keys: Sequence[str]) -> dict[str, bytes]:
        """Those of the rows that are there, in one read."""
        return await self._query(self._recorder.get_many, index_name, keys) if self._indexed else {}

    async def scan(
        self, index_name: str, low: str = "", high: str = LAST_KEY, *, limit: int = -1, desc: bool = False
    ) -> list[tuple[str, bytes]]:
        """The rows whose keys run from `low` to `high`, both included."""
        # PostgreSQL cannot hold a NUL, so no key has one.
        if not self._indexed or "\0" in low + high:
            return []
        return await self._query(self._recorder.scan, index_name, low, high, limit, desc)

    async def reindex(self, topics: Collection[str] = (), positions: Collection[str] = ()) -> int:
        """Rebuilds the indexes, all or none, from the events of all other topics. Only before the store runs."""

        def index(e: StoredEvent) -> Iterable[IndexRow]:
            stored = unpacked(e.state)
            fact = stored.fact if stored.HasField("fact") else None
            return self._index(EventRecord(str(e.originator_id), e.originator_version, e.topic, stored.body, fact))

        count = await asyncio.to_thread(self._recorder.reindex, index, topics, positions)
        self.end, self._indexed = self._recorder.max_notification_id() or 0, True
        return count

    async def rewrite_erasable(self) -> bool:
        return await asyncio.wrap_future(self._writer.submit(self._recorder.rewrite_erasable))

    async def empty_journal(self) -> bool:
        return await asyncio.wrap_future(self._writer.submit(self._recorder.empty_journal))

    async def position(self, name: str) -> int:
        return await self._query(self._recorder.max_tracking_id, name) or 0

    async def facts(self, producer: str, after: int) -> FactBatch:
        batch, size = FactBatch(producer=producer, after=after, upto=after), 0
        for position, fact in await self._facts_after(after):
            batch.upto = position
            if fact:
                batch.facts.append(fact)
                batch.facts[-1].position = position
                if (size := size + fact.ByteSize()) > PAGE_BYTES:
                    break
        return batch

    async def _facts_after(self, after: int) -> Iterable[tuple[int, Fact | None]]:
        if (behind := self.end - after) <= len(self._tail):
            return enumerate(islice(self._tail, len(self._tail) - behind, None), after + 1)
        events = await self._query(self._recorder.select_notifications, after + 1, PAGE_EVENTS)
        return ((e.id, stored.fact if (stored := unpacked(e.state)).HasField("fact") else None) for e in events)

    async def _query(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with asyncio.timeout(READ_SECONDS):
                return await asyncio.wrap_future(self._readers.submit(query, *args, **kwargs))
        except (PersistenceError, TimeoutError) as error:
            log.error("a read failed: %s", without_content(error))
            raise unavailable("the store") from None
