"""Runs one service as a process: its settings, logs, signals and exit status."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable

import uvloop
from eventsourcing.persistence import PersistenceError

from fairtable_runtime.gc_tuning import collect_in_steps
from fairtable_runtime.observability import logs, tracing
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.service import S, Service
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
            await wire(service)
            print(f"{settings.name}: {await service.rebuild()}")
            return
        for stop in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, service.stopping.set)
        if not await service.acquire_lease():
            return
        await wire(service)
        service.add_task(collect_in_steps)
        # The threads that sync and poll need the interpreter only briefly, and by default wait 5 ms for it.
        sys.setswitchinterval(0.001)
        await service.serve(supervise=_exit_on_failure)

    uvloop.run(_exit_on_failure(main))


async def _exit_on_failure(work: Callable[[], Awaitable[None]]) -> None:
    """At once. A thread that waits on the database, or a task that misses its cancellation, could take for ever."""
    try:
        await work()
    except* (CommitOutcomeUnknown, PersistenceError, Retryable) as failures:
        log.error("stopping, to start again from what is on disk: %s", failures.exceptions[0])
        os._exit(os.EX_TEMPFAIL)
    except* Exception:
        log.exception("stopping on a fault")
        os._exit(os.EX_SOFTWARE)
