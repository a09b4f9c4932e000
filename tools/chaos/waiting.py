"""Every wait has an end, long enough for a busy machine."""

import asyncio
import time
from collections.abc import Callable, Coroutine

TIMEOUT_SECONDS = 180


class PromiseBroken(Exception):
    """The platform did not do what it promises."""


async def together(*work: Coroutine[None, None, object]) -> None:
    """Unlike `gather`, it leaves nothing running when one fails."""
    async with asyncio.TaskGroup() as group:
        for one in work:
            group.create_task(one)


def first_of(failure: BaseException) -> BaseException:
    return first_of(failure.exceptions[0]) if isinstance(failure, BaseExceptionGroup) else failure


async def until(condition: Callable[[], object], what: str, seconds: float = TIMEOUT_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise PromiseBroken(f"waited {seconds} s for {what}")
        await asyncio.sleep(0.1)
