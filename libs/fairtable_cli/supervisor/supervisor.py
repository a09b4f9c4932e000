"""The whole platform as child processes: a nats-server and every service."""

import json
import os
import shutil
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from pydantic import Field

from fairtable_cli.backups.data_folder import attempting
from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import RUNNING_FILE, locks_and_ports, running_site
from fairtable_cli.supervisor.forked_service import CAN_FORK
from fairtable_cli.supervisor.nats_server import find_nats_server
from fairtable_cli.supervisor.process import Child, child_environment
from fairtable_cli.supervisor.running_site import RunningProcess, RunningSite
from fairtable_cli.supervisor.startup import NOT_FOR_PLAY, ReadinessProbe, StartupProgress
from fairtable_domain.match_ids import engine_name, game_of
from fairtable_rules import games, is_installed
from fairtable_rules.registry import is_built_in
from fairtable_runtime import signing_keys
from fairtable_runtime.environment import Seconds
from fairtable_runtime.file_limit import allow_many_connections
from fairtable_runtime.mail_settings import MailSettings
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.service_auth import ServiceCredentials, issue_credentials, kind_of
from fairtable_runtime.storage.locations import StoreLocations, StoresUnreachable

SERVICES = ("gateway", "accounts", "matchmaking", "dealer", "feed", "tournaments", "review", "bots", "messages")
LAST_SECONDS = 3


def service_names(stores: StoreLocations) -> list[str]:
    """With an engine for each game, also one that has been taken away: other services still read its facts."""
    try:
        stored = [name for name in stores.names() if kind_of(name) == "engine"]
    except StoresUnreachable as error:
        print(f"{error}; a game that was taken away gets no engine until the next start", file=sys.stderr)
        stored = []
    built_in = [engine_name(game) for game in games() if is_built_in(game)]
    added = [engine_name(game) for game in games() if not is_built_in(game)]
    taken_away = [name for name in stored if not is_installed(game_of(name))]
    # Metrics ports are counted in this order, and messages came after the first engines had theirs.
    return [*sorted([*SERVICES, *built_in], key=lambda name: name == "messages"), *sorted(added + taken_away)]


class SupervisorSettings(MailSettings):
    nice: int = Field(default=10, ge=0, le=19)
    drain_seconds: Seconds = 0


class Supervisor:
    def __init__(self, data: Path, port: int, host: str = "127.0.0.1", no_limits: bool = False) -> None:
        self.data, self._host, self._port, self._no_limits = data.absolute(), host, port, no_limits
        self._site = SupervisorSettings.from_environment(data=self.data)
        self._children: list[Child] = []
        self._addresses: dict[str, str] = {}
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with attempting(f"start a site in {self.data}"), ExitStack() as held:
            # Every child holds the lock too, so the folder is in use for as long as any of them lives.
            lock = held.enter_context(locks_and_ports.lock_folder(self.data)).fileno()
            # The port stays ours while the gateway restarts, and callers wait instead of being refused.
            listener = held.enter_context(locks_and_ports.listen(self._host, self._port))
            self._port = listener.getsockname()[1]
            # A site that listens everywhere does not know by which name people reach it.
            if not self._site.site_url and self._host not in ("0.0.0.0", "::", ""):
                self._site = self._site.model_copy(update={"site_url": self.url})
            self._site.mail_server()
            self._host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._host, self._host)
            names = service_names(StoreLocations.from_settings(self._site))
            allow_many_connections()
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

    @property
    def site_url(self) -> str:
        """For a link that people will open."""
        return self._site.site_url or self.url

    def wait_until_ready(self, stop: threading.Event) -> bool:
        """False if told to stop first."""
        progress = StartupProgress(time.monotonic())
        with closing(ReadinessProbe(self._host, self._port)) as probe:
            while not stop.wait(0.05):
                for name in self._start_due_children():
                    progress.restarted(name)
                if failing := [c.name for c in self._children if c.exits >= 3 and c.name != NOT_FOR_PLAY]:
                    why = f"{self.data / 'nats' / 'nats.log'} says" if failing == ["nats"] else "the lines above say"
                    raise Failure(f"{', '.join(failing)} cannot start; {why} why")
                if (not_answering := probe.not_answering()) is not None:
                    progress.hear(not_answering, time.monotonic())
                if progress.ready:
                    return True
                if progress.ready_for_play:
                    print("messages is not answering yet; play works, but notices, mail and chat wait", file=sys.stderr)
                    return True
                progress.look({c.name: c.process.pid or 0 for c in self._children if c.process}, time.monotonic())
        return False

    def keep_running(self, stop: threading.Event) -> None:
        while not stop.wait(0.5):
            self._start_due_children()

    def _start_due_children(self) -> list[str]:
        if started := [child.name for child in self._children if child.start_if_due()]:
            processes = {
                child.name: RunningProcess(
                    pid=child.process.pid if child.process else None, address=self._addresses[child.name]
                )
                for child in self._children
            }
            running = RunningSite(url=self.url, site_url=self._site.site_url, pid=os.getpid(), processes=processes)
            try:
                running_site.write(self.data, running)
            except OSError as error:
                print(f"cannot write {RUNNING_FILE}: {error.strerror}", file=sys.stderr)
        return started

    def _stop(self) -> None:
        for bus in (False, True):
            # A service keeps its own deadline, and logs why it missed it. This one is for a process that cannot run.
            own = 0 if bus else self._site.stop_seconds + max(0, self._site.drain_seconds)
            deadline = time.monotonic() + own + LAST_SECONDS
            children = [child for child in self._children if (child.name == "nats") == bus]
            for child in children:
                child.ask_to_stop()
            for child in children:
                child.make_sure_stopped(deadline)
        (self.data / RUNNING_FILE).unlink(missing_ok=True)

    def _nats(self, lock: int, credentials: dict[str, ServiceCredentials]) -> Child:
        folder = self.data / "nats"
        folder.mkdir(mode=0o700, exist_ok=True)
        # An earlier release kept the facts here. Nothing needs them, and the services now ask for a stream in memory.
        shutil.rmtree(folder / "jetstream", ignore_errors=True)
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
            # On one machine a peer cannot go silently, since the kernel closes its connections.
            "PING_SECONDS": "2" if self._site.nats else "60",
            "SITE_URL": self._site.site_url,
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
        files = (lock, listener) if name == "gateway" else (lock,)
        return Child(name, command, child_environment(**settings), files, CAN_FORK)
