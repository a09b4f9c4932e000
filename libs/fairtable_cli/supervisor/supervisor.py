"""The whole platform as child processes: a nats-server and every service."""

import http.client
import json
import os
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from pydantic import Field

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import locks_and_ports
from fairtable_cli.supervisor.nats_server import find_nats_server
from fairtable_cli.supervisor.process import Child, child_environment
from fairtable_domain.match_ids import engine_name
from fairtable_rules import games
from fairtable_runtime import signing_keys
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.service_auth import ServiceCredentials, issue_credentials
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import StoreLocations

SERVICES = ("gateway", "accounts", "matchmaking", "dealer", "feed", "tournaments", "review", "bots")
START_SECONDS = 60


class SupervisorSettings(SiteSettings):
    nice: int = Field(default=10, ge=0, le=19)


class Supervisor:
    def __init__(self, data: Path, port: int, host: str = "127.0.0.1", no_limits: bool = False) -> None:
        self.data, self._host, self._port, self._no_limits = data.absolute(), host, port, no_limits
        self._site = SupervisorSettings.from_environment(data=self.data)
        self._children: list[Child] = []
        self._addresses: dict[str, str] = {}
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as held:
            # Every child holds the lock too, so the folder is in use for as long as any of them lives.
            lock = held.enter_context(locks_and_ports.lock_folder(self.data)).fileno()
            # The port stays ours while the gateway restarts, and callers wait instead of being refused.
            listener = held.enter_context(locks_and_ports.listen(self._host, self._port))
            self._port = listener.getsockname()[1]
            self._host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._host, self._host)
            StoreLocations.from_settings(self._site)
            locks_and_ports.allow_many_connections()
            names = [*SERVICES, *map(engine_name, games())]
            ports = locks_and_ports.free_inner_ports(len(names) + 1)
            self._addresses = {name: f"127.0.0.1:{port}" for name, port in zip(["nats", *names], ports, strict=True)}
            signing_keys.draw_first_key(self._site)
            credentials = issue_credentials(self.data / "keys")
            signing_keys.successions(self._site)
            self._children = [] if self._site.nats else [self._nats(lock, credentials)]
            self._children += [self._service(name, lock, listener.fileno()) for name in names]
            for child in self._children:
                # On one busy machine, whatever no move waits for gives way.
                child.niceness = 0 if child.name.startswith(("gateway", "engine", "dealer")) else self._site.nice
            held.callback(self._stop)
            self._start_due_children()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @property
    def url(self) -> str:
        return f"http://[{self._host}]:{self._port}" if ":" in self._host else f"http://{self._host}:{self._port}"

    def wait_until_ready(self, stop: threading.Event) -> bool:
        """False if told to stop first."""
        deadline = time.monotonic() + START_SECONDS
        while not stop.wait(0.05):
            self._start_due_children()
            if failing := [child.name for child in self._children if child.crashes >= 3]:
                raise Failure(f"{', '.join(failing)} cannot start; the lines above say why")
            if self._ready():
                return True
            if time.monotonic() > deadline:
                raise Failure(f"not ready after {START_SECONDS} seconds; {self.url}/readyz?all=true said why")
        return False

    def keep_running(self, stop: threading.Event) -> None:
        while not stop.wait(0.1):
            self._start_due_children()

    def _ready(self) -> bool:
        try:
            with closing(http.client.HTTPConnection(self._host, self._port, timeout=0.5)) as connection:
                connection.request("GET", "/readyz?all=true")
                return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False

    def _start_due_children(self) -> None:
        if sum(child.start_if_due() for child in self._children):
            processes = {
                child.name: {"pid": child.process and child.process.pid, "address": self._addresses[child.name]}
                for child in self._children
            }
            temporary = self.data / "running.json.new"
            try:
                temporary.write_text(
                    json.dumps({"url": self.url, "pid": os.getpid(), "processes": processes}, indent=2)
                )
                temporary.replace(self.data / "running.json")
            except OSError as error:
                print(f"cannot write running.json: {error.strerror}", file=sys.stderr)

    def _stop(self) -> None:
        deadline = time.monotonic() + 4
        for bus in (False, True):
            children = [child for child in self._children if (child.name == "nats") == bus]
            for child in children:
                child.ask_to_stop()
            for child in children:
                child.make_sure_stopped(deadline)
        (self.data / "running.json").unlink(missing_ok=True)

    def _nats(self, lock: int, credentials: dict[str, ServiceCredentials]) -> Child:
        folder = self.data / "nats"
        folder.mkdir(mode=0o700, exist_ok=True)
        config = {
            "listen": self._addresses["nats"],
            "authorization": authorization(credentials),
            "jetstream": {"store_dir": str(folder)},
            "log_file": str(folder / "nats.log"),
            "logfile_size_limit": 10_000_000,
        }
        file = folder / "nats.conf"
        file.touch(mode=0o600)
        file.write_text(json.dumps(config, indent=2, ensure_ascii=False), "utf-8")
        return Child("nats", [str(find_nats_server()), "--config", str(file)], child_environment(), (lock,))

    def _service(self, name: str, lock: int, listener: int) -> Child:
        settings = {
            "NAME": name,
            "DATA": str(self.data),
            "LISTEN": self._addresses[name],
            "PEERS": ",".join(f"{peer}={at}" for peer, at in self._addresses.items() if peer != "nats"),
            "NATS": ",".join(self._site.nats) or f"nats://{self._addresses['nats']}",
            "HTTP": f"fd:{listener}",
            "NO_LIMITS": str(int(self._no_limits)),
        }
        if first := self._site.metrics:
            # One port each, counting from the one given.
            host, _, port = first.rpartition(":")
            settings["METRICS"] = (
                f"{host}:{int(port) + list(self._addresses).index(name) - 1}" if port.isdigit() else first
            )
        # -P keeps the current folder off the import path. The name at the end is for `ps`.
        command = [sys.executable, "-P", "-m", f"fairtable_{name.partition('-')[0]}", name]
        return Child(name, command, child_environment(**settings), (lock, listener) if name == "gateway" else (lock,))
