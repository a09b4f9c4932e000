"""Work that would hold up the event loop: a few threads, and a short queue before them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from fairtable_runtime.rpc.errors import ApiError

P = ParamSpec("P")
T = TypeVar("T")


class BoundedExecutor:
    def __init__(self, what: str, threads: int, queue: int) -> None:
        self._what, self._room = what, threads + queue
        self._threads = ThreadPoolExecutor(threads, what)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._room:
            raise ApiError("full", f"too many {self._what} are being checked; try again in a moment")
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._threads.submit(work, *args, **kwargs))
        finally:
            self._room += 1
