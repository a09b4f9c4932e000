"""The clustered set-up, one process to a host."""

import asyncio
import json
import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

from fairtable_cli.supervisor.nats_server import find_nats_server
from fairtable_runtime import signing_keys
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.service_auth import issue_credentials, kind_of
from fairtable_runtime.settings import SiteSettings
from tools.chaos.isolation import postgres_programs
from tools.chaos.machine import Machine
from tools.chaos.network import SCRATCH, Network
from tools.chaos.waiting import until

GRPC, HTTP, NATS, ROUTES, POSTGRES = 7000, 8000, 4222, 6222, 5432
ENGINES = ("engine-boop-0", "engine-boop-1", "engine-bugrace-0", "engine-bugrace-1")
_TWICE = ("gateway", *ENGINES, "tournaments", "dealer", "accounts")
_ONCE = ("feed-0", "feed-1", "matchmaking", "review", "bots")
# PostgreSQL refuses to run as root.
_AS_NOBODY = ["setpriv", "--reuid", "nobody", "--regid", "65534", "--clear-groups", "env", "--chdir", "/"]


class Cluster:
    def __init__(self, logs: Path) -> None:
        self.network, self.machines, self._logs = Network(), list[Machine](), logs
        self._data = SCRATCH / "data"
        self._data.mkdir(mode=0o700)
        signing_keys.draw_first_key(SiteSettings(data=self._data))
        self._store = self._add_postgres()
        self._add_bus()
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

    async def settle(self, machines: list[Machine] | None = None) -> None:
        """Until each is serving or standing by, and each name is served."""
        for name in {machine.name for machine in machines or self.machines}:
            await self._settle(self.named(name))

    async def _settle(self, replicas: list[Machine]) -> None:
        await until(
            lambda: all(m.up for m in replicas) and any(m.listening for m in replicas), f"{replicas[0].name} to be up"
        )

    async def supervise(self) -> None:
        while True:
            for machine in self.machines:
                machine.start_if_down()
            await asyncio.sleep(0.2)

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
                "DATA": str(self._data),
                "STORE": self._store,
                "LISTEN": f"{machine.address}:{GRPC}",
                "HTTP": f"{machine.address}:{HTTP}",
                "PEERS": ",".join(f"{name}={'|'.join(found[::order])}" for name, found in peers.items()),
                "NATS": ",".join(f"nats://{node.address}:{NATS}" for node in self.named("nats")),
                "CLOSED_SHARDS": closed_shards,
                "NO_LIMITS": "1",
            }
            ours = {f"FAIRTABLE_{name}": value for name, value in settings.items()}
            machine.environment = {"GRPC_VERBOSITY": "ERROR", **os.environ, **ours}

    def _add(self, host: str, name: str, port: int) -> Machine:
        machine = Machine(host, name, self.network.add(host), port, self._logs / f"{host}.log", [], dict(os.environ))
        self.machines.append(machine)
        return machine

    def _add_postgres(self) -> str:
        machine, programs = self._add("postgres", "postgres", POSTGRES), postgres_programs()
        folder, password = SCRATCH / "postgres", secrets.token_hex(12)
        folder.mkdir(mode=0o700)
        (folder / "password").write_text(password)
        for path in (folder, folder / "password"):
            shutil.chown(path, "nobody")
        making = [f"-D{folder}/data", "-Ufairtable", f"--pwfile={folder}/password", "-Ascram-sha-256", "-EUTF8"]
        subprocess.run([*_AS_NOBODY, f"{programs}/initdb", *making], stdout=subprocess.DEVNULL, check=True)
        (folder / "data" / "pg_hba.conf").write_text("host all all samenet scram-sha-256\n")
        serving = [f"-D{folder}/data", "-h", machine.address, "-k", "", "-N400", "-cdynamic_shared_memory_type=mmap"]
        machine.command = [*_AS_NOBODY, f"{programs}/postgres", *serving]
        return f"postgresql://fairtable:{password}@{machine.address}/postgres"

    def _add_bus(self) -> None:
        nodes, users = [self._add(f"nats-{n}", "nats", NATS) for n in range(3)], issue_credentials(self._data / "keys")
        for node in nodes:
            routes = [f"nats://{other.address}:{ROUTES}" for other in nodes if other is not node]
            config = {
                "server_name": node.host,
                "listen": f"{node.address}:{NATS}",
                "http": f"{node.address}:{HTTP}",
                "authorization": authorization(users),
                "jetstream": {"store_dir": str(SCRATCH / node.host)},
                "cluster": {"name": "chaos", "listen": f"{node.address}:{ROUTES}", "routes": routes},
            }
            (file := SCRATCH / f"{node.host}.conf").write_text(json.dumps(config, indent=2))
            node.command = [str(find_nats_server()), "--config", str(file)]
