"""Every wait has an end, long enough for a busy machine."""

import asyncio
import time
from collections.abc import Callable

PATIENCE = 180


class Broken(Exception):
    """The platform did not do what it promises."""


async def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise Broken(f"waited {PATIENCE} s for {what}")
        await asyncio.sleep(0.1)
