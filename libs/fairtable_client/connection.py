"""HTTP and WebSocket to one server, tried again for as long as trying again can help."""

import asyncio
import io
import random
import time
from collections.abc import AsyncGenerator
from typing import Any, cast
from urllib.parse import urlencode

import aiohttp
import orjson

from fairtable_client.errors import Problem, Unreachable
from fairtable_client.shapes import Json, T

PASSING = (408, 429, 502, 503, 504)
_MOST_TAGGED = 8
_DROPPED = (aiohttp.ClientError, TimeoutError, ConnectionError)


class Connection:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.token, self._patience = token, patience
        self._session: aiohttp.ClientSession | None = None
        self._reached = False
        self._tagged: dict[str, tuple[str, bytes]] = {}
        """By path, the latest answers that had an ETag, and that tag."""
        self.away = False

    async def close(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def json(self, method: str, path: str, body: Json | bytes | None = None, waits: bool = True) -> Json:
        content = await self.request(method, path, body, waits)
        if (answer := _object_in(content or b"{}")) is None:
            raise Unreachable(f"{self.url} does not answer like a fairtable server")
        return answer

    async def typed(self, shape: type[T], method: str, path: str, body: Json | bytes | None = None) -> T:
        """`json`, for a route that answers with this TypedDict of schema.py. Nothing is converted or dropped."""
        return cast(T, await self.json(method, path, body))

    async def pages(self, path: str, items: str, cursor: str, **query: object) -> AsyncGenerator[Json, None]:
        """The `items` of every page. Each page's `next` is sent as the parameter that `cursor` names."""
        query.setdefault(cursor, "")
        while query[cursor] is not None:
            page = await self.json("GET", f"{path}?{urlencode(query)}")
            for item in page[items]:
                yield item
            query[cursor] = page["next"]

    async def request(self, method: str, path: str, body: Json | bytes | None = None, waits: bool = True) -> bytes:
        """Every call of the API is safe to repeat, so a lost answer is simply asked for again.

        Unless it `waits`, a rate limit is raised at once: whoever typed a password should be told.
        """
        if isinstance(body, dict):
            body = orjson.dumps({name: value for name, value in body.items() if value is not None})
        retry, kept = _Retry(self._patience), self._tagged.get(path) if method == "GET" else None
        while True:
            headers = self._headers() | ({"If-None-Match": kept[0]} if kept else {})
            try:
                async with self._http().request(
                    method, self._address(path), data=_payload(body), headers=headers
                ) as reply:
                    content = await reply.read()
            except _DROPPED as error:
                await retry.pause(self._unreachable(error))
                continue
            self._reached, self.away = True, reply.status in PASSING
            if reply.status == 304 and kept:
                return kept[1]
            if reply.status < 300:
                if method == "GET" and (tag := reply.headers.get("ETag")):
                    others = [each for each in self._tagged.items() if each[0] != path]
                    self._tagged = dict([*others, (path, (tag, content))][-_MOST_TAGGED:])
                return content
            problem = Problem(reply.status, _object_in(content) or {})
            if reply.status not in PASSING or (reply.status == 429 and not waits):
                raise problem
            await retry.pause(problem)

    async def frames(self, match: str, after: int) -> AsyncGenerator[Json, None]:
        """Never ends by itself: a closed socket is not a finished match.

        If a restore has lost frames that were given, it goes on from the first that differs.
        """
        retry, given = _Retry(self._patience), dict[int, str]()
        start, rewinding = after, False
        while True:
            failure: Exception = Unreachable(f"{self.url} closed the connection")
            try:
                # After a break, the last frame that both sides have is asked for again, and compared.
                if unsure := bool(given) and not rewinding:
                    start = min(after, await self._newest(match)) - 1
                address = self._address(f"matches/{match}/ws?after={max(0, start)}")
                async with self._http().ws_connect(address, headers=self._headers(), heartbeat=10) as socket:
                    self._reached, self.away, retry = True, False, _Retry(self._patience)
                    async for message in socket:
                        fields = _object_in(message.data) if message.type is aiohttp.WSMsgType.TEXT else None
                        if not fields or fields.get("type") != "frame":
                            continue
                        seq, hash = fields["seq"], fields.get("hash", "")
                        differs = given.get(seq, hash) != hash
                        if unsure and start > 0 and (differs or seq not in given):
                            start, rewinding = 0, True
                            break
                        rewinding, unsure = rewinding or (unsure and start <= 0), False
                        if differs or seq > after or (rewinding and seq not in given and fields["cause"] == "restored"):
                            after, given[seq], rewinding = seq, hash, False
                            yield fields
            except Problem as problem:
                failure = problem
            except aiohttp.WSServerHandshakeError as error:
                failure = Problem(error.status, {})
                if error.status not in PASSING:
                    # A refused handshake hides its body; the plain request fails for the same reason, and says it.
                    await self.request("GET", f"matches/{match}")
                    raise failure from None
            except _DROPPED as error:
                failure = self._unreachable(error)
            await retry.pause(failure)

    async def _newest(self, match: str) -> int:
        """0 if it is refused: the handshake will say why."""
        async with self._http().get(self._address(f"matches/{match}"), headers=self._headers()) as reply:
            if reply.status in PASSING:
                raise Problem(reply.status, _object_in(await reply.read()) or {})
            return int((_object_in(await reply.read()) or {}).get("seq", 0))

    async def events(self, path: str) -> AsyncGenerator[Json, None]:
        """Server-sent events of a stream that starts afresh from how things stand. It never ends by itself."""
        retry, endless = _Retry(self._patience), aiohttp.ClientTimeout(sock_connect=10, sock_read=45)
        while True:
            failure: Exception = Unreachable(f"{self.url} closed the stream")
            try:
                async with self._http().get(self._address(path), headers=self._headers(), timeout=endless) as reply:
                    self._reached, self.away = True, reply.status != 200
                    if reply.status != 200:
                        failure = Problem(reply.status, _object_in(await reply.read()) or {})
                        if reply.status not in PASSING:
                            raise failure
                    else:
                        retry = _Retry(self._patience)
                        async for line in reply.content:
                            if line.startswith(b"data:") and (event := _object_in(line[5:])):
                                yield event
            except _DROPPED as error:
                failure = self._unreachable(error)
            await retry.pause(failure)

    async def messages(self, path: str, plain: str, first: Json | None = None) -> AsyncGenerator[Json, None]:
        """A WebSocket that starts afresh from how things stand. `plain` is a route that is refused whenever it is."""
        retry = _Retry(self._patience)
        while True:
            failure: Exception = Unreachable(f"{self.url} closed the connection")
            try:
                async with self._http().ws_connect(
                    self._address(path), headers=self._headers(), heartbeat=10
                ) as socket:
                    self._reached, self.away, retry = True, False, _Retry(self._patience)
                    if first:
                        await socket.send_json(first)
                    async for message in socket:
                        if message.type is aiohttp.WSMsgType.TEXT and (fields := _object_in(message.data)):
                            yield fields
            except aiohttp.WSServerHandshakeError as error:
                failure = Problem(error.status, {})
                if error.status not in PASSING:
                    await self.request("GET", plain)
                    raise failure from None
            except _DROPPED as error:
                failure = self._unreachable(error)
            await retry.pause(failure)

    def _http(self) -> aiohttp.ClientSession:
        self._session = self._session or aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=600, sock_connect=10, sock_read=60),
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        return self._session

    def _address(self, path: str) -> str:
        return f"{self.url}/api/v1/{path}"

    def _headers(self) -> dict[str, str]:
        headers = {"Content-Type": "application/json"}
        return headers | {"Authorization": f"Bearer {self.token}"} if self.token else headers

    def _unreachable(self, error: Exception) -> Unreachable:
        failure = Unreachable(f"no fairtable server answers at {self.url}")
        # A server that has never answered is more likely a wrong address than an outage.
        if not self._reached:
            raise failure from error
        self.away = True
        return failure


class _Retry:
    def __init__(self, patience: float) -> None:
        self._patience, self._since, self._wait = patience, 0.0, 0.05

    async def pause(self, failure: Exception) -> None:
        self._since = self._since or time.monotonic()
        if time.monotonic() - self._since >= self._patience:
            raise failure
        # Short, because clocks run again as soon as the server is back.
        self._wait = min(2 * self._wait, 0.5)
        await asyncio.sleep(self._wait * random.uniform(0.5, 1))


def _payload(body: bytes | None) -> bytes | io.BytesIO | None:
    """aiohttp wants a large body as a file, to send it in pieces."""
    return io.BytesIO(body) if body and len(body) > 64 * 1024 else body


def _object_in(content: Any) -> Json | None:
    try:
        value = orjson.loads(content)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict) else None
