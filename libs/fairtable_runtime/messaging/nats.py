"""NATS JetStream, which carries facts quickly. Nothing depends on what it remembers."""

import asyncio
import logging
from collections.abc import Callable

from fairtable_runtime.messaging import nats_import  # noqa: F401

# isort: split
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import DeliverPolicy, StreamConfig
from nats.js.errors import NotFoundError

from fairtable_runtime.messaging.bus import BusTask
from fairtable_runtime.rpc.service_auth import kind_of
from fairtable_runtime.rpc.tls import BUS_NAME
from fairtable_runtime.settings import ServiceSettings

STREAM = "FACTS"
_STREAM_CONFIG = StreamConfig(name=STREAM, subjects=["fairtable.facts.>"], max_age=3600, max_bytes=256 * 1024 * 1024)

log = logging.getLogger(__name__)


def subject_of(producer: str) -> str:
    return f"fairtable.facts.{kind_of(producer)}.{producer}"


class NatsBus:
    def __init__(self, stream: JetStreamContext) -> None:
        self._stream = stream

    async def publish(self, producer: str, message: bytes) -> None:
        await self._stream.publish(subject_of(producer), message)

    async def subscribe(self, producer: str, receive: Callable[[bytes], None]) -> None:
        async def deliver(message: Msg) -> None:
            receive(message.data)

        await self._stream.subscribe(
            subject_of(producer),
            stream=STREAM,
            cb=deliver,
            ordered_consumer=True,
            deliver_policy=DeliverPolicy.NEW,
            pending_msgs_limit=1000,
        )


async def run_connected(settings: ServiceSettings, tasks: list[BusTask], report_away: Callable[[bool], None]) -> None:
    """Runs the tasks on a connection, and starts them afresh on a new one whenever anything fails."""
    away = False
    while True:
        client, lost = Client(), asyncio.Event()
        try:
            await _connect(client, settings, lost)
            stream = client.jetstream(timeout=5)
            try:
                await stream.stream_info(STREAM)
            except NotFoundError:
                await stream.add_stream(_STREAM_CONFIG.evolve(num_replicas=min(3, len(settings.nats))))
            if away:
                log.warning("the bus is back")
            report_away(away := False)
            async with asyncio.TaskGroup() as group:
                for task in tasks:
                    group.create_task(task(NatsBus(stream)))
                await lost.wait()
                raise ConnectionError("the connection closed")
        # While a cluster elects leaders its answers can make the library raise anything. No service may die of that.
        except* Exception as errors:
            if not away:
                log.warning("the bus is away (%r); facts go by gRPC until it is back", errors.exceptions[0])
            report_away(away := True)
        if client.is_connected:
            await client.close()
        await asyncio.sleep(0.25)


async def _connect(client: Client, settings: ServiceSettings, lost: asyncio.Event) -> None:
    async def closed() -> None:
        lost.set()

    async def failed(error: Exception) -> None:
        log.debug("bus: %r", error)

    await client.connect(
        settings.nats,
        name=settings.name,
        user=settings.credentials.kind,
        password=settings.credentials.bus_password,
        tls=settings.tls.for_bus() if settings.tls else None,
        tls_hostname=BUS_NAME,
        max_reconnect_attempts=1,
        reconnect_time_wait=0,
        allow_reconnect=False,
        ping_interval=2,
        closed_cb=closed,
        error_cb=failed,
    )
