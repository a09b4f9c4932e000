"""Consumes one producer's facts, in order and each once, whatever the bus drops or repeats."""

import asyncio
import logging
from contextlib import ExitStack, suppress

from eventsourcing.persistence import Tracking
from google.protobuf.message import DecodeError
from grpc import aio

from fairtable_proto.v1.facts_pb2 import Fact, FactBatch, ReadFactsRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from fairtable_proto.v1.status_pb2 import Following
from fairtable_runtime.asyncutil import BatchQueue, now, spawn
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.messaging.bus import Bus, digest_of
from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.observability import metrics, tracing
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore

POLL_SECONDS = 1.0
"""A lost last message leaves no gap to notice, so after this long a silence the producer is asked for news."""
SAVE_EVERY = 10_000

log = logging.getLogger(__name__)


class Consumer:
    def __init__(self, subscription: Subscription, channel: aio.Channel, store: EventStore) -> None:
        self._subscription, self._store = subscription, store
        self._producer, self._name = subscription.producer, subscription.name
        self._log = FactsServiceStub(channel)
        self._inbox: BatchQueue[FactBatch | asyncio.Event] = BatchQueue(1000)
        self._position = self._saved = self._dead_letters = 0
        self._cut_off, self._in_touch_at = True, now()

    def progress(self) -> Following:
        return Following(
            producer=self._producer, position=self._position, cut_off=self._cut_off, set_aside=self._dead_letters
        )

    def cut_off_for(self) -> int:
        """In milliseconds."""
        return now() - self._in_touch_at if self._cut_off else 0

    async def listen(self, bus: Bus) -> None:
        def receive(message: bytes) -> None:
            try:
                # If the inbox is full the batch is dropped, which is only another gap.
                self._inbox.put(FactBatch.FromString(message))
            except DecodeError:
                log.error("a message from %s is no batch of facts; it was passed over", self._producer)

        digest = None if self._subscription.every_move else digest_of(self._producer)
        await bus.subscribe(digest or self._producer, receive)

    async def catch_up(self) -> bool:
        """Lets a reader see all that the producer has acknowledged. False, soon, if it is away."""
        done = asyncio.Event()
        try:
            async with asyncio.timeout(2):
                return self._inbox.put(done) and await done.wait() and not self._cut_off
        except TimeoutError:
            return False

    async def run(self) -> None:
        received: list[FactBatch | asyncio.Event] = []
        while True:
            readers = [item for item in received if isinstance(item, asyncio.Event)]
            try:
                if self._cut_off:
                    # Also after a failure, since a reaction may have committed part of its facts.
                    self._saved = await self._store.position(self._name)
                    self._dead_letters = await self._subscription.count_dead_letters(self._store)
                    self._position = max(self._position, self._saved)
                gapless = await self._handle([item for item in received if isinstance(item, FactBatch)])
                if readers or not received or not gapless:
                    await self._read_log()
                self._cut_off, self._in_touch_at = False, now()
            except ApiError as error:
                report_if_permanent(f"read the log of {self._producer}", error)
                if not self._cut_off:
                    log.info("cannot consume the facts of %s for now: %s", self._producer, error)
                self._cut_off = True
            for reader in readers:
                reader.set()
            received = await self._receive()

    async def _receive(self) -> list[FactBatch | asyncio.Event]:
        """Empty if the log must be read."""
        if (received := await self._inbox.take(100, POLL_SECONDS)) or self._cut_off:
            return received
        asking = spawn(self._await_growth())
        try:
            return await self._inbox.take(100)
        finally:
            asking.cancel()

    async def _await_growth(self) -> None:
        request = ReadFactsRequest(after=self._position, wait=True)
        with suppress(ApiError):
            page = await call(self._log.ReadFacts, request, HELD_DEADLINE, wait_for_ready=False)
            if not page.more:
                self._inbox.put(page.batch)
        self._in_touch_at = now()
        self._inbox.interrupt()

    async def _read_log(self) -> None:
        more = True
        while more:
            request = ReadFactsRequest(after=self._position)
            page = await call(self._log.ReadFacts, request, wait_for_ready=False)
            await self._handle([page.batch])
            more = page.more

    async def _handle(self, batches: list[FactBatch]) -> bool:
        """Reacts to the batches as far as they run on from our position. False if there was a gap."""
        reached, facts, gapless = self._position, list[Fact](), True
        for batch in batches:
            if batch.after > reached:
                gapless = False
                break
            facts += [fact for fact in batch.facts if fact.position > reached and self._subscription.wanted(fact)]
            reached = max(reached, batch.upto)
        if facts:
            with ExitStack() as spans:
                for fact in facts:
                    if fact.trace:
                        spans.enter_context(tracing.span_under(fact.trace, f"hear {self._producer}"))
                self._dead_letters += await self._subscription.deliver(self._store, facts, reached)
            metrics.FACT_AGE.labels(self._producer).observe(max(0, now() - facts[0].at) / 1000)
            self._saved = reached
        elif reached - self._saved >= SAVE_EVERY:
            # Facts that had no effect can be read again harmlessly; this only keeps a restart short.
            await self._store.commit([], Tracking(self._name, reached))
            self._saved = reached
        self._position = reached
        return gapless
