"""Tells other services what is in the log: on the bus as it grows, and by gRPC when asked."""

import asyncio
from collections.abc import Sequence
from typing import Any

from fairtable_proto.v1.facts_pb2 import CatchUpRequest, CatchUpResponse, FactBatch, ReadFactsRequest, ReadFactsResponse
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceServicer
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_runtime.messaging.bus import Bus, digest_of
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage.event_store import PAGE_EVENTS, EventStore

# Under load this makes one message of many commits. It delays spectators, never players.
LINGER, BUSY_LINGER, BUSY_FACTS = 0.05, 0.1, 25


class Outbox(FactsServiceServicer):
    def __init__(self, producer: str, store: EventStore, consumers: Sequence[Consumer] = ()) -> None:
        self._producer, self._store, self._consumers = producer, store, consumers
        # What an earlier process left unpublished, consumers read by gRPC when they see the gap.
        self._published = store.end

    async def relay(self, bus: Bus) -> None:
        while True:
            if self._published >= self._store.end:
                await self._store.appended.wait()
            try:
                batch = await self._store.facts(self._producer, self._published)
            except Retryable:
                await asyncio.sleep(1)
                continue
            await bus.publish(self._producer, batch.SerializeToString())
            if digest := digest_of(self._producer):
                await bus.publish(digest, _without_ordinary_moves(batch).SerializeToString())
            self._published = batch.upto
            if self._store.end - batch.upto < PAGE_EVENTS // 2:
                await asyncio.sleep(BUSY_LINGER if len(batch.facts) >= BUSY_FACTS else LINGER)

    async def ReadFacts(self, request: ReadFactsRequest, context: Any) -> ReadFactsResponse:
        if request.wait and request.after >= self._store.end:
            await self._store.appended.wait(seconds_to_hold(context))
        batch = await self._store.facts(self._producer, request.after)
        return ReadFactsResponse(batch=batch, more=batch.upto < self._store.end)

    async def CatchUp(self, request: CatchUpRequest, context: Any) -> CatchUpResponse:
        consumers = (each for each in self._consumers if each.progress().producer == request.producer)
        await asyncio.gather(*(consumer.catch_up() for consumer in consumers))
        return CatchUpResponse()


def _without_ordinary_moves(batch: FactBatch) -> FactBatch:
    facts = [fact for fact in batch.facts if not fact.for_spectators_only]
    return FactBatch(producer=batch.producer, after=batch.after, upto=batch.upto, facts=facts)
