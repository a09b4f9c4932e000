"""The services whose facts fill the inboxes, and catching up with them."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from grpc import aio

from fairtable_proto.v1.facts_pb2 import CatchUpRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError, call

OPENING_MS = 3000
"""For this long after a tournament asks for tables, the engines may not have heard."""
ENGINE_SECONDS = 1


class Producers:
    def __init__(self, engines: Mapping[str, aio.Channel]) -> None:
        self._engines = {name: FactsServiceStub(channel) for name, channel in engines.items()}
        self.consumers: dict[str, Consumer] = {}
        self.tables_asked_at = 0
        self._lock = asyncio.Lock()
        self._passes_begun = self._last_pass_ended = 0

    async def catch_up(self) -> None:
        """With all that was acknowledged until now, however long that takes. A service that is away is passed over."""
        begun = self._passes_begun
        async with self._lock:
            # A pass that began while this caller waited has done its work too.
            if self._last_pass_ended <= begun:
                self._passes_begun += 1
                await self._pass()
                self._last_pass_ended = self._passes_begun

    async def _pass(self) -> None:
        await asyncio.gather(*map(_read_to_the_end, self.consumers.values()))
        if now() - self.tables_asked_at < OPENING_MS:
            await asyncio.gather(*map(self._await_tables, self._engines))

    async def _await_tables(self, engine: str) -> None:
        with suppress(ApiError):
            request = CatchUpRequest(producer="tournaments")
            await call(self._engines[engine].CatchUp, request, ENGINE_SECONDS, wait_for_ready=False)
            await _read_to_the_end(self.consumers[engine])


async def _read_to_the_end(consumer: Consumer) -> None:
    reached = None
    while reached != (reached := consumer.progress().position) and not await consumer.catch_up():
        pass
