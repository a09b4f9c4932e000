"""The platform in the test's own process: each service's real `wire`, gRPC server and store, but no NATS."""

import asyncio
import contextvars
import os
import socket
import tempfile
from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import get_args
from unittest.mock import patch

from fairtable_cli.supervisor.supervisor import SERVICES
from fairtable_domain.match_ids import engine_name
from fairtable_gateway.app import build_routes
from fairtable_gateway.heartbeats import Heartbeats
from fairtable_messages.delivery.send_queue import SendQueue
from fairtable_rules import games
from fairtable_runtime.asyncutil import Notifier, now, set_clock
from fairtable_runtime.rpc.service_auth import issue_credentials, kind_of
from fairtable_runtime.service import Service
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import draw_first_key
from fairtable_runtime.site_time.clock import site_clock
from tests.support.clock import MovableClock, no_chance_outages
from tests.support.platform import until
from tests.support.stores import StoreAccess

_current_service = contextvars.ContextVar("current_service", default=None)
_MAINS = {kind: import_module(f"fairtable_{kind}.__main__") for kind in (*SERVICES, "engine")}
# FastAPI prepares each route on first use, which would cost every test as much as its platform does.
_ROUTER = build_routes().router


class MemoryBus:
    def __init__(self):
        self.messages = []
        """Each (producer, message) that was published."""
        self.down = False
        """While it is true, every message is lost."""
        self._subscribers = defaultdict(list)

    async def publish(self, producer, message):
        self.messages.append((producer, message))
        for receive in [] if self.down else self._subscribers[producer]:
            receive(message)

    async def subscribe(self, producer, receive):
        self._subscribers[producer].append(receive)


class _ObservedService(Service):
    """Keeps what a process would lose by ending. Notes what is under way, and when an engine hears the gateway."""

    def __init__(self, settings):
        super().__init__(settings)
        self.tasks, self.servers, self.channels = set(), [], {}
        self.heard_at, self.heard = None, Notifier()
        self.store_calls, self._send_queues = 0, []

    @property
    def sending(self):
        targets = (target for queue in self._send_queues for target in queue._targets.values())
        return any(target.busy or (target.jobs and target.due <= now()) for target in targets)

    def open_store(self, *arguments, **options):
        store = super().open_store(*arguments, **options)
        for name in ("commit", "_query"):
            setattr(store, name, partial(self._counted, store, name))
        return store

    async def _counted(self, store, name, *arguments, **options):
        self.store_calls += 1
        try:
            # From the class, where a test may have replaced it.
            return await getattr(type(store), name)(store, *arguments, **options)
        finally:
            self.store_calls -= 1

    def add_task(self, task):
        if isinstance(owner := getattr(task, "__self__", None), Heartbeats):
            self.heartbeats = owner
        elif isinstance(owner, SendQueue):
            self._send_queues.append(owner)
        super().add_task(task)

    def channel(self, peer):
        return self.channels.setdefault(peer, super().channel(peer))

    def add_servicer(self, add, servicer):
        if link := getattr(servicer, "Link", None):
            servicer.Link = lambda requests, context: link(self._observe(requests), context)
        super().add_servicer(add, servicer)

    async def _observe(self, requests):
        try:
            async for request in requests:
                self.heard_at = asyncio.get_running_loop().time() + request.rest_ms / 1000
                self.heard.notify()
                yield request
        finally:
            self.heard_at = None
            self.heard.notify()


