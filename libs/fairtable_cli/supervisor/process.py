"""One supervised process."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass, field
from functools import partial

from fairtable_cli.supervisor.forked_service import ForkedService

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
STABLE_SECONDS = 10
"""A process that lived this many seconds is restarted at once; a shorter life doubles the wait."""


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str]
    files: tuple[int, ...]
    forks: bool = False
    """At its first start. A later one loads the code afresh, which may have been upgraded meanwhile."""
    niceness: int = field(default=0, init=False)
    process: subprocess.Popen[bytes] | ForkedService | None = field(default=None, init=False)
    exits: int = field(default=0, init=False)
    crashes: int = field(default=0, init=False)
    """In a row, each soon after starting."""
    _started: float = field(default=0, init=False)
    _due: float = field(default=0, init=False)

    def start_if_due(self) -> bool:
        """Starts it if it is due. Whether it did."""
        now = time.monotonic()
        if self.process and (code := self.process.poll()) is not None:
            self.exits += 1
            self.crashes = self.crashes + 1 if now - self._started < STABLE_SECONDS else 1
            self.process, self._due = None, now + min(5, 0.05 * (2 ** min(self.crashes, 8) - 2))
            how = f"was ended by signal {-code}" if code < 0 else f"exited with {code}"
            print(f"{self.name} {how}; starting it again", file=sys.stderr, flush=True)
        if self.process or now < self._due:
            return False
        self._started, prepare = now, partial(_die_with_supervisor, os.getpid(), self.niceness)
        if self.forks and not self.exits:
            self.process = ForkedService(self.command, self.environment, prepare)
        else:
            self.process = subprocess.Popen(
                self.command, env=self.environment, pass_fds=self.files, stdin=subprocess.DEVNULL, preexec_fn=prepare
            )
        return True

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.terminate()
            # A process that somebody has paused would not hear it.
            self.process.send_signal(signal.SIGCONT)

    def make_sure_stopped(self, deadline: float) -> None:
        if self.process:
            try:
                self.process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                self.process.kill()
                print(f"{self.name} did not stop in time, and was killed", file=sys.stderr, flush=True)
                self.process.wait()


def _die_with_supervisor(supervisor: int, niceness: int) -> None:
    """Runs in the child: even `kill -9` of the supervisor must leave nothing behind."""
    # Ctrl-C reaches the whole group, and must not leave a traceback from a service that is still starting.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != supervisor:
        os._exit(1)


def child_environment(**settings: str) -> dict[str, str]:
    """This process's environment, with these `FAIRTABLE_*` settings on top."""
    inherited = {"GRPC_VERBOSITY": "ERROR", **os.environ}  # noqa: TID251
    return inherited | {f"FAIRTABLE_{name}": value for name, value in settings.items()}
