"""The HTTP server."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from fairtable_gateway.http.connections import IDLE_SECONDS, LARGEST_SOCKET_MESSAGE, Connections
from fairtable_gateway.http.errors import problem_response
from fairtable_gateway.http.uvicorn_adapter import EmbeddedServer, Exchange
from fairtable_gateway.http.uvicorn_protocols import BoundedHttp, BoundedWebSocket
from fairtable_runtime.file_limit import allow_many_connections
from fairtable_runtime.rpc import unavailable

TRANSPORT = "fairtable.transport"
"""The key in a request's scope of the connection itself, to which frames are written."""
STAYS_OPEN = "fairtable.stays_open"
"""The key of an event that a stream or a long poll sets."""
STREAM_GRACE, REQUEST_GRACE = 0.3, 2.0


class HttpServer(EmbeddedServer):
    def __init__(self, app: ASGIApp, address: str) -> None:
        """`address` is `HOST:PORT`, or `fd:N` for a socket that is already listening."""
        host, _, port = address.rpartition(":")
        self._socket = socket.socket(fileno=int(port)) if host == "fd" else socket.create_server((host, int(port)))
        self._in_flight: dict[asyncio.Task[object], asyncio.Event] = {}
        self.connections = Connections(allow_many_connections())
        config = uvicorn.Config(
            self._with_transport(app),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            http=partial(BoundedHttp, self.connections),  # type: ignore[arg-type]
            ws=partial(BoundedWebSocket, self.connections),  # type: ignore[arg-type]
            ws_per_message_deflate=False,
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            # Within the minute after which proxies drop a silent socket.
            ws_ping_interval=45,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=1,
            backlog=4096,
        )
        super().__init__(config)

    async def serve_until_stopped(self) -> None:
        try:
            await self.serve([self._socket])
        except asyncio.CancelledError:
            self.close_at_once()
            raise

    async def drain(self, seconds: float) -> None:
        """Serves for as long as a load balancer needs to notice, and then closes every connection."""
        await asyncio.sleep(seconds)
        self.stop_accepting()
        # A request that is already on its way would otherwise meet a closed connection.
        await asyncio.sleep(0.05)
        self.close_gracefully()
        await self._finish(STREAM_GRACE, lambda stays_open: stays_open.is_set())
        await self._finish(REQUEST_GRACE - STREAM_GRACE, lambda _: True)
        await self._finish(0.1, lambda _: False)

    async def _finish(self, seconds: float, cut_off: Callable[[asyncio.Event], bool]) -> None:
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)
        for task, stays_open in self._in_flight.items():
            if cut_off(stays_open):
                task.cancel()

    def _with_transport(self, app: ASGIApp) -> ASGIApp:
        async def called(scope: Scope, receive: Receive, send: Send) -> None:
            exchange, task = Exchange(scope, send), asyncio.current_task()
            assert task
            scope[TRANSPORT] = exchange.transport
            scope[STAYS_OPEN] = self._in_flight[task] = asyncio.Event()
            try:
                await app(scope, receive, send)
            except asyncio.CancelledError:
                # The gateway is stopping, which uvicorn would log as a crash of each request in flight.
                if exchange.unanswered:
                    await problem_response(unavailable("this gateway"))(scope, receive, send)
                exchange.cut_off()
            finally:
                del self._in_flight[task]

        return called
