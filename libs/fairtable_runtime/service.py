"""What a service's `__main__` wires together: its store, its gRPC server, the bus, and when to stop."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Coroutine
from functools import partial
from typing import Any, Generic, TypeVar

from eventsourcing.persistence import PersistenceError
from grpc import aio

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_proto.v1.facts_pb2_grpc import add_FactsServiceServicer_to_server
from fairtable_proto.v1.heartbeat_pb2_grpc import add_HeartbeatServiceServicer_to_server
from fairtable_proto.v1.status_pb2_grpc import add_StatusServiceServicer_to_server
from fairtable_proto.v1.store_pb2_grpc import add_StoreServiceServicer_to_server
from fairtable_proto.v1.time_pb2_grpc import add_TimeServiceServicer_to_server
from fairtable_runtime.asyncutil import spawn
from fairtable_runtime.cancellation import cancel_and_wait
from fairtable_runtime.messaging import nats
from fairtable_runtime.messaging.bus import Bus, BusTask
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.messaging.outbox import Outbox
from fairtable_runtime.messaging.subscription import Reaction, Subscription
from fairtable_runtime.observability.status import StatusRpc
from fairtable_runtime.outages import SILENCE_MS, OutageWatch
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.rpc.server import RpcServer, Servicer
from fairtable_runtime.rpc.service_auth import kind_of
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.site_time.clock import site_clock
from fairtable_runtime.site_time.sync import ANSWERING, TimeSync
from fairtable_runtime.storage.event_store import EventStore, Indexer
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.rebuild import Derivation, Step, rebuild
from fairtable_runtime.storage.rpc import StoreRpc

S = TypeVar("S", bound=ServiceSettings, covariant=True)
Task = Callable[[], Coroutine[Any, Any, None]]
Supervisor = Callable[[Task], Coroutine[Any, Any, None]]

log = logging.getLogger(__name__)


class Service(Generic[S]):
    def __init__(self, settings: S) -> None:
        self.settings = settings
        self._store: EventStore | None = None
        self._subscriptions: list[Subscription] = []
        self._derivation = Derivation()
        self.stopping = asyncio.Event()
        self._server = RpcServer(settings)
        self._tasks: list[Task] = []
        self._bus_tasks: list[BusTask] = []
        self._channels: dict[str, aio.Channel] = {}
        self._startup_hooks: list[Callable[[], Awaitable[None]]] = []
        self._shutdown_hooks: list[Callable[[], Awaitable[None]]] = []
        self._stores = StoreLocations.from_settings(settings)
        self._lease = None if kind_of(settings.name) == "gateway" else self._stores.lease(settings.name)
        self._status = StatusRpc(settings.name)
        self.report_status = self._status.report
        self.add_servicer(add_StatusServiceServicer_to_server, self._status)
        self._time = TimeSync(settings, site_clock)
        if kind_of(settings.name) in ANSWERING:
            self.add_servicer(add_TimeServiceServicer_to_server, self._time)
        self.outages = OutageWatch(settings.name, self.is_of_use)
        self.add_servicer(add_HeartbeatServiceServicer_to_server, self.outages)
        set_credentials(settings.credentials)

    def is_of_use(self) -> bool:
        """A service that cannot write, or hears from no engine, cannot tell players of their tables."""
        engines = [each for each in self._status.consumers if kind_of(each.progress().producer) == "engine"]
        cut_off = engines and all(each.cut_off_for() > SILENCE_MS for each in engines)
        return not cut_off and not (self._store and self._store.failing)

    async def acquire_lease(self) -> bool:
        """A standby waits here, and does not listen, so callers skip it. False if told to stop first."""
        if self._lease and self.settings.rebuild and not self._lease.take():
            raise SystemExit(f"{self.settings.name} is running; stop the platform first")
        if self.settings.rebuild:
            return True
        if self.settings.metrics:
            self._status.probes.listen(self.settings.metrics)
            self.add_task(self._status.watch_store)
            spawn(self._status.run())
        return self._lease is None or await self._lease.acquire(self.stopping)

    async def join_site_time(self) -> None:
        """Before anything reads the time. The dealer has no use for it, and calls nobody."""
        if kind_of(self.settings.name) != "dealer":
            await self._time.join(self._lease is not None, self.stopping)
            self.add_task(partial(self._time.run, self.channel))

    def report_deadlines(self, counting_down: Callable[[], bool]) -> None:
        """While somebody is up against one, site time is not moved towards the wall clock, and no gateway rests."""
        self._time.counting_down = counting_down
        self.outages.allow_no_rest_while(counting_down)

    def open_store(self, index: Indexer = lambda _: (), compressed: bool = False) -> EventStore:
        recorder = self._stores.open(self.settings.name, self._lease)
        store = self._store = self._status.store = EventStore(recorder, index, not self.settings.rebuild, compressed)
        self._time.use_store(store)
        if self.settings.name != "dealer":
            self.add_servicer(add_StoreServiceServicer_to_server, StoreRpc(store, self.report_status))
        return store

    def channel(self, peer: str) -> aio.Channel:
        if peer not in self._channels:
            settings = self.settings
            self._channels[peer] = channel_to(settings.peers[peer], settings.tls, peer, settings.ping_seconds)
        return self._channels[peer]

    def add_servicer(self, add: Callable[[Servicer, aio.Server], None], servicer: Servicer) -> None:
        self._server.add_servicer(add, servicer)

    def publish(self, store: EventStore) -> None:
        outbox = Outbox(self.settings.name, store, self._status.consumers)
        self.add_servicer(add_FactsServiceServicer_to_server, outbox)
        self._bus_tasks.append(outbox.relay)

    def consume(
        self,
        producer: str,
        store: EventStore,
        wanted: Callable[[Fact], bool],
        react: Reaction,
        group: str = "",
        every_move: bool = False,
    ) -> Consumer:
        subscription = Subscription(producer, wanted, react, group, every_move)
        consumer = Consumer(subscription, self.channel(producer), store)
        self._bus_tasks.append(consumer.listen)
        self.add_task(consumer.run)
        self._status.consumers.append(consumer)
        self._subscriptions.append(subscription)
        return consumer

    def derive(self, topics: Collection[str], group: str = "", step: Step | None = None) -> None:
        """Lets a rebuild drop the events of these topics: the consumers of that group, then `step`, write them."""
        self._derivation = Derivation(topics, group, step)

    async def rebuild(self) -> str:
        """Instead of serving. No task runs, so no clock moves and nothing is decided."""
        if not self._store:
            return "no store"
        try:
            return await rebuild(self._store, self._stores, self._subscriptions, self._derivation)
        except (PersistenceError, sqlite3.Error, ApiError) as error:
            raise SystemExit(f"{self.settings.name}: {error}") from None

    def add_task(self, task: Task) -> None:
        """If a task fails the process ends, to be restarted from what is on disk."""
        self._tasks.append(task)

    def add_gauge(self, what: str, counter: Callable[[], int]) -> None:
        """Something that it holds, for the operator to see."""
        self._status.counts[what] = counter

    def report_mail_trouble(self, trouble: Callable[[], str]) -> None:
        self._status.mail_trouble = trouble

    def report_game_trouble(self, trouble: str) -> None:
        """In the log now, and in the status from now on."""
        log.error("%s", trouble)
        self._status.game_troubles.append(trouble)

    def report_missing_game(self, game: str) -> None:
        log.warning("the game %s is not installed; its matches and tournaments wait, and nothing is lost", game)
        self._status.missing_game = game

    def on_startup(self, hook: Callable[[], Awaitable[None]]) -> None:
        """It may commit, and is left out of a rebuild."""
        self._startup_hooks.append(hook)

    def on_shutdown(self, hook: Callable[[], Awaitable[None]]) -> None:
        """On SIGTERM, while everything still runs."""
        self._shutdown_hooks.append(hook)

    async def serve(self, bus: Bus | None = None, supervise: Supervisor = lambda task: task()) -> None:
        """Unless it is given a bus, it connects to NATS. `supervise` runs each task, so it sees a failure first."""
        if bus:
            self._tasks += [partial(task, bus) for task in self._bus_tasks]
        elif self._bus_tasks:
            self.add_task(
                lambda: nats.run_connected(
                    self.settings, self._bus_tasks, partial(setattr, self._status, "bus_trouble")
                )
            )
        async with asyncio.TaskGroup() as task_group:
            running = [task_group.create_task(supervise(self._store.run))] if self._store else []
            running += [task_group.create_task(supervise(self._lease.watch))] if self._lease else []
            try:
                for hook in self._startup_hooks:
                    await hook()
                running += [task_group.create_task(supervise(task)) for task in self._tasks]
                await self._serve_until_stopped()
            finally:
                await cancel_and_wait(running)
        for channel in self._channels.values():
            await channel.close()

    async def _serve_until_stopped(self) -> None:
        await self._server.start()
        self._status.set_serving(True)
        log.info("serving on %s", self.settings.listen)
        try:
            await self.stopping.wait()
            self._status.set_serving(False)
            log.info("stopping")
            for hook in self._shutdown_hooks:
                await hook()
        finally:
            await self._server.stop(grace=0.5 if self.stopping.is_set() else None)

    def close(self) -> None:
        """Lets go of the store, for a process that outlives its service."""
        if self._store:
            self._store.close()
        if self._lease:
            self._lease.release()
