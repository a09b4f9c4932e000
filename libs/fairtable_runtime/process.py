"""Runs one service as a process: its settings, logs, signals and exit status."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import uvloop
from eventsourcing.persistence import PersistenceError

from fairtable_runtime.gc_tuning import collect_fully, collect_in_steps
from fairtable_runtime.observability import logs, tracing
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.service import S, Service
from fairtable_runtime.site_time.clock import site_clock
from fairtable_runtime.stop_deadline import StopDeadline
from fairtable_runtime.storage.recorder import CommitOutcomeUnknown

log = logging.getLogger(__name__)


def run(wire: Callable[[Service[S]], Awaitable[None]], settings_class: type[S]) -> None:
    settings = settings_class.from_environment()
    logs.start(settings.name, settings.log_format, settings.log_level)
    if settings.trace_collector:
        tracing.start(settings.name)

    async def main() -> None:
        service = Service(settings)
        if settings.rebuild:
            await service.acquire_lease()
            site_clock.load(settings.data)
            await wire(service)
            print(f"{settings.name}: {await service.rebuild()}")
            return
        with _stopping_in_time(service):
            if not await service.acquire_lease():
                return
            await service.join_site_time()
            await wire(service)
            service.add_task(collect_in_steps)
            service.add_task(collect_fully)
            # The threads that sync and poll need the interpreter only briefly, and by default wait 5 ms for it.
            sys.setswitchinterval(0.001)
            await service.serve(supervise=_exit_on_failure)

    uvloop.run(_exit_on_failure(main))
    tracing.stop()


@contextmanager
def _stopping_in_time(service: Service[S]) -> Iterator[None]:
    loop, deadline = asyncio.get_running_loop(), StopDeadline(service.settings.seconds_to_stop)

    def stop(*_: object) -> None:
        if not deadline.started:
            deadline.start()
            loop.call_soon_threadsafe(service.stopping.set)

    # Not the loop's own handlers, which never run if a task hangs the loop.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    try:
        yield
    finally:
        deadline.start()


async def _exit_on_failure(work: Callable[[], Awaitable[None]]) -> None:
    """At once. A thread that waits on the database, or a task that misses its cancellation, could take for ever."""
    try:
        await work()
    except* (CommitOutcomeUnknown, PersistenceError, Retryable) as failures:
        log.error("stopping, to start again from what is on disk: %s", logs.in_words(failures.exceptions[0]))
        os._exit(os.EX_TEMPFAIL)
    except* Exception:
        log.exception("stopping on a fault")
        os._exit(os.EX_SOFTWARE)
