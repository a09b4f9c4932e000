"""How a service is, for `fairtable status` and for Prometheus consumers."""

import asyncio
import time
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

from fairtable_proto.v1 import status_pb2 as pb
from fairtable_proto.v1.status_pb2_grpc import StatusServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.observability import metrics
from fairtable_runtime.observability.probes import Probes
from fairtable_runtime.site_time.clock import site_clock
from fairtable_runtime.storage.event_store import EventStore

CHECK_STORE_SECONDS = 10

_release = cache(version)


class StatusRpc(StatusServiceServicer):
    def __init__(self, name: str) -> None:
        self._name, self._since = name, 0
        self.probes = Probes()
        self.store: EventStore | None = None
        self.consumers: list[Consumer] = []
        self.counts: dict[str, Callable[[], int]] = {}
        self.bus_trouble = ""
        self.mail_trouble: Callable[[], str] = str
        self.game_troubles: list[str] = []
        self.missing_game = ""
        self.set_serving(False)

    def set_serving(self, serving: bool) -> None:
        self.probes.ready, self._since = serving, now() if serving else self._since
        metrics.SERVING.labels(self._name).set(serving)

    async def GetStatus(self, request: pb.GetStatusRequest, context: Any) -> pb.GetStatusResponse:
        return await self.report()

    async def report(self) -> pb.GetStatusResponse:
        if self.store:
            await self.store.check()
        status = self._status()
        status.version = _release("fairtable")
        return status

    async def run(self) -> None:
        """Gauges are set from here, since the thread that serves them must not look into what the loop is changing."""
        while True:
            status, self.probes.loop_seen = self._status(), time.monotonic()
            metrics.STORE_FAILING.set(status.store_failing)
            metrics.CLOCK_DIFFERENCE.set(status.clock_difference_ms / 1000)
            metrics.BUS_AWAY.set(status.bus_away)
            for what, count in status.counts.items():
                metrics.HELD.labels(what).set(count)
            for producer in {each.producer for each in status.following}:
                consumers = [each for each in status.following if each.producer == producer]
                metrics.CUT_OFF.labels(producer).set(any(each.cut_off for each in consumers))
                metrics.DEAD_LETTERS.labels(producer).set(sum(each.set_aside for each in consumers))
            await asyncio.sleep(1)

    async def watch_store(self) -> None:
        """So that an alert comes before anybody has tried to move."""
        while self.store:
            await asyncio.sleep(CHECK_STORE_SECONDS)
            await self.store.check()

    def _status(self) -> pb.GetStatusResponse:
        return pb.GetStatusResponse(
            name=self._name,
            since=self._since,
            log_end=self.store.end if self.store else 0,
            store_failing=bool(self.store and self.store.failing),
            store_trouble=self.store.health.trouble if self.store else "",
            bus_away=bool(self.bus_trouble),
            bus_trouble=self.bus_trouble,
            mail_trouble=self.mail_trouble(),
            game_troubles=self.game_troubles,
            missing_game=self.missing_game,
            clock_difference_ms=0 if self._name == "dealer" else site_clock.disagreement_ms(),
            following=[consumer.progress() for consumer in self.consumers],
            counts={what: count() for what, count in self.counts.items()},
        )
