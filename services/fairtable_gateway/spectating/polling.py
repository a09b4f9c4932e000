"""Tasks that keep calling a service for as long as someone watches."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from grpc import aio

from fairtable_runtime.asyncutil import spawn


def poll_while_watched(work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
    async def keep() -> None:
        # A gateway that is stopping closes its channels under them.
        with suppress(aio.UsageError):
            await work()

    return spawn(keep())
