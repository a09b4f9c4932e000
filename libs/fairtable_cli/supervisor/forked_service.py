"""A service that is forked from the supervisor, so that all of them share the code that it has loaded."""

import gc
import os
import runpy
import signal
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from multiprocessing.context import ForkProcess

SHARED_MODULES = (
    "fairtable_runtime.process",
    "fairtable_domain.frames",
    "fairtable_domain.markup",
    "fairtable_api.live",
    "fairtable_api.tournaments.requests",
    "fairtable_api.tournaments.series",
    "fairtable_tournament_log.bundle",
)
"""With what they import, they are the code that several services need."""
CAN_FORK = sys.platform == "linux"
"""Elsewhere the system's libraries may not work in a forked process."""


class ForkedService(ForkProcess):
    """Runs `python -m MODULE`, and has what the supervisor uses of `Popen`. Its process must have no threads."""

    def __init__(self, command: list[str], environment: dict[str, str], prepare: Callable[[], None]) -> None:
        super().__init__()
        self._command, self._environment, self._prepare = command, environment, prepare
        for module in SHARED_MODULES:
            import_module(module)
        # The collector writes to whatever it looks at, and a page that is written to is shared no more.
        gc.freeze()
        self.start()

    def run(self) -> None:
        for number in signal.SIGTERM, signal.SIGHUP:
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        self._prepare()
        import_module("setproctitle").setproctitle(" ".join(self._command))
        os.environ.update(self._environment)  # noqa: TID251
        runpy.run_module(self._command[self._command.index("-m") + 1], run_name="__main__")

    def poll(self) -> int | None:
        return self.exitcode

    def send_signal(self, number: int) -> None:
        if self.pid and self.exitcode is None:
            os.kill(self.pid, number)

    def wait(self, timeout: float | None = None) -> None:
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired(self._command, timeout or 0)
