"""Follows an RPC that holds its answer for as long as it would repeat the `tag` given as `unless`."""

import asyncio
from collections.abc import Callable
from typing import Any

from grpc import aio

from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import DEADLINE, call
from fairtable_runtime.rpc.client import Request, Response

WAIT, RETRY = 25, 1


async def follow_changes(
    method: "aio.UnaryUnaryMultiCallable[Request, Response]",
    request: Request,
    show: Callable[[Response], None],
    failed: Callable[[], None],
) -> None:
    """Shows the present answer and each later one, and sits out any outage. It ends only when cancelled."""
    asked: Any = request
    asked.wait_ms = WAIT * 1000
    while True:
        with attempt(f"follow {type(request).__name__}"):
            while True:
                answer: Any = await call(method, request, WAIT + DEADLINE, wait_for_ready=False)
                if answer.tag != asked.unless:
                    asked.unless = answer.tag
                    show(answer)
        failed()
        await asyncio.sleep(RETRY)
