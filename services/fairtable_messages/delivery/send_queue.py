"""A durable, bounded queue of things to send to servers that may refuse, fail or hang.

A job is sent at least once: one that was under way in a crash is sent again.
"""

import asyncio
import heapq
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from eventsourcing.persistence import Tracking
from pydantic import BaseModel

from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.observability import metrics
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

MOST_WAITING = 50_000
MOST_FOR_A_TARGET = 200

log = logging.getLogger(__name__)


class Job(BaseModel):
    id: str
    """Unique for its target. A job whose id is waiting already is passed over."""
    player: str
    """Whose it is, for when their account is closed."""
    target: str
    """Who receives it. A target is sent one thing at a time, so one that hangs takes up one place."""
    server: str = ""
    """What carries it. Each has its own places, so one that hangs does not hold up the others."""
    body: str = ""
    due: int
    expires: int
    gathered: bool = False
    """When it falls due, it takes along its target's other gathered jobs."""
    failures: int = 0


@dataclass(frozen=True)
class Limits:
    at_once: int
    """For each server."""
    attempt_seconds: float
    retry_seconds: Sequence[int]
    """The wait after each failure. The failure after those is the last."""


class TryLater(Exception):
    """`why` is logged, so it names no address."""

    def __init__(self, why: str, seconds: int = 0) -> None:
        super().__init__(why)
        self.seconds = seconds
        """How long the server asked to be left alone."""


class Undeliverable(Exception):
    """Trying again would not help. Its text is logged, so it names no address."""


class NotWanted(Exception):
    """There is no longer a reason to send it."""


Send = Callable[[Sequence[Job]], Awaitable[None]]
"""Makes one attempt at one job, or at one target's gathered jobs. It may raise any of the three above."""


@dataclass
class _Target:
    jobs: dict[str, Job] = field(default_factory=dict)
    held_until: int = 0
    timer: int | None = None
    """Its other timers are out of date."""
    busy: bool = False

    @property
    def due(self) -> int:
        return max(self.held_until, min(job.due for job in self.jobs.values()))

    def next_jobs(self) -> list[Job]:
        first = min(self.jobs.values(), key=lambda job: job.due)
        return [job for job in self.jobs.values() if job.gathered] if first.gathered else [first]


