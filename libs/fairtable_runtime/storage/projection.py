"""Keeps derived data up to date in the background, and at once for a reader."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fairtable_runtime.asyncutil import BatchQueue, now
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage.event_store import EventStore

BUSY_SECONDS, RESTING_SECONDS = 1, 15

Step = Callable[[int], Awaitable[bool]]
"""Makes one commit of what is public at that time, and says whether there was anything to do."""


class Projection:
    def __init__(self, store: EventStore, *steps: Step) -> None:
        self._store, self._steps = store, steps
        self._readers: BatchQueue[asyncio.Event] = BatchQueue(10_000)

    async def catch_up(self) -> None:
        """Lets a reader see all that has been received and is public. The caller sets the deadline."""
        if self._readers.put(done := asyncio.Event()):
            await done.wait()

    async def run(self) -> None:
        end = -1
        while True:
            grew, end = end != self._store.end, self._store.end
            readers = await self._readers.take(10_000, BUSY_SECONDS if grew else RESTING_SECONDS)
            for step in self._steps:
                # The store logs a failure and the next pass tries again. Meanwhile it holds up no other step.
                with suppress(Retryable):
                    while await step(now()):
                        pass
            for reader in readers:
                reader.set()
