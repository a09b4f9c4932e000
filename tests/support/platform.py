"""The real platform, started by the real command, for a test to use and to break."""

import asyncio
import inspect
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres.connection import connect, schema_of

FAIRTABLE = [sys.executable, "-m", "fairtable_cli"]


class Platform:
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

    @property
    def stores(self):
        return StoreLocations(self.data, self.environment.get("FAIRTABLE_STORE", ""))

    def sql(self, store, statement):
        """Behind the service's back. `{bytes:ff}` is a literal, and `{position}` an event's place in the log."""
        if not self.stores.url:
            with closing(sqlite3.connect(self.stores.file(store))) as database, database:
                return database.execute(
                    re.sub(r"\{bytes:(\w*)}", r"x'\1'", statement).format(position="rowid")
                ).fetchall()
        with connect(self.stores.url, store) as database:
            done = database.execute(re.sub(r"\{bytes:(\w*)}", r"'\\x\1'", statement).format(position="notification_id"))
            return [tuple(row.values()) for row in done] if done.description else []

    def stored_bytes(self):
        """All that someone with the data folder and the database could read."""
        files = b"".join(file.read_bytes() for file in self.data.rglob("*") if file.is_file())
        tables = [
            self.sql(store, f"SELECT * FROM {table}")
            for store in self.stores.names()
            for table in ("stored_events", "shelves")
        ]
        return files + b"".join(
            v if isinstance(v, bytes) else str(v).encode() for rows in tables for row in rows for v in row
        )

    def lose_store(self, store):
        for file in self.data.glob(f"stores/{store}.*"):
            file.unlink()
        if self.stores.url:
            self.sql(store, f"DROP SCHEMA {schema_of(store)} CASCADE")

    def processes(self):
        return json.loads((self.data / "running.json").read_text())["processes"]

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


async def until(condition, seconds=60):
    """Waits for a plain or async function to give something true, and returns it."""
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        assert time.monotonic() < deadline, "it never came true"
        await asyncio.sleep(0.02)
