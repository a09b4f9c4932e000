"""The HTTP server for metrics and probes. It has its own thread and loop, so it answers when the service is stuck."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST

LARGEST_HEAD, HEAD_SECONDS, ANSWER_SECONDS = 64 * 1024, 5, 5
MOST_CONNECTIONS = 64
_END_OF_HEAD = b"\r\n\r\n"


class ProbeServer:
    def __init__(self, answer: Callable[[str], tuple[int, bytes]]) -> None:
        self._answer = answer
        self._open: list[asyncio.StreamWriter] = []

    def start(self, listening: socket.socket) -> None:
        threading.Thread(target=asyncio.run, args=[self.serve(listening)], name="probes", daemon=True).start()

    async def serve(self, listening: socket.socket) -> None:
        server = await asyncio.start_server(self._connected, sock=listening, limit=LARGEST_HEAD - len(_END_OF_HEAD))
        await server.serve_forever()

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._open.append(writer)
        # The oldest goes, so that connections left open cannot fail a probe and have the service restarted.
        if len(self._open) > MOST_CONNECTIONS:
            self._open.pop(0).transport.abort()
        try:
            with suppress(OSError, asyncio.IncompleteReadError):
                status, body = await self._answer_to(reader)
                writer.write(
                    f"HTTP/1.0 {status} {HTTPStatus(status).phrase}\r\nContent-Type: {CONTENT_TYPE_LATEST}\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n".encode()
                    + body
                )
                writer.close()
                async with asyncio.timeout(ANSWER_SECONDS):
                    await writer.wait_closed()
        finally:
            writer.transport.abort()
            with suppress(ValueError):
                self._open.remove(writer)

    async def _answer_to(self, reader: asyncio.StreamReader) -> tuple[int, bytes]:
        try:
            async with asyncio.timeout(HEAD_SECONDS):
                head = await reader.readuntil(_END_OF_HEAD)
        except TimeoutError:
            return 408, b"a request must arrive within %d seconds\n" % HEAD_SECONDS
        except asyncio.LimitOverrunError:
            return 431, b"a request has at most %d bytes\n" % LARGEST_HEAD
        method, _, rest = head.decode("latin-1").partition(" ")
        if method != "GET":
            return 501, b"only GET is answered\n"
        return self._answer(rest.partition(" ")[0].partition("?")[0])
