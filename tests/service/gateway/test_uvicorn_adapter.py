"""What the gateway relies on in uvicorn beyond its documented interface, against a real server."""

import asyncio
import logging
import signal
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
from starlette.responses import Response

from fairtable_gateway.http.uvicorn_adapter import EmbeddedServer, Exchange

GET = b"GET / HTTP/1.1\r\nHost: test\r\n\r\n"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
START = {"type": "http.response.start", "status": 200, "headers": []}
PING, CLOSE = 0x89, 0x88

pytestmark = pytest.mark.timeout(30)


@asynccontextmanager
async def asking(app, request, **options):
    """Gives the server, and what it sends back to one request."""
    options |= {"lifespan": "off", "log_config": None, "http": "httptools", "ws": "websockets-sansio"}
    server, listening = EmbeddedServer(uvicorn.Config(app, **options)), socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listening]))
    reader, writer = await asyncio.open_connection(*listening.getsockname())
    writer.write(request)
    try:
        yield server, reader
    finally:
        writer.close()
        server.should_exit = server.force_exit = True
        await serving


async def accepts(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    Exchange(scope, send).transport.write(b"direct")
    await receive()


async def opened(reader):
    assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
    assert await reader.readexactly(6) == b"direct"


async def test_an_answer_is_written_to_directly_and_cut_off_with_nothing_logged(caplog):
    unanswered = []

    async def app(scope, receive, send):
        exchange = Exchange(scope, send)
        unanswered.append(exchange.unanswered)
        await send(START)
        unanswered.append(exchange.unanswered)
        exchange.transport.write(b"direct")
        exchange.cut_off()

    async with asking(app, GET) as (_, reader):
        assert (await reader.read()).endswith(b"\r\n\r\ndirect")
    assert unanswered == [True, False]
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_a_silent_socket_is_pinged():
    async with asking(accepts, UPGRADE, ws_ping_interval=0.01) as (_, reader):
        await opened(reader)
        assert (await reader.readexactly(1))[0] == PING


async def test_a_refused_handshake_is_one_well_formed_answer():
    async with asking(Response(b"{}", 403, media_type="application/problem+json"), UPGRADE) as (_, reader):
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    status, *headers = head.lower().split(b"\r\n")
    assert (status, body) == (b"http/1.1 403 forbidden", b"{}")
    content = sorted(header for header in headers if header.startswith(b"content-"))
    assert content == [b"content-length: 2", b"content-type: application/problem+json"]


async def test_an_open_socket_is_told_of_a_restart():
    async with asking(accepts, UPGRADE) as (server, reader):
        await opened(reader)
        server.close_gracefully()
        frame = await reader.readexactly(4)
    assert (frame[0], int.from_bytes(frame[2:])) == (CLOSE, 1012)


@pytest.mark.parametrize(("sent", "close"), [(UPGRADE, "close_gracefully"), (GET, "close_at_once")])
async def test_a_connection_that_has_no_answer_yet_is_closed_without_an_error(sent, close):
    arrived = asyncio.Event()

    async def app(scope, receive, send):
        arrived.set()
        while not (await receive())["type"].endswith(".disconnect"):
            pass

    async with asking(app, sent) as (server, reader):
        await arrived.wait()
        getattr(server, close)()
        assert await reader.read() == b""


async def test_it_stops_accepting_when_told_and_leaves_signals_alone():
    handler = signal.getsignal(signal.SIGTERM)
    async with asking(accepts, UPGRADE) as (server, reader):
        await opened(reader)
        assert signal.getsignal(signal.SIGTERM) is handler
        address = server.servers[0].sockets[0].getsockname()
        server.stop_accepting()
        with pytest.raises(ConnectionRefusedError):
            await asyncio.open_connection(*address)