class InProcessPlatform(StoreAccess):
    """Use it as `async with`, one at a time. `environment` holds FAIRTABLE_* settings, read as each service starts."""

    def __init__(self, data, **environment):
        self.data, self.environment = data, environment
        self.names = [*SERVICES, *map(engine_name, games())]
        self.clock, self.bus = MovableClock(self._before_step, self._engines_have_heard), MemoryBus()
        self._running, self._held = {}, ExitStack()

    async def __aenter__(self):
        draw_first_key(SiteSettings(data=self.data))
        issue_credentials(self.data / "keys")
        # A socket's path must be short, which one under pytest's own folder is not.
        self._sockets = self._held.enter_context(tempfile.TemporaryDirectory(prefix="fairtable-"))
        self._http = self._held.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.url = f"http://127.0.0.1:{self._http.getsockname()[1]}"
        self._held.enter_context(patch.object(_MAINS["gateway"], "build_routes", _with_prepared_routes))
        loop = asyncio.get_running_loop()
        loop.time, loop.create_server = self.clock.monotonic, partial(_server_of_current_service, loop.create_server)
        loop.set_task_factory(_task_of_current_service)
        self._held.enter_context(no_chance_outages())
        set_clock(self.clock)
        self._held.callback(set_clock, site_clock)
        return self

    async def __aexit__(self, *_):
        with self._held:
            await self.kill()

    @property
    def heartbeats(self):
        return self._running["gateway"][0].heartbeats

    def address(self, name):
        return f"unix:{self._sockets}/{name}"

    async def start(self, *names):
        """Those named, or all that are not running. Returns once they reach each other."""
        names = names or [name for name in self.names if name not in self._running]
        for name in sorted(names, key=lambda name: name == "gateway"):
            wired = asyncio.get_running_loop().create_future()
            task = asyncio.create_task(self._run(name, wired), context=contextvars.Context())
            self._running[name] = await wired, task
        await until(self._connected)
        return self

    async def stop(self, *names):
        """As SIGTERM would: those named, or all."""
        for name in names or list(self._running):
            service, task = self._running[name]
            service.stopping.set()
            await asyncio.wait([task])
            await self.kill(name)

    async def kill(self, *names):
        """With no warning: those named, or all. Only what is in their stores is left, and they stay down."""
        killed = [self._running.pop(name) for name in names or list(self._running)]
        tasks = [task for _, task in killed]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for service, _ in killed:
            for server in service.servers:
                server.close()
            while service.tasks:
                for task in service.tasks:
                    task.cancel()
                await asyncio.wait(service.tasks, timeout=0.01)
            for channel in service.channels.values():
                await channel.close()
            service.close()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                task.result()

    async def restart(self, *names):
        """A crash of those named, or of all that run, and a start from what is on disk."""
        names = names or list(self._running)
        await self.kill(*names)
        await self.start(*names)

    async def rebuild(self):
        """What `fairtable rebuild` has each service of a stopped platform do."""
        for name in set(self.names) - {"gateway"}:
            service = await self._wired(name, REBUILD="1")
            await service.rebuild()
            for channel in service.channels.values():
                await channel.close()
            service.close()
        _current_service.set(None)

    async def _run(self, name, wired):
        try:
            service = await self._wired(name)
        except (Exception, SystemExit) as error:
            wired.set_exception(RuntimeError(f"{name} cannot start: {error}").with_traceback(error.__traceback__))
            return
        wired.set_result(service)
        await service.serve(self.bus)

    def environment_of(self, name, **settings):
        settings |= {
            "NAME": name,
            "DATA": str(self.data),
            "LISTEN": self.address(name),
            "PEERS": ",".join(f"{peer}={self.address(peer)}" for peer in self.names),
            "NATS": "nats://unused.invalid",
            "NO_LIMITS": "1",
        }
        if name == "gateway":
            settings["HTTP"] = f"fd:{os.dup(self._http.fileno())}"
        return {f"FAIRTABLE_{key}": value for key, value in settings.items()} | self.environment

    async def _wired(self, name, **settings):
        variables = self.environment_of(name, **settings)
        wire = _MAINS[kind_of(name)].wire
        (settings_class,) = get_args(wire.__annotations__["service"])
        service = _ObservedService(settings_class(**variables))
        _current_service.set(service)
        await service.acquire_lease()
        await wire(service)
        return service

    async def _connected(self):
        for name, (service, task) in self._running.items():
            if task.done():
                task.result()
            if not Path(self._sockets, name).exists():
                return False
            if kind_of(name) == "engine" and {"gateway", "accounts"} <= set(self._running) and not service.heard_at:
                return False
        services = [service for service, _ in self._running.values()]
        channels = [channel for s in services for peer, channel in s.channels.items() if peer in self._running]
        await asyncio.gather(*(channel.channel_ready() for channel in channels))
        return "gateway" not in self._running or self._all_know_who_is_up()

    def _all_know_who_is_up(self):
        """Or the time that a test skips next would be counted wrongly. If not, it hurries the heartbeats."""
        heartbeats = self.heartbeats
        up = {name for name in heartbeats._stubs if name in self._running and self._running[name][0].is_of_use()}
        watches = [self._running[name][0].outages for name in up]
        down = heartbeats._stubs.keys() - up
        if heartbeats._away == down and all(w._reports and w._away_since.keys() == down for w in watches):
            return True
        heartbeats._changed.notify()
        return False

    async def _before_step(self, ms, mid_send):
        def settled():
            services = [service for service, _ in self._running.values()]
            if any(service.store_calls or (service.sending and not mid_send) for service in services):
                return False
            return "gateway" not in self._running or self._all_know_who_is_up()

        await until(settled, every=0.002)
        if "gateway" in self._running:
            self._carry_heartbeats_over(ms)

    def _carry_heartbeats_over(self, ms):
        """As if they had gone on between the services that run."""
        contacts = [self.heartbeats._reached_at]
        for service, _ in self._running.values():
            if service.is_of_use():
                service.outages.heard_at += ms
            contacts.append(service.outages._reached_at)
        for reached_at in contacts:
            for name in reached_at.keys() & self._running.keys():
                reached_at[name] += ms * self._running[name][0].is_of_use()

    async def _engines_have_heard(self):
        """An engine runs its clocks only when it hears from a gateway, and takes a long silence for an outage."""
        since = self.clock.monotonic()
        for service, _ in list(self._running.values()):
            while service.heard_at and service.heard_at < since:
                await service.heard.wait()


def _with_prepared_routes(*components):
    app = build_routes(*components)
    app.router = _ROUTER
    return app


async def _server_of_current_service(create_server, *arguments, **options):
    server = await create_server(*arguments, **options)
    if service := _current_service.get():
        service.servers.append(server)
    return server


def _task_of_current_service(loop, coroutine, **options):
    task = asyncio.Task(coroutine, loop=loop, **options)
    if service := _current_service.get():
        service.tasks.add(task)
        task.add_done_callback(service.tasks.discard)
    return task
