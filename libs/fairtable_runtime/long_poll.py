"""Holds a request until its answer differs from the one that the caller has."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from fairtable_runtime.asyncutil import monotonic

HELD_DEADLINE = 300
"""For a call that is answered when something changes. Pings notice a peer that has gone, so it can be long."""
ANSWER_SECONDS = 3


def seconds_to_hold(context: Any) -> float:
    """As long as the caller's deadline allows."""
    return max(0.0, min(float(context.time_remaining() or HELD_DEADLINE), HELD_DEADLINE) - ANSWER_SECONDS)


class Tagged(Protocol):
    tag: str


Answer = TypeVar("Answer", bound=Tagged)


async def long_poll(
    read: Callable[[], Awaitable[Answer]], next_change: Callable[[], asyncio.Event], unless: str, seconds: float
) -> Answer:
    """The first answer whose tag is not `unless`, or the same one once the time is up."""
    until = monotonic() + seconds
    while True:
        # Taken before reading, so that a change made meanwhile is not missed.
        change = next_change()
        if (answer := await read()).tag == unless and monotonic() < until:
            with suppress(TimeoutError):
                async with asyncio.timeout(until - monotonic()):
                    await change.wait()
                continue
        return answer
