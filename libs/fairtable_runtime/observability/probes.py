"""Plain HTTP for Prometheus and an orchestrator. It runs on a thread, so it answers on standby too."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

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
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            timeout = 5

            def do_GET(self) -> None:
                status, body = answer(self.path.partition("?")[0])
                self.send_response_only(status)
                self.send_header("Content-Type", CONTENT_TYPE_LATEST)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_: object) -> None:
                pass

        class Server(ThreadingHTTPServer):
            def handle_error(self, *_: object) -> None:
                """A prober that hangs up is not worth logging."""

        host, _, port = address.rpartition(":")
        try:
            server = Server((host, int(port)), Handler)
        except (OSError, ValueError, OverflowError) as error:
            raise SystemExit(f"FAIRTABLE_METRICS: cannot listen on {address}: {error}") from None
        threading.Thread(target=server.serve_forever, args=[5], name="probes", daemon=True).start()
