"""A connection, written to directly: a trip through ASGI for each frame costs many times the write."""

import asyncio
import socket
import struct
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fairtable_gateway.http.server import TRANSPORT
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc import ApiError

STALL_SECONDS = 5
"""A viewer whose socket is full, and takes nothing for this long, is dropped."""
SOCKET_BUFFER = 32 * 1024
"""Left alone, the kernel would keep megabytes for a viewer who reads nothing."""
MOST_UNSENT = 8 * 1024 * 1024
"""More than a player's frames of the longest match, so only one who has stopped reading can reach it."""


class Disconnected(Exception):
    """The viewer has left, or was dropped."""


@dataclass(frozen=True, slots=True)
class Message:
    text: bytes
    """JSON. With none it is a heartbeat."""
    heading: bytes = b""
    """The lines that come before it in a server-sent event."""


def for_sockets(messages: Sequence[Message]) -> bytes:
    """Text frames of RFC 6455. A server's are not masked, so they are the same for everyone."""
    return b"".join(_framed(message.text) for message in messages if message.text)


def _framed(text: bytes) -> bytes:
    if (size := len(text)) < 126:
        return struct.pack("!BB", 0x81, size) + text
    return (struct.pack("!BBH", 0x81, 126, size) if size < 2**16 else struct.pack("!BBQ", 0x81, 127, size)) + text


def for_event_streams(messages: Sequence[Message]) -> bytes:
    """Server-sent events, as one chunk of HTTP/1.1."""
    events = b"".join(b"%bdata: %b\n\n" % (m.heading, m.text) if m.text else b":\n\n" for m in messages)
    return b"%x\r\n%b\r\n" % (len(events), events)


Encoding = Callable[[Sequence[Message]], bytes]


class SocketWriter:
    def __init__(self, scope: Scope) -> None:
        self.transport: asyncio.Transport = scope[TRANSPORT]
        self.encode: Encoding = for_sockets if scope["type"] == "websocket" else for_event_streams
        if not self.transport.is_closing():
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER)

    async def send(self, message: Message) -> None:
        await self.write(self.encode([message]))

    async def write(self, encoded: bytes) -> None:
        """Waits until the socket has taken it, so nothing piles up behind it."""
        transport = self.transport
        if transport.is_closing():
            raise Disconnected
        transport.write(encoded)
        # Also gives others their turn while one viewer catches up.
        await asyncio.sleep(0)
        await self.emptied()

    async def emptied(self) -> None:
        transport = self.transport
        least, since = transport.get_write_buffer_size(), monotonic()
        while not transport.is_closing() and (unsent := transport.get_write_buffer_size()):
            if unsent < least:
                least, since = unsent, monotonic()
            elif monotonic() - since > STALL_SECONDS:
                transport.abort()
                raise Disconnected
            await asyncio.sleep(0.05)


class PlayerSocketWriter(SocketWriter):
    """A WebSocket on which a move's frame and its answer go out in one write."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._loop, self._held, self.answer_due = asyncio.get_running_loop(), b"", False

    def send_frame(self, frame: bytes) -> bool:
        """Whether there was room."""
        if self.transport.get_write_buffer_size() > MOST_UNSENT:
            return False
        self._held += _framed(frame)
        if self.answer_due and len(self._held) < SOCKET_BUFFER:
            # An answer that came along with the frame is ready one turn of the loop from now.
            self._loop.call_soon(self._loop.call_soon, self._flush)
        else:
            self._flush()
        return True

    async def answer(self, text: bytes) -> None:
        self._held, self.answer_due = self._held + _framed(text), False
        self._flush()
        if self.transport.get_write_buffer_size():
            await self.emptied()

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self.transport.is_closing():
            self.transport.write(held)


async def until_disconnected(showing: Coroutine[Any, Any, None], receive: Receive) -> None:
    """Whatever the viewer sends is ignored."""

    async def listen() -> None:
        while not (await receive())["type"].endswith(".disconnect"):
            pass

    tasks = asyncio.create_task(showing), asyncio.create_task(listen())
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    # After a refusal the stream just ends, and the viewer resumes.
    with suppress(Disconnected, ApiError):
        for task in done:
            task.result()


class EventStream(Response):
    def __init__(self, show: Callable[[SocketWriter], Coroutine[Any, Any, None]]) -> None:
        self._show, self.status_code, self.background = show, 200, None
        self.media_type = "text/event-stream"
        self.init_headers({"X-Accel-Buffering": "no", "Transfer-Encoding": "chunked"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        await until_disconnected(self._show(SocketWriter(scope)), receive)
        if not scope[TRANSPORT].is_closing():
            await send({"type": "http.response.body", "body": b""})
        else:
            # The server would log a response that is neither complete nor known to be cut off.
            while (await receive())["type"] != "http.disconnect":
                pass
