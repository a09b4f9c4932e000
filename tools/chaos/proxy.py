"""What stands before the gateways: it takes them in turn, and drops one that fails its health check."""

import asyncio
import itertools
from contextlib import suppress

import aiohttp

from tools.chaos.cluster import HTTP

URL = f"http://127.0.0.1:{HTTP}"
CHECK_EVERY, CHECK_SECONDS = 1, 3
"""As in deploy/proxy/Caddyfile."""


class Proxy:
    def __init__(self, gateways: list[str]) -> None:
        self._gateways, self._turns = gateways, itertools.count()
        self.healthy: set[str] = set()
        self._callers: dict[asyncio.StreamWriter, str] = {}

    async def run(self) -> None:
        async with await asyncio.start_server(self._serve, "127.0.0.1", HTTP):
            await asyncio.gather(*map(self._check, self._gateways))

    async def _check(self, gateway: str) -> None:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=CHECK_SECONDS)) as session:
            while True:
                try:
                    async with session.get(f"http://{gateway}:{HTTP}/healthz", raise_for_status=True):
                        self.healthy.add(gateway)
                except (aiohttp.ClientError, TimeoutError):
                    self.healthy.discard(gateway)
                    for caller in [caller for caller, at in self._callers.items() if at == gateway]:
                        caller.transport.abort()
                await asyncio.sleep(CHECK_EVERY)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if healthy := sorted(self.healthy):
                gateway = self._callers[writer] = healthy[next(self._turns) % len(healthy)]
                answers, requests = await asyncio.wait_for(asyncio.open_connection(gateway, HTTP), 1)
                await asyncio.gather(_pipe(reader, requests), _pipe(answers, writer))
        self._callers.pop(writer, None)
        writer.close()


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while (chunk := await reader.read(65536)) and not writer.is_closing():
            writer.write(chunk)
            await writer.drain()
    writer.close()
