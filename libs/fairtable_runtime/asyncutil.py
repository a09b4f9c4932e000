"""Small tools for tasks that wait on time or on each other."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, Generic, Protocol, TypeVar

from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.site_time.clock import site_clock

T = TypeVar("T")

log = logging.getLogger(__name__)
_spawned: set[asyncio.Task[None]] = set()


class TimeSource(Protocol):
    def time_ns(self) -> int: ...

    def monotonic(self) -> float: ...


_clock: TimeSource = site_clock


def set_clock(clock: TimeSource) -> None:
    """Lets a test move time. The event loop's timers must follow the same clock."""
    global _clock
    _clock = clock


def now() -> int:
    """Site time, in milliseconds since 1970. It does not jump when the wall clock does."""
    return _clock.time_ns() // 1_000_000


def monotonic() -> float:
    """Seconds, for measuring a wait."""
    return _clock.monotonic()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task that nobody waits for. It is kept alive, and its failure is logged."""
    task = asyncio.create_task(work)
    _spawned.add(task)
    task.add_done_callback(_finish_spawned)
    return task


def detach(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """A task whose caller may leave. An `ApiError` that nobody is left to receive is not logged."""
    task = asyncio.create_task(work)
    task.add_done_callback(_finish_detached)
    return task


def _finish_detached(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, ApiError):
        log.error("a task failed", exc_info=error)


def _finish_spawned(task: asyncio.Task[None]) -> None:
    _spawned.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("a background task failed", exc_info=error)


class Notifier:
    """Wakes everyone who is waiting at the time. Check your condition, then wait, with no await between."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[bool], None] = {}

    def notify(self) -> None:
        if self._waiting:
            waiting, self._waiting = self._waiting, {}
            for waiter in waiting:
                _wake(waiter, True)

    async def wait(self, seconds: float | None = None) -> bool:
        """Whether it was notified in time."""
        loop = asyncio.get_running_loop()
        waiter: asyncio.Future[bool] = loop.create_future()
        self._waiting[waiter] = None
        timer = None if seconds is None else loop.call_later(seconds, _wake, waiter, False)
        try:
            return await waiter
        finally:
            self._waiting.pop(waiter, None)
            if timer:
                timer.cancel()


def _wake(waiter: asyncio.Future[bool], notified: bool) -> None:
    if not waiter.done():
        waiter.set_result(notified)


class BatchQueue(Generic[T]):
    """A bounded queue whose reader takes all that has gathered, which is what makes batches under load."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._items: list[T] = []
        self._added = Notifier()

    def __len__(self) -> int:
        return len(self._items)

    def put(self, item: T) -> bool:
        """Whether there was room."""
        if len(self._items) >= self._capacity:
            return False
        self._items.append(item)
        self._added.notify()
        return True

    def interrupt(self) -> None:
        self._added.notify()

    async def take(self, most: int, seconds: float | None = None) -> list[T]:
        """Empty only if nothing came in time, or before an `interrupt`."""
        if not self._items:
            await self._added.wait(seconds)
        taken, self._items = self._items[:most], self._items[most:]
        return taken
