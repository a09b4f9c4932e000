"""Servers of the benchmark's own, and what their processes use."""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

PEER = Path(__file__).parent / "boardgame_io" / "server.cjs"


@dataclass(frozen=True)
class Server:
    port: int
    ready_seconds: float
    processes: dict[str, psutil.Process]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def cpu_seconds(self) -> dict[str, float]:
        return {name: sum(process.cpu_times()[:2]) for name, process in self.processes.items()}

    def resident_bytes(self) -> int:
        """Shared pages count once for each process, so this errs high."""
        return sum(process.memory_info().rss for process in self.processes.values())


@contextmanager
def folder() -> Iterator[Path]:
    # Beside the checkout: /tmp is often memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name:
        yield Path(name)


@contextmanager
def fairtable(data: Path, python: str = sys.executable, **environment: str) -> Iterator[Server]:
    command = [python, "-m", "fairtable_cli", "up", "--data", str(data), "--port", "0", "--no-limits"]
    with _running(command, **environment) as (pid, ready):
        running = json.loads((data / "running.json").read_text())
        pids = {"up": pid} | {name: child["pid"] for name, child in running["processes"].items()}
        yield Server(int(running["url"].rpartition(":")[2]), ready, {n: psutil.Process(p) for n, p in pids.items()})


@contextmanager
def new_fairtable(python: str = sys.executable) -> Iterator[Server]:
    with folder() as data, fairtable(data, python) as server:
        yield server


@contextmanager
def boardgame_io(on_files: bool) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with folder() as data:
        # A larger young generation, and production mode, which drops its logging and its checks of the state.
        command = ["node", "--max-semi-space-size=64", str(PEER), str(port), *[str(data)] * on_files]
        with _running(command, NODE_ENV="production") as (pid, ready):
            yield Server(port, ready, {"node": psutil.Process(pid)})


@contextmanager
def _running(command: list[str], **environment: str) -> Iterator[tuple[int, float]]:
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            if not process.stdout or "ready" not in process.stdout.readline():
                raise SystemExit(f"`{' '.join(command)}` did not start")
            yield process.pid, time.monotonic() - started
        finally:
            process.terminate()


def sync_ms() -> float:
    times = []
    with folder() as data, (data / "probe").open("wb", buffering=0) as file:
        for _ in range(200):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000
