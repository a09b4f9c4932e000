"""Every wait has an end, long enough for a busy machine."""

import asyncio
import time
from collections.abc import Callable

TIMEOUT_SECONDS = 180


class PromiseBroken(Exception):
    """The platform did not do what it promises."""


async def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise PromiseBroken(f"waited {TIMEOUT_SECONDS} s for {what}")
        await asyncio.sleep(0.1)
