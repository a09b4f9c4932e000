"""NATS JetStream, which carries facts quickly. Nothing depends on what it remembers."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from fairtable_runtime.messaging import nats_import  # noqa: F401

# isort: split
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import NoServersError
from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy, StorageType, StreamConfig
from nats.js.errors import APIError, NotFoundError

from fairtable_runtime.cancellation import keeping_cancellation, run_together
from fairtable_runtime.messaging.bus import BusTask
from fairtable_runtime.observability.logs import in_words
from fairtable_runtime.rpc.service_auth import kind_of
from fairtable_runtime.rpc.tls import BUS_NAME
from fairtable_runtime.settings import ServiceSettings

STREAM = "FACTS"
CLOSE_SECONDS = 1
MOST_CAUSES_LOGGED = 5
_ON_DISK = StreamConfig(name=STREAM, subjects=["fairtable.facts.>"], max_age=3600, max_bytes=256 * 1024 * 1024)
_IN_MEMORY = _ON_DISK.evolve(storage=StorageType.MEMORY, max_age=60, max_bytes=4 * 1024 * 1024)

log = logging.getLogger(__name__)
# The way that nats-py starts TLS makes asyncio say this whenever a node closes a connection. It means nothing.
logging.getLogger("asyncio").addFilter(
    lambda record: not str(record.msg).startswith("returning true from eof_received")
)


def subject_of(producer: str) -> str:
    return f"fairtable.facts.{kind_of(producer)}.{producer}"


class NatsBus:
    def __init__(self, stream: JetStreamContext, clustered: bool) -> None:
        self._stream, self._clustered = stream, clustered

    async def publish(self, producer: str, message: bytes) -> None:
        with keeping_cancellation():
            await self._stream.publish(subject_of(producer), message)

    async def subscribe(self, producer: str, receive: Callable[[bytes], None]) -> None:
        async def deliver(message: Msg) -> None:
            receive(message.data)

        await self._stream.subscribe(
            subject_of(producer),
            stream=STREAM,
            cb=deliver,
            config=ConsumerConfig(ack_policy=AckPolicy.NONE, deliver_policy=DeliverPolicy.NEW, mem_storage=True),
            # An ordered one is made again if its node dies, but nats-py polls it four times a second.
            # A lone server's consumers end only with the connection.
            ordered_consumer=self._clustered,
            pending_msgs_limit=1000,
        )


async def run_connected(settings: ServiceSettings, tasks: list[BusTask], report_away: Callable[[str], None]) -> None:
    """Runs the tasks on a connection, and starts them afresh on a new one whenever anything fails.

    `report_away` is told why the bus is away, or nothing once it is back.
    """
    logged: set[str] = set()

    def connected() -> None:
        if logged:
            log.warning("the bus is back")
        logged.clear()
        report_away("")

    while True:
        try:
            # In a task of its own, since the library can swallow the cancellation of whichever task calls it.
            await run_together(_run_on_one_connection(settings, tasks, connected))
        # While a cluster elects leaders its answers can make the library raise anything. No service may die of that.
        except Exception as error:
            if (cause := _cause(error)) not in logged and len(logged) < MOST_CAUSES_LOGGED:
                log.warning("the bus is away (%s); facts go by gRPC until it is back", cause)
                logged.add(cause)
            report_away(cause)
        await asyncio.sleep(0.25)


async def _run_on_one_connection(
    settings: ServiceSettings, tasks: list[BusTask], connected: Callable[[], None]
) -> None:
    client, lost = Client(), asyncio.Event()

    async def fail_when_lost() -> None:
        await lost.wait()
        raise ConnectionError("the connection closed")

    try:
        await _connect(client, settings, lost)
        stream = client.jetstream(timeout=5)
        try:
            await stream.stream_info(STREAM)
        except NotFoundError:
            await _add_stream(stream, replicas=min(3, len(settings.nats)))
        connected()
        bus = NatsBus(stream, clustered=len(settings.nats) > 1)
        await run_together(fail_when_lost(), *(task(bus) for task in tasks))
    finally:
        if client.is_connected:
            # Closing waits until all is sent, which a server that has stopped reading would make for ever.
            with suppress(OSError):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await client.close()


async def _add_stream(stream: JetStreamContext, replicas: int) -> None:
    """NATS refuses a stream unless all of it fits."""
    # A lone server that meets a full disk turns JetStream off until it is restarted, so it is spared the disk.
    first, second = (_ON_DISK, _IN_MEMORY) if replicas > 1 else (_IN_MEMORY, _ON_DISK)
    try:
        await stream.add_stream(first.evolve(num_replicas=replicas))
    except APIError as error:
        if "insufficient" not in (error.description or ""):
            raise
        await stream.add_stream(second.evolve(num_replicas=replicas))


def _cause(error: Exception) -> str:
    if isinstance(error, APIError):
        if "insufficient" in (error.description or ""):
            return "NATS has room for the facts neither on its disk nor in its memory"
        return f"NATS says: {error.description}" if error.description else "JetStream is off, or has no leader"
    return in_words(error).removeprefix("nats: ")


async def _connect(client: Client, settings: ServiceSettings, lost: asyncio.Event) -> None:
    async def closed() -> None:
        lost.set()

    async def failed(error: Exception) -> None:
        failures.append(error)

    failures: deque[Exception] = deque(maxlen=1)
    try:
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
            ping_interval=round(settings.ping_seconds),
            closed_cb=closed,
            error_cb=failed,
        )
    except NoServersError as error:
        # It does not say why none could be used.
        raise (failures[0] if failures else error) from None
