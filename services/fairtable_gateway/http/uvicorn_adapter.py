"""Uses of uvicorn's private parts. test_uvicorn_adapter.py must pass before its version bound is raised."""

import asyncio
import contextlib
from collections.abc import Iterator
from email.utils import formatdate

import uvicorn
from starlette.types import Scope, Send

from fairtable_runtime.asyncutil import now


class Exchange:
    """One request or WebSocket. ASGI hides its connection, but uvicorn's `send` is a method of what holds it."""

    def __init__(self, scope: Scope, send: Send) -> None:
        self._is_http, self._holder = scope["type"] == "http", send.__self__  # type: ignore[attr-defined]
        self.transport: asyncio.Transport = self._holder.transport

    @property
    def unanswered(self) -> bool:
        """Whether it is an HTTP request whose answer has not begun."""
        return self._is_http and not self._holder.response_started

    def cut_off(self) -> None:
        """Closes the connection, without uvicorn logging an unfinished answer as a crash."""
        if self._is_http:
            self._holder.disconnected = True
        self.transport.close()


class EmbeddedServer(uvicorn.Server):
    """A server that its owner stops, step by step."""

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The service handles signals itself."""
        yield

    async def main_loop(self) -> None:
        """`Date` is site time, like every time in an answer, since the page counts down by it."""
        while not self.should_exit:
            seconds, ms = divmod(now(), 1000)
            self.server_state.default_headers = [(b"date", formatdate(seconds, usegmt=True).encode())]
            await asyncio.sleep(1 - ms / 1000)

    def stop_accepting(self) -> None:
        for server in self.servers if self.started else ():
            server.close()

    def close_gracefully(self) -> None:
        """Closes idle connections and WebSockets now, and the others after their answers."""
        for connection in list(self.server_state.connections):
            # uvicorn closes an open socket with 1012, but would answer 500 to one that is still opening.
            if getattr(connection, "handshake_complete", True):
                connection.shutdown()
            else:
                connection.transport.close()

    def close_at_once(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.close()
