"""The real platform, started by the real command, for a test to use and to break."""

import asyncio
import inspect
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.stores import StoreAccess

FAIRTABLE = [sys.executable, "-m", "fairtable_cli"]


class Platform(StoreAccess):
    command = FAIRTABLE

    def __init__(self, data: Path, *flags, **environment):
        self.data, self.flags, self.environment = data, flags, environment
        self.log = data.with_suffix(".log")
        self.process, self.port = None, 0

    def start(self):
        """On the same port as before, if it has run before."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "up", "--data", str(self.data), "--port", str(self.port), *self.flags],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | self.environment,
                start_new_session=True,
            )
        said = self.process.stdout.readline()
        assert "ready" in said, self.log.read_text()
        self.url = said.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.communicate(timeout=20)
            self.process = None

    def assert_no_fault(self):
        said = self.log.read_text()
        assert "Traceback" not in said and "set aside" not in said, said

    def processes(self):
        return json.loads((self.data / "running.json").read_text())["processes"]

    def address(self, name):
        return self.processes()[name]["address"]

    def signal(self, name, number):
        os.kill(self.processes()[name]["pid"], number)

    async def kill(self, name):
        """`kill -9`, then waits until the supervisor has started its successor."""
        killed = self.processes()[name]["pid"]
        os.kill(killed, signal.SIGKILL)
        await until(lambda: self.processes()[name]["pid"] not in (killed, None))

    def kill_everything(self):
        family = psutil.Process(self.process.pid).children(recursive=True)
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.process = None
        wait_until_gone(family)


def open_store(stores, name):
    """A recorder that may write."""
    lease = stores.lease(name)
    assert lease is None or lease.take()
    return stores.open(name, lease)


def wait_until_gone(processes, seconds=10):
    deadline = time.monotonic() + seconds
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, f"{process} is still running"
                time.sleep(0.02)


async def until(condition, seconds=60, every=0.02):
    """Waits for a plain or async function to give something true, and returns it."""
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        assert time.monotonic() < deadline, "it never came true"
        await asyncio.sleep(every)
