"""uvicorn's HTTP and WebSocket protocols, held to the limits in `connections.py`. By themselves they have none.

This relies on uvicorn's private parts. test_connections.py must pass before its version bound is raised.
"""

import asyncio
from contextlib import suppress
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import http11
from websockets.frames import CloseCode, Frame

from fairtable_gateway.http.connections import (
    CONTROL_FRAME_SECONDS,
    HEAD_SECONDS,
    LARGEST_FRAMING,
    LARGEST_HEAD,
    MOST_CONTROL_FRAMES,
    MOST_DISCARDED,
    MOST_HEADERS,
    MOST_PIPELINED,
    Connections,
    ReaderWatch,
)
from fairtable_gateway.http.errors import problem_response
from fairtable_runtime.rpc import ApiError

PIECE = 4096
"""The parser does not say where in a piece a request began, so a pipelined one may be this much over its limit."""
LAST_READ_SECONDS, LINGER_SECONDS = 0.25, 2

# A handshake is parsed a second time by websockets, which would refuse 8 KiB of cookies.
http11.MAX_LINE_LENGTH = 2 * LARGEST_HEAD


class BoundedHttp(HttpToolsProtocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = connections
        self._room, self._discarded = LARGEST_HEAD, 0
        self._in_head = self._in_body = False
        self._answering: RequestResponseCycle | None = None
        self._refusal: ApiError | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._reader = ReaderWatch(transport)
        if self._all.admit(transport):
            self._start_head_timer()
        else:
            self._refuse(ApiError("full", "the gateway has no room for another connection; try again later"))
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # uvicorn tells only the last of several pipelined requests, and a stream before it would never end.
        self._abandon_answer()
        self._stop_timer()
        self._unset_keepalive_if_required()
        self._reader.stop()
        self._all.forget(self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._reader.note_progress()

    def data_received(self, data: bytes) -> None:
        if self._refusal:
            self._discard(data)
            return
        try:
            self._parse(data)
        except httptools.HttpParserUpgrade:
            if self._should_upgrade():
                self._upgrade()
        except httptools.HttpParserError as error:
            ours = error.__context__
            self._refuse(ours if isinstance(ours, ApiError) else ApiError("bad_request", "this is not valid HTTP/1.1"))
        except ApiError as error:
            self._refuse(error)
        else:
            self._watch_unfinished_head()

    def _parse(self, data: bytes) -> None:
        """In pieces, because the parser gathers a whole header before it tells of it."""
        start = 0
        while start < len(data):
            piece = data[start : start + min(PIECE, self._room)]
            start += len(piece)
            self._room -= len(piece)
            self.parser.feed_data(piece)
            if not self._room:
                raise _framing_too_large() if self._in_body else _head_too_large()

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MOST_PIPELINED:
            raise ApiError("too_fast", f"at most {MOST_PIPELINED} requests may wait behind another on one connection")
        super().on_message_begin()
        self._in_head = True

    def on_header(self, name: bytes, value: bytes) -> None:
        # A trailer is dropped: it would join the headers after they have been checked.
        if self._in_head:
            if len(self.headers) >= MOST_HEADERS:
                raise _head_too_large()
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._stop_timer()
        self._unset_keepalive_if_required()
        self._all.unfinished_heads.discard(self.transport)
        super().on_headers_complete()
        self._in_head, self._in_body, self._room = False, True, LARGEST_FRAMING

    def on_body(self, body: bytes) -> None:
        self._room += len(body)
        if self.cycle and self.cycle.response_complete:
            self._discard(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._in_body, self._room, self._discarded = False, LARGEST_HEAD, 0
        if self._answering:
            self._all.waiting.discard(self.transport)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        self._answering = None
        super().on_response_complete()
        if self._answering:
            return
        self._all.waiting.add(self.transport)
        if self._refusal:
            self._send(self._refusal)
        else:
            self._watch_unfinished_head()

    def _upgrade(self) -> None:
        self._in_body = False
        if self._answering:
            self._refuse(ApiError("bad_request", "a WebSocket cannot be opened before earlier requests are answered"))
            return
        self._reader.stop()
        self._all.waiting.discard(self.transport)
        self.handle_websocket_upgrade()

    def _watch_unfinished_head(self) -> None:
        if self._in_head:
            self._all.unfinished_heads.add(self.transport)
            if not self._timer and not self._answering:
                self._unset_keepalive_if_required()
                self._start_head_timer()

    def _start_head_timer(self) -> None:
        def last_read() -> None:
            # If it was the gateway that stood still, the head is waiting to be read.
            late = ApiError("too_slow", f"a request's address and headers must arrive within {HEAD_SECONDS} seconds")
            self._timer = self.loop.call_later(LAST_READ_SECONDS, self._refuse, late)

        self._timer = self.loop.call_later(HEAD_SECONDS, last_read)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _discard(self, data: bytes) -> None:
        self._discarded += len(data)
        if self._discarded > MOST_DISCARDED:
            self.transport.abort()

    def _abandon_answer(self) -> None:
        if cycle := self._answering:
            self._answering, cycle.disconnected = None, True
            cycle.message_event.set()

    def _refuse(self, error: ApiError) -> None:
        """Nothing more is parsed. The whole requests that came before are answered first."""
        self._refusal = error
        self._stop_timer()
        if self._in_body:
            if self.pipeline:
                self.pipeline.popleft()
            elif self.cycle.response_started:
                self.transport.close()
            else:
                self._abandon_answer()
        if not self._answering:
            self._send(error)

    def _send(self, error: ApiError) -> None:
        if self.transport.is_closing():
            return
        response = problem_response(error)
        headers = b"".join(b"%b: %b\r\n" % header for header in (*response.raw_headers, (b"connection", b"close")))
        self.transport.write(b"%b%b\r\n%b" % (STATUS_LINE[error.status], headers, bytes(response.body)))
        # Closing with bytes unread would reset the connection, and the client could lose the answer.
        with suppress(OSError):
            self.transport.write_eof()
        self.flow.resume_reading()
        self._timer = self.loop.call_later(LINGER_SECONDS, self.transport.close)


def _head_too_large() -> ApiError:
    return ApiError(
        "head_too_large",
        f"a request's address and headers have at most {LARGEST_HEAD} bytes and {MOST_HEADERS} headers; "
        "in a browser, clear this site's cookies",
    )


def _framing_too_large() -> ApiError:
    return ApiError(
        "head_too_large",
        f"a body's chunk sizes, extensions and trailers have at most {LARGEST_FRAMING} bytes; send Content-Length",
    )


class BoundedWebSocket(WebSocketsSansIOProtocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = connections
        self._control_frames, self._counted_since = 0, self.loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._reader = ReaderWatch(self.transport)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._reader.stop()
        self._all.forget(self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._reader.note_progress()

    def handle_ping(self) -> None:
        if self._may_send_control_frame():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if self._may_send_control_frame():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._may_send_control_frame():
            super().handle_cont(event)

    def _may_send_control_frame(self) -> bool:
        """Pings, pongs and a message's later fragments reach no route, so no rate counts them."""
        if (now := self.loop.time()) - self._counted_since >= CONTROL_FRAME_SECONDS:
            self._control_frames, self._counted_since = 0, now
        self._control_frames += 1
        if self._control_frames > MOST_CONTROL_FRAMES and not self.transport.is_closing():
            self.conn.fail(CloseCode.POLICY_VIOLATION, "too many pings, pongs and fragments")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
        return not self.transport.is_closing()
