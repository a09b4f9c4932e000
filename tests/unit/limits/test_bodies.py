"""The stated limits on a body's size, depth and time, at the guard that every request passes."""

import asyncio
import json
from unittest.mock import Mock, patch

import pytest
from starlette.responses import Response

from fairtable_gateway.http.middleware import RequestGuard, read_json
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import RateLimiter
from fairtable_runtime.rpc import ApiError
from tests.support.limits import capped, stated

pytestmark = capped

BODY, DEPTH, BODY_SECONDS = stated("A body or WebSocket message")
FILE, FILE_SECONDS, *_ = stated("A match record file")
ROSTER, *_ = stated("A roster")
(PAGE,), (PICTURE, PICTURE_SECONDS) = stated("A page's texts in one request"), stated("An uploaded picture's file")

each_kind = pytest.mark.parametrize(
    ("path", "most", "seconds"),
    [
        ("guests", BODY, BODY_SECONDS),
        ("replays", FILE, FILE_SECONDS),
        ("replays/analysis", FILE, FILE_SECONDS),
        ("tournaments/t1/roster", ROSTER, FILE_SECONDS),
        ("tournaments/t1/roster/preview", ROSTER, FILE_SECONDS),
        ("page-previews", PAGE, BODY_SECONDS),
        ("PATCH tournaments/t1/page", PAGE, BODY_SECONDS),
        ("PUT tournaments/t1/page/picture", PICTURE, PICTURE_SECONDS),
    ],
)


async def post(path, piece, more=False, after=0):
    """The status, and a problem's code. With `more`, the piece is sent again without end."""
    loop, sent = asyncio.get_running_loop(), []

    async def receive():
        with patch.object(loop, "time", return_value=loop.time() + after):
            for _ in range(3):
                await asyncio.sleep(0)
        return {"type": "http.request", "body": piece, "more_body": more}

    async def send(message):
        sent.append(message)

    guard = RequestGuard(Response(b"{}"), RateLimiter(lifted=True), Mock(holder_of=lambda _: ""), Proxies())
    method, _, path = path.rpartition(" ")
    await guard({"type": "http", "method": method or "POST", "path": f"/api/v1/{path}", "headers": []}, receive, send)
    return sent[0]["status"], json.loads(sent[1]["body"]).get("code")


@each_kind
async def test_size(path, most, seconds):
    assert await post(path, b"{}".ljust(most)) == (200, None)
    assert await post(path, b"{}".ljust(most + 1)) == (413, "too_large")
    assert await post(path, bytes(most), more=True) == (413, "too_large")


@each_kind
async def test_time(path, most, seconds):
    assert await post(path, b"{}", after=seconds - 1) == (200, None)
    assert await post(path, b"{}", after=seconds + 0.1) == (408, "too_slow")


async def test_depth():
    assert await post("guests", b"[" * DEPTH + b"]" * DEPTH) == (200, None)
    assert await post("guests", b"[" * (DEPTH + 1) + b"]" * (DEPTH + 1)) == (422, "too_deep")


def test_the_size_of_a_websocket_message():
    assert read_json(b"{}".ljust(BODY)) == {}
    with pytest.raises(ApiError, match=f"at most {BODY} bytes"):
        read_json(b"{}".ljust(BODY + 1))