class SendQueue:
    """Wire it with `service.on_startup(queue.load)` and `service.add_task(queue.run)`."""

    def __init__(self, name: str, store: EventStore, send: Send, limits: Limits) -> None:
        self._name, self._store, self._send, self._limits = name, store, send, limits
        self._table = f"{ERASABLE}queue {name}"
        self._targets: dict[str, _Target] = {}
        self._count = 0
        self._timers: list[tuple[int, str]] = []
        self._changed = Notifier()
        self._places: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(limits.at_once))
        metrics.SENDS_WAITING.labels(name).set_function(self.__len__)

    def __len__(self) -> int:
        return self._count

    async def load(self) -> None:
        self._hold(Job.model_validate_json(value) for _, value in await self._store.scan(self._table))

    async def add(self, jobs: Iterable[Job], position: Tracking | None = None) -> int:
        """Returns once they are on disk, with the position. Gives the number for which there was no room."""
        offered: defaultdict[str, dict[str, Job]] = defaultdict(dict)
        for job in jobs:
            if job.id not in self._jobs_for(job.target):
                offered[job.target][job.id] = job
        taken: list[Job] = []
        for target, new in offered.items():
            room = min(MOST_FOR_A_TARGET - len(self._jobs_for(target)), MOST_WAITING - self._count - len(taken))
            taken += islice(new.values(), max(room, 0))
        if taken or position:
            await self._store.commit([], position, erasable=[self._row(job, keep=True) for job in taken])
        self._hold(taken)
        refused = sum(map(len, offered.values())) - len(taken)
        metrics.SENDS.labels(self._name, "no_room").inc(refused)
        return refused

    async def erase(self, player: str) -> None:
        jobs = [job for target in self._targets.values() for job in target.jobs.values() if job.player == player]
        self._release(jobs)
        await self._store.commit([], erasable=[self._row(job, keep=False) for job in jobs])

    async def run(self) -> None:
        async with asyncio.TaskGroup() as senders:
            while True:
                while self._timers and self._timers[0][0] <= now():
                    due, name = heapq.heappop(self._timers)
                    if (target := self._targets.get(name)) and target.timer == due:
                        target.timer, target.busy = None, True
                        senders.create_task(self._serve(name, target))
                await self._changed.wait((self._timers[0][0] - now()) / 1000 if self._timers else None)

    async def _serve(self, name: str, target: _Target) -> None:
        while target.jobs and target.due <= now():
            async with self._places[target.next_jobs()[0].server]:
                jobs = target.next_jobs() if target.jobs else []
                retries = await self._attempt(target, [job for job in jobs if now() < job.expires])
            # Those that were erased meanwhile must not come back.
            retries = [job for job in retries if job.id in target.jobs]
            self._release(jobs)
            self._hold(retries)
            # If this is lost, the worst that follows is a second copy after a restart.
            with suppress(Retryable):
                rows = [self._row(job, keep=False) for job in jobs] + [self._row(job, keep=True) for job in retries]
                await self._store.commit([], erasable=rows)
        target.busy = False
        if target.jobs:
            self._set_timer(name, target)
        else:
            del self._targets[name]

    async def _attempt(self, target: _Target, jobs: list[Job]) -> list[Job]:
        """Gives the jobs that are to be tried again."""
        outcome, retries = "sent", []
        try:
            if not jobs:
                raise NotWanted
            async with asyncio.timeout(self._limits.attempt_seconds):
                await self._send(jobs)
        except NotWanted:
            outcome = "stale"
        except (TryLater, TimeoutError, Retryable) as error:
            asked = error.seconds if isinstance(error, TryLater) else 0
            retries = self._retries(jobs, asked)
            target.held_until = now() + asked * 1000 if retries else 0
            outcome = "retried" if retries else self._give_up(str(error) or "no answer in time")
        except Undeliverable as error:
            outcome = self._give_up(str(error))
        except Exception as error:
            # One job must not stop the rest. A library's error may quote an address, so only its kind is logged.
            outcome = self._give_up(f"an unexpected {type(error).__name__}")
        metrics.SENDS.labels(self._name, outcome).inc()
        return retries

    def _retries(self, jobs: list[Job], at_least_seconds: int) -> list[Job]:
        waits, failures = self._limits.retry_seconds, min(job.failures for job in jobs)
        if failures >= len(waits):
            return []
        due = now() + max(waits[failures], at_least_seconds) * 1000
        kept = (job for job in jobs if job.failures < len(waits) and due < job.expires)
        return [job.model_copy(update={"due": due, "failures": job.failures + 1}) for job in kept]

    def _give_up(self, why: str) -> str:
        log.warning("gave up sending by %s: %s", self._name, why)
        return "failed"

    def _jobs_for(self, target: str) -> dict[str, Job]:
        return self._targets[target].jobs if target in self._targets else {}

    def _hold(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            target = self._targets.setdefault(job.target, _Target())
            self._count += job.id not in target.jobs
            target.jobs[job.id] = job
            self._set_timer(job.target, target)

    def _release(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            self._count -= self._jobs_for(job.target).pop(job.id, None) is not None

    def _set_timer(self, name: str, target: _Target) -> None:
        if not target.busy and target.timer != (due := target.due):
            target.timer = due
            heapq.heappush(self._timers, (due, name))
            self._changed.notify()

    def _row(self, job: Job, keep: bool) -> IndexRow:
        return IndexRow(self._table, f"{job.target} {job.id}", job.model_dump_json().encode() if keep else None)
