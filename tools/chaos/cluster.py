"""The clustered set-up, one process to a host."""

import asyncio
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fairtable_runtime.rpc.service_auth import kind_of
from tools.chaos import servers
from tools.chaos.machine import Machine
from tools.chaos.network import SCRATCH, Network
from tools.chaos.servers import NATS, POSTGRES
from tools.chaos.waiting import until
from tools.chaos.wall_clock import WallClock

GRPC, HTTP = 7000, 8000
SEATING = 20
"""Seconds to sit down, in a tournament and from the queue."""
ENGINES = ("engine-boop-0", "engine-boop-1", "engine-bugrace-0", "engine-bugrace-1")
_TWICE = ("gateway", *ENGINES, "tournaments", "dealer", "accounts")
_ONCE = ("feed-0", "feed-1", "matchmaking", "review", "bots", "messages")


class Cluster:
    def __init__(self, logs: Path) -> None:
        self.network, self.machines, self._logs = Network(), list[Machine](), logs
        self.databases = [self._add("postgres", "postgres", POSTGRES)]
        """The primary and two standbys, which run only once a scenario has put them among the machines."""
        self.databases += (self._machine(f"postgres-{letter}", "standby", POSTGRES) for letter in "bc")
        nats = [self._add(f"nats-{number}", "nats", NATS) for number in range(3)]
        servers.make_secrets(self.databases, nats)
        servers.set_up_postgres(self.databases)
        for node in nats:
            servers.set_up_nats(node)
        self.services: list[Machine] = []
        for name in _TWICE:
            self.add_service(name, f"{name}-a")
            self.add_service(name, f"{name}-b")
        for name in _ONCE:
            self.add_service(name, name)
        self.configure()

    def named(self, name: str) -> list[Machine]:
        return [machine for machine in self.machines if machine.name == name]

    async def holder(self, name: str) -> Machine:
        await self.settle(self.named(name))
        return next(machine for machine in self.named(name) if machine.listening)

    def serves(self) -> bool:
        """Whether all is up but for standbys, which may still be starting."""
        served = {machine.name for machine in self.machines if machine.listening}
        return all(m.listening if m.name in ("nats", "gateway") else m.name in served for m in self.machines)

    async def settle(self, machines: list[Machine] | None = None) -> None:
        """Until each is serving or standing by, and each name is served."""
        for name in {machine.name for machine in machines or self.machines}:
            await self._settle(self.named(name))

    async def _settle(self, replicas: list[Machine]) -> None:
        await until(
            lambda: all(m.up for m in replicas) and any(m.listening for m in replicas), f"{replicas[0].name} to be up"
        )

    @contextmanager
    def jumped(self, seconds: int, machines: Iterable[Machine] | None = None) -> Iterator[None]:
        """The wall clocks of these, or of all."""
        with ExitStack() as jumps:
            for machine in self.machines if machines is None else machines:
                if machine.clock:
                    jumps.enter_context(machine.clock.jumped(seconds))
            yield

    async def supervise(self) -> None:
        while True:
            for machine in self.machines:
                machine.start_if_down()
            await asyncio.sleep(0.1)

    def add_service(self, name: str, host: str) -> Machine:
        self.services.append(machine := self._add(host, name, GRPC))
        machine.command = [sys.executable, "-P", "-m", f"fairtable_{kind_of(name)}", host]
        return machine

    def configure(self, closed_shards: str = "") -> None:
        """A process takes these settings at its next start."""
        peers: dict[str, list[str]] = {}
        for machine in self.services:
            name = "feed" if kind_of(machine.name) == "feed" else machine.name
            peers.setdefault(name, []).append(f"{machine.address}:{GRPC}")
        for number, machine in enumerate(self.services):
            # Callers use the first that answers, so this shares them between the feeds.
            order = 1 if number % 2 else -1
            settings = {
                "NAME": machine.name,
                "DATA": str(SCRATCH / machine.host),
                "LISTEN": f"{machine.address}:{GRPC}",
                "HTTP": f"{machine.address}:{HTTP}",
                "PEERS": ",".join(f"{name}={'|'.join(found[::order])}" for name, found in peers.items()),
                "NATS": ",".join(f"nats://{node.address}:{NATS}" for node in self.named("nats")),
                "CLOSED_SHARDS": closed_shards,
                "READY_CHECK_SECONDS": str(SEATING),
            }
            ours = {f"FAIRTABLE_{name}": value for name, value in settings.items()}
            secrets = servers.secret_settings(kind_of(machine.name))
            machine.environment = {"GRPC_VERBOSITY": "ERROR", **os.environ, **ours, **secrets}

    def _add(self, host: str, name: str, port: int) -> Machine:
        self.machines.append(machine := self._machine(host, name, port))
        return machine

    def _machine(self, host: str, name: str, port: int) -> Machine:
        machine = Machine(host, name, self.network.add(host), port, self._logs / f"{host}.log", [], dict(os.environ))
        machine.clock = None if name == "nats" else WallClock(SCRATCH / f"{host}.clock")
        return machine
