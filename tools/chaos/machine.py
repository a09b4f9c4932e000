"""One test host, and the program that is started on it again whenever it ends."""

import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tools.chaos.network import on, with_uptime_of
from tools.chaos.wall_clock import WallClock


@dataclass(eq=False)
class Machine:
    host: str
    name: str
    """The service's name, which its standby shares."""
    address: str
    port: int
    log: Path
    command: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    clock: WallClock | None = None
    """NATS has none: a Go program asks the kernel for the time, past libfaketime."""
    as_user: list[str] = field(default_factory=list)
    starts: int = 0
    _process: subprocess.Popen[bytes] | None = None
    _held: int = 0
    _log_start: int = 0
    _listened: bool = False

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def listening(self) -> bool:
        """Of a service with a lease, only the holder listens."""
        if not self.running:
            return False
        # It listens until it ends, and a probe costs it a failed handshake.
        if not self._listened:
            with socket.socket() as probe:
                # The kernel answers at once, even for a process that is paused.
                probe.settimeout(0.05)
                self._listened = probe.connect_ex((self.address, self.port)) == 0
        return self._listened

    @property
    def up(self) -> bool:
        return self.listening or (self.running and b"standing by" in self._log_since_start())

    def start_if_down(self) -> None:
        if self._held or self.running:
            return
        # Last, since libfaketime makes files that another user could not open.
        faked = [f"{name}={value}" for name, value in self.clock.environment.items()] if self.clock else []
        with self.log.open("ab") as log:
            self._log_start, self.starts, self._listened = log.tell(), self.starts + 1, False
            self._process = subprocess.Popen(
                [*on(self.host), *with_uptime_of(self.host), *self.as_user, "env", *faked, *self.command],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    @contextmanager
    def dead(self) -> Iterator[None]:
        self._held += 1
        _signal(self._process_tree(), signal.SIGKILL)
        if self._process:
            self._process.wait()
        try:
            yield
        finally:
            self._held -= 1

    @contextmanager
    def paused(self) -> Iterator[None]:
        _signal(tree := self._process_tree(), signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(tree, signal.SIGCONT)

    def _log_since_start(self) -> bytes:
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read()

    def _process_tree(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if self._process and self.running:
                head = psutil.Process(self._process.pid)
                return [head, *head.children(recursive=True)]
        return []


def _signal(processes: list[psutil.Process], number: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
