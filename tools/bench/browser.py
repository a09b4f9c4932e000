"""What a browser does for a page: its headers, kept connections and cache. It counts the bytes that it is sent."""

import asyncio
import gzip
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import orjson

from tools.bench.websocket import WebSocket

_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
_FETCH = "Accept: */*\r\nSec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Dest: empty\r\n"


@dataclass
class Traffic:
    """By kind of request, with HTTP's headers and WebSocket's framing."""

    received: Counter[str] = field(default_factory=Counter)
    requests: Counter[str] = field(default_factory=Counter)
    unavailable: int = 0


def kind_of(method: str, route: str) -> str:
    """A request without its ids and its parameters' values."""
    path, _, query = route.partition("?")
    steps = ["ID" if any(map(str.isdigit, step)) else step for step in path.split("/")]
    names = "&".join(sorted(each.partition("=")[0] for each in query.split("&")))
    return f"{method} {'/'.join(steps)}{names and '?'}{names}"


class _CountedSocket(WebSocket):
    count: Callable[[int], None]

    def data_received(self, data: bytes) -> None:
        self.count(len(data))
        super().data_received(data)


class Browser:
    def __init__(self, port: int, token: str, traffic: Traffic) -> None:
        self._port, self._traffic = port, traffic
        self._headers = (
            f"Cookie: fairtable={token}\r\nOrigin: http://bench\r\nUser-Agent: {_AGENT}\r\n"
            "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: en\r\n"
        )
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._cache: dict[str, tuple[str, bytes]] = {}

    async def fetch(self, method: str, route: str, body: object = None, tries: int = 8) -> Any:
        """Like the page, it tries again after a 503."""
        sent, cached = b"" if body is None else orjson.dumps(body), self._cache.get(route)
        request = f"{method} /api/v1/{route} HTTP/1.1\r\nHost: bench\r\n{self._headers}{_FETCH}"
        request += f"If-None-Match: {cached[0]}\r\n" if cached else ""
        request += f"Content-Length: {len(sent)}\r\n" if method != "GET" else ""
        self._idle = [each for each in self._idle if not each[0].at_eof()]
        kept = bool(self._idle)
        reader, writer = self._idle.pop() if kept else await asyncio.open_connection("127.0.0.1", self._port)
        try:
            writer.write(request.encode() + b"\r\n" + sent)
            head = await reader.readuntil(b"\r\n\r\n")
            status, *lines = head.decode().strip().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines)
            content = await reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException as error:
            writer.close()
            # The server may close an idle connection just as it is used, and a browser then takes another.
            if kept and isinstance(error, ConnectionError | asyncio.IncompleteReadError):
                return await self.fetch(method, route, body, tries)
            raise
        self._idle.append((reader, writer))
        self._traffic.requests[kind := kind_of(method, route)] += 1
        self._traffic.received[kind] += len(head) + len(content)
        if cached and " 304 " in status:
            return orjson.loads(cached[1])
        if " 503 " in status and tries > 1:
            self._traffic.unavailable += 1
            await asyncio.sleep(0.7)
            return await self.fetch(method, route, body, tries - 1)
        if " 20" not in status:
            raise RuntimeError(f"{kind} was refused: {content.decode()}")
        content = gzip.decompress(content) if "content-encoding" in headers else content
        if "etag" in headers:
            self._cache[route] = headers["etag"], content
        return orjson.loads(content)

    async def socket(self, route: str, hear: Callable[[Any], None]) -> WebSocket:
        socket = _CountedSocket(f"/api/v1/{route}", "", lambda text: hear(orjson.loads(text)), self._headers)
        self._traffic.requests[kind := kind_of("WS", route)] += 1
        socket.count = lambda size: self._traffic.received.update({kind: size})
        await socket.connect(self._port)
        return socket

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()
