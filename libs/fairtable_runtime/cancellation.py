"""Ends tasks for certain. One `cancel()` is not enough, because it can be lost.

On Python 3.11 `wait_for` returns a result that arrives with the cancellation, and nats-py calls it for every request.
nats-py also catches `CancelledError` itself, and so does gRPC. A `TaskGroup` cancels its tasks only once, and raises a
task's failure in place of its own cancellation.
"""

import asyncio
from collections.abc import Collection, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

CANCEL_AGAIN_SECONDS = 0.1


@contextmanager
def keeping_cancellation() -> Iterator[None]:
    """Around a library's call: raises a cancellation that it swallowed, or replaced with an error."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError


async def cancel_and_wait(tasks: Collection[asyncio.Task[Any]]) -> None:
    """If the caller is cancelled meanwhile, that is raised once the tasks have ended."""
    cancelled = None
    while running := [task for task in tasks if task.cancel()]:
        try:
            await asyncio.wait(running, timeout=CANCEL_AGAIN_SECONDS)
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled


async def run_together(*works: Coroutine[Any, Any, object]) -> None:
    """Until all have ended or one fails. Whatever they do, the caller's cancellation ends them and is raised."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
    finally:
        for task in tasks:
            # Only the first failure matters, and asyncio would log the others.
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        await cancel_and_wait(tasks)
    for task in done:
        if not task.cancelled():
            task.result()
