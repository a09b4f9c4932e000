"""Just enough of a WebSocket client that the driver is not what is measured."""

import asyncio
import struct
from collections.abc import Callable
from typing import cast

_HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: bench\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n{}"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: c2l4dGVlbiBsZXR0ZXJzLg==\r\n\r\n"
)
_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A


class WebSocket(asyncio.Protocol):
    def __init__(self, path: str, token: str, on_message: Callable[[bytes], None], headers: str = "") -> None:
        headers += f"Authorization: Bearer {token}\r\n" if token else ""
        self._request = _HANDSHAKE.format(path, headers).encode()
        self.on_message, self._unread, self._open = on_message, b"", False

    async def connect(self, port: int) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(self._request)

    def send(self, text: bytes, kind: int = _TEXT) -> None:
        """Under a mask of zeros, which a server has to undo like any other."""
        size = len(text)
        head = struct.pack("!BB4x", kind, 0x80 | size) if size < 126 else struct.pack("!BBH4x", kind, 0xFE, size)
        self._transport.write(head + text)

    def close(self) -> None:
        if not self._transport.is_closing():
            self.send(struct.pack("!H", 1000), _CLOSE)
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._open and (head := data.find(b"\r\n\r\n")) >= 0:
            if not data.startswith(b"HTTP/1.1 101"):
                raise SystemExit(f"a socket was refused: {data.decode()}")
            self._open, at = True, head + 4
        while self._open and len(data) >= at + 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if len(data) < start + size:
                break
            if data[at] == _TEXT:
                self.on_message(data[start : start + size])
            elif data[at] == _PING:
                self.send(data[start : start + size], _PONG)
            at = start + size
        self._unread = data[at:]
