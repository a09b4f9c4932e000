"""Plain HTTP for Prometheus and an orchestrator. It runs on a thread, so it answers on standby too."""

import socket
import time

from prometheus_client import generate_latest

from fairtable_runtime.observability.probe_server import ProbeServer

HUNG_SECONDS = 60
"""Seconds for which the event loop may give no sign of life."""


class Probes:
    def __init__(self) -> None:
        self.ready, self.loop_seen = False, time.monotonic()

    def answer(self, path: str) -> tuple[int, bytes]:
        alive = time.monotonic() - self.loop_seen < HUNG_SECONDS
        if path == "/metrics":
            return 200, generate_latest()
        if path not in ("/livez", "/readyz"):
            return 404, b"there are /metrics, /livez and /readyz\n"
        return (200, b"ok\n") if alive and (self.ready or path == "/livez") else (503, b"not now\n")

    def listen(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        try:
            listening = socket.create_server((host, int(port)))
        except (OSError, ValueError, OverflowError) as error:
            raise SystemExit(f"FAIRTABLE_METRICS: cannot listen on {address}: {error}") from None
        ProbeServer(self.answer).start(listening)
