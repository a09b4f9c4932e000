"""What every request passes before any route sees it, so that no route can forget a limit."""

import asyncio
import re
from typing import Any, NamedTuple

import orjson
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fairtable_gateway.accounts.authentication import token_in
from fairtable_gateway.accounts.cookies import COOKIE
from fairtable_gateway.accounts.token_cache import TokenCache
from fairtable_gateway.http import rate_limits
from fairtable_gateway.http.csrf import refuse_other_origins
from fairtable_gateway.http.errors import problem_response
from fairtable_gateway.http.proxies import Proxies
from fairtable_record.reading import nests_deeper
from fairtable_runtime.rpc import ApiError

BODY_SECONDS, UPLOAD_SECONDS = 10, 60
MOST_LARGE_UPLOADS = 8


class _Body(NamedTuple):
    most: int
    upload: rate_limits.Shared | None = None
    """What a file costs its sender. Any other body is JSON."""


_ROSTER, _PAGE = "POST /api/v1/tournaments/[^/]+/roster", "/api/v1/tournaments/[^/]+/page"
# A roster is previewed again at each choice that its director makes, and the page sends a record again for analysis.
_LARGE_BODIES = {
    "POST /api/v1/replays": _Body(rate_limits.LARGEST_UPLOAD, rate_limits.UPLOADS),
    "POST /api/v1/replays/analysis": _Body(rate_limits.LARGEST_UPLOAD, rate_limits.FILE_ANALYSES),
    f"{_ROSTER}(?:/addresses)?": _Body(rate_limits.LARGEST_UPLOAD, rate_limits.UPLOADS),
    f"{_ROSTER}/preview": _Body(rate_limits.LARGEST_UPLOAD, rate_limits.ROSTER_PREVIEWS),
    f"PUT {_PAGE}/picture": _Body(rate_limits.LARGEST_PICTURE, rate_limits.PICTURE_UPLOADS),
    f"PATCH {_PAGE}|POST /api/v1/page-previews": _Body(rate_limits.LARGEST_PAGE),
}
_USUAL_BODY = _Body(rate_limits.LARGEST_BODY)
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    b"manifest-src 'self'; worker-src 'self'; "
)
_OWN_PAGE, _ANY_FRAME = b"form-action 'self'; frame-ancestors 'none'", b"form-action 'none'; frame-ancestors *"
# Matched before decoding, as the script reads its address: at these it acts as nobody.
_FRAMEABLE = re.compile(rb"/embed/[\w-]+|/overlay/[\w-]+/\w+")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    # Under `no-referrer` a browser would give our own page's origin as `null`.
    (b"referrer-policy", b"same-origin"),
]


class RequestGuard:
    def __init__(self, app: ASGIApp, limits: rate_limits.RateLimiter, tokens: TokenCache, proxies: Proxies) -> None:
        self._app, self._limits, self._tokens, self._proxies = app, limits, tokens, proxies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        send = _with_headers(send, frameable=bool(_FRAMEABLE.fullmatch(scope.get("raw_path") or b"")))
        try:
            connection = HTTPConnection(scope)
            token = token_in(connection)
            caller = scope[rate_limits.CALLER] = rate_limits.Caller(
                self._proxies.client_address(scope), self._tokens.holder_of(token), self._tokens.has_account(token)
            )
            self._limits.charge(rate_limits.REQUESTS, caller)
            if scope["type"] == "websocket" or COOKIE in connection.cookies:
                refuse_other_origins(connection)
            if scope["type"] == "http":
                receive = _with_body(await self._body(scope, receive), receive)
        except ApiError as error:
            await problem_response(error)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _body(self, scope: Scope, receive: Receive) -> bytes:
        if scope["path"].startswith("/unsubscribe/"):
            # A mail program sends a form.
            return await _read_body(scope, receive, rate_limits.LARGEST_BODY, BODY_SECONDS)
        most, upload = _body_of(scope)
        if not upload:
            return await _checked_json(scope, receive, most)
        # Spent before the file is read, since the reading is what takes memory.
        self._limits.charge(upload, caller := scope[rate_limits.CALLER])
        if most <= rate_limits.LARGEST_UPLOAD:
            return await _read_body(scope, receive, most, UPLOAD_SECONDS)
        with self._limits.place_in_queue("large uploads", MOST_LARGE_UPLOADS, caller):
            return await _read_body(scope, receive, most, UPLOAD_SECONDS)


def _body_of(scope: Scope) -> _Body:
    if scope["method"] == "GET":
        return _USUAL_BODY
    asked = f"{scope['method']} {scope['path']}"
    return next((body for route, body in _LARGE_BODIES.items() if re.fullmatch(route, asked)), _USUAL_BODY)


def _with_headers(send: Send, frameable: bool) -> Send:
    policy = (b"content-security-policy", _POLICY + (_ANY_FRAME if frameable else _OWN_PAGE))
    usual = [policy, *_HEADERS, (b"cache-control", b"no-store")]

    async def sending(message: Message) -> None:
        if message["type"] in ("http.response.start", "websocket.http.response.start"):
            own = {name for name, _ in message["headers"]}
            headers = [*message["headers"], *(header for header in usual if header[0] not in own)]
            message = {**message, "headers": headers}
        await send(message)

    return sending


async def _checked_json(scope: Scope, receive: Receive, most: int) -> bytes:
    if body := await _read_body(scope, receive, most, BODY_SECONDS):
        # Written afresh, so that the route's parser meets nothing that this one would have refused.
        body = orjson.dumps(read_json(body, most))
        # `curl -d` calls its JSON a form.
        kept = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*kept, (b"content-type", b"application/json")]
    return body


def _with_body(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receiving() -> Message:
        return unread.pop() if unread else await receive()

    return receiving


async def _read_body(scope: Scope, receive: Receive, most: int, seconds: int) -> bytes:
    # Up to this many bytes too many are read and dropped: a sender who is cut off may never see the refusal.
    slack = 7 * most
    if int(dict(scope["headers"]).get(b"content-length", 0)) > most + slack:
        raise too_large(most)
    body, size, more = bytearray(), 0, True
    try:
        async with asyncio.timeout(seconds):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise ApiError("bad_request", "the connection closed before the body was whole")
                piece = message.get("body", b"")
                size += len(piece)
                body += piece if size <= most else b""
                more = message.get("more_body", False) and size <= most + slack
    except TimeoutError:
        raise ApiError("too_slow", f"the body must arrive within {seconds} seconds") from None
    if size > most:
        raise too_large(most)
    return bytes(body)


def read_json(body: bytes, most: int = rate_limits.LARGEST_BODY) -> Any:
    if len(body) > most:
        raise too_large(most)
    if nests_deeper(body.decode("latin-1"), rate_limits.DEEPEST_BODY):
        raise ApiError("too_deep", f"a message nests at most {rate_limits.DEEPEST_BODY} levels deep")
    try:
        return orjson.loads(body.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise ApiError("not_json", f"the message is not JSON in UTF-8: {error}") from None


def too_large(most: int = rate_limits.LARGEST_BODY) -> ApiError:
    return ApiError("too_large", f"a message has at most {most} bytes")
