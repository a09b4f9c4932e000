"""How a service is, for `fairtable status` and for Prometheus consumers."""

import asyncio
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from fairtable_proto.v1 import status_pb2 as pb
from fairtable_proto.v1.status_pb2_grpc import StatusServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.observability import metrics
from fairtable_runtime.observability.probes import Probes
from fairtable_runtime.storage.event_store import EventStore


class StatusRpc(StatusServiceServicer):
    def __init__(self, name: str) -> None:
        self._name, self._since = name, 0
        self.probes = Probes()
        self.store: EventStore | None = None
        self.consumers: list[Consumer] = []
        self.counts: dict[str, Callable[[], int]] = {}
        self.bus_away = False
        self.set_serving(False)

    def set_serving(self, serving: bool) -> None:
        self.probes.ready, self._since = serving, now() if serving else self._since
        metrics.SERVING.labels(self._name).set(serving)

    async def GetStatus(self, request: pb.GetStatusRequest, context: Any) -> pb.GetStatusResponse:
        status = self._status()
        status.version = version("fairtable")
        return status

    async def run(self) -> None:
        """Gauges are set from here, since the thread that serves them must not look into what the loop is changing."""
        while True:
            status, self.probes.loop_seen = self._status(), time.monotonic()
            metrics.STORE_FAILING.set(status.store_failing)
            metrics.BUS_AWAY.set(status.bus_away)
            for what, count in status.counts.items():
                metrics.HELD.labels(what).set(count)
            for producer in {each.producer for each in status.following}:
                consumers = [each for each in status.following if each.producer == producer]
                metrics.CUT_OFF.labels(producer).set(any(each.cut_off for each in consumers))
                metrics.DEAD_LETTERS.labels(producer).set(sum(each.set_aside for each in consumers))
            await asyncio.sleep(1)

    def _status(self) -> pb.GetStatusResponse:
        return pb.GetStatusResponse(
            name=self._name,
            since=self._since,
            log_end=self.store.end if self.store else 0,
            store_failing=bool(self.store and self.store.failing),
            bus_away=self.bus_away,
            following=[consumer.progress() for consumer in self.consumers],
            counts={what: count() for what, count in self.counts.items()},
        )
