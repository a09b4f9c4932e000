"""The limits on a request's head and on connections, against the gateway's own server and raw sockets."""

import asyncio
import json
import logging
import socket
import tempfile
from contextlib import suppress
from types import SimpleNamespace

import pytest

from fairtable_gateway.http import connections
from fairtable_gateway.http.server import HttpServer
from fairtable_runtime.observability.probe_server import ProbeServer
from tests.support.limits import MIB, capped, stated

pytestmark = capped

LARGEST_HEAD, MOST_HEADERS, HEAD_SECONDS = stated("A request's head")
GET = b"GET / HTTP/1.1\r\n\r\n"
CHUNKED = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
OK, SWITCHED, TOO_LARGE, TOO_SLOW = (200, None), (101, None), (431, "head_too_large"), (408, "too_slow")
FRAGMENT, UNFINISHED, TEXT, CLOSE, PING, PONG = 0x00, 0x01, 0x81, 0x88, 0x89, 0x8A


class Caller:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def send(self, data):
        self.writer.write(data)
        await self.writer.drain()
        await settle()

    async def answer(self):
        """The status, and a problem's code."""
        head = await self.reader.readuntil(b"\r\n\r\n")
        headers = dict(line.lower().split(b": ") for line in head.split(b"\r\n")[1:-2])
        self.body = await self.reader.readexactly(int(headers.get(b"content-length", 0)))
        is_problem = headers.get(b"content-type") == b"application/problem+json"
        return int(head.split()[1]), json.loads(self.body)["code"] if is_problem else None

    async def ask(self, data):
        await self.send(data)
        return await self.answer()

    async def is_closed(self):
        await settle()
        return self.reader.at_eof() or self.reader.exception() is not None

    async def frame(self):
        kind, size = await self.reader.readexactly(2)
        return kind, await self.reader.readexactly(size)


async def settle():
    """A few turns of the loop let both ends do all that they can."""
    for _ in range(12):
        await asyncio.sleep(0)


@pytest.fixture
async def wait():
    """Moves the loop's clock, which otherwise stands still."""
    loop = asyncio.get_running_loop()
    clock = SimpleNamespace(now=loop.time())
    loop.time = lambda: clock.now

    async def waiting(seconds):
        await settle()
        for _ in range(round(seconds * 2)):
            clock.now += 0.5
            await settle()

    waiting.clock = clock
    yield waiting
    del loop.time


@pytest.fixture
def listening():
    """A Unix socket delivers at once. TCP has timers of its own, which the test's clock does not move."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/http")
        listener.listen()
        yield listener


@pytest.fixture
async def dial(listening):
    writers, address = [], listening.getsockname()

    async def dialling():
        reader, writer = await asyncio.open_unix_connection(address)
        writers.append(writer)
        await settle()
        return Caller(reader, writer)

    yield dialling
    for writer in writers:
        writer.transport.abort()
    await settle()


@pytest.fixture
async def gateway(wait, listening, dial, caplog):
    async def app(scope, receive, send):
        if scope["type"] == "websocket":
            await receive()
            await send({"type": "websocket.accept"})
            while "text" in (message := await receive()):
                await send({"type": "websocket.send", "text": str(len(message["text"]))})
            return
        while scope["path"] != "/refused" and (await receive()).get("more_body"):
            pass
        if scope["path"] == "/stream":
            server.streams += 1
            await receive()
            server.streams -= 1
        body = b",".join(name for name, _ in scope["headers"])
        if scope["path"] == "/large":
            body = bytes(16 * MIB)
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(body))]})
        await send({"type": "http.response.body", "body": body})

    server = HttpServer(app, f"fd:{listening.detach()}")
    server.connect, server.streams = dial, 0
    serving = asyncio.create_task(server.serve_until_stopped())
    while not server.started:
        await settle()
    yield server
    server.stop_accepting()
    serving.cancel()
    await settle()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


def with_cookie(request, size):
    return request[:-2] + b"Cookie: ".ljust(size - len(request) - 2, b"c") + b"\r\n\r\n"


def with_address(request, size):
    return request.replace(b"/", b"/?".ljust(size - len(request) + 1, b"a"), 1)


def with_headers(request, count):
    return request[:-2] + b"a: b\r\n" * (count + 2 - request.count(b"\n")) + b"\r\n"


@pytest.mark.parametrize("earlier", [0, 1], ids=["new", "kept alive"])
@pytest.mark.parametrize(("plain", "accepted"), [(GET, OK), (UPGRADE, SWITCHED)], ids=["http", "websocket"])
@pytest.mark.parametrize(
    ("grown", "most"), [(with_cookie, LARGEST_HEAD), (with_address, LARGEST_HEAD), (with_headers, MOST_HEADERS)]
)
async def test_a_head_is_taken_at_its_limit_and_refused_past_it(gateway, grown, most, plain, accepted, earlier):
    for size, expected in (most, accepted), (most + 1, TOO_LARGE):
        caller = await gateway.connect()
        for _ in range(earlier):
            assert await caller.ask(with_cookie(GET, LARGEST_HEAD)) == OK
        assert await caller.ask(grown(plain, size)) == expected
    assert await caller.is_closed()


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"GET / HTTP/1.1\r\nX: ", b"x"),
        (b"GET /", b"x"),
        (b"", b"\r\n"),
        (CHUNKED + b"1;", b"x"),
        (CHUNKED, b"0"),
        (CHUNKED + b"0\r\nX: ", b"x"),
        (CHUNKED + b"0\r\n", b"a: b\r\n"),
    ],
    ids=["header", "address", "blank lines", "chunk extension", "chunk size", "trailer", "trailers"],
)
async def test_what_never_ends_is_refused_at_once_and_then_cut_off(gateway, start, filler):
    caller, megabyte = await gateway.connect(), filler * (MIB // len(filler))
    assert await caller.ask(start + megabyte) == TOO_LARGE
    with pytest.raises(ConnectionError):
        for _ in range(128):
            await caller.send(megabyte)


async def test_a_chunked_body_has_a_limit_on_what_is_not_content_and_trailers_are_no_headers(gateway):
    (most,) = stated("A chunked body")
    for size, expected in (most + 1, TOO_LARGE), (most, OK):
        caller = await gateway.connect()
        await caller.send(CHUNKED)
        rest = b"\r\nx\r\n0\r\nAuthorization: late\r\n\r\n"
        assert await caller.ask(b"1;".ljust(size + 1 - len(rest), b"e") + rest) == expected
    assert caller.body == b"transfer-encoding"


@pytest.mark.parametrize("sent", [b"\x16\x03\x01", b"GET / HTTP/1.1\r\nbad header\r\n\r\n", CHUNKED + b"zz\r\n"])
async def test_what_is_not_http_gets_a_problem(gateway, sent):
    assert await (await gateway.connect()).ask(sent) == (400, "bad_request")


@pytest.mark.parametrize("drip", [b"", b"x"], ids=["silent", "dripping"])
@pytest.mark.parametrize("earlier", [0, 1], ids=["new", "kept alive"])
async def test_a_head_has_a_time_which_more_bytes_do_not_extend(gateway, wait, earlier, drip):
    callers = punctual, late = await gateway.connect(), await gateway.connect()
    if earlier:
        assert [await caller.ask(GET) for caller in callers] == [OK, OK]
        await wait(70)
    for caller in callers:
        await caller.send(b"GET /")
    for _ in range(HEAD_SECONDS):
        await wait(1)
        for caller in callers:
            await caller.send(drip)
    assert await punctual.ask(b" HTTP/1.1\r\n\r\n") == OK
    await wait(0.5)
    assert await late.answer() == TOO_SLOW
    await wait(3)
    assert len(gateway.connections) == 1


async def test_a_connection_that_sends_nothing_is_refused(gateway, wait):
    caller = await gateway.connect()
    await wait(HEAD_SECONDS + 0.5)
    assert await caller.answer() == TOO_SLOW


async def test_a_head_that_came_while_the_gateway_stood_still_is_in_time(gateway, wait):
    caller = await gateway.connect()
    caller.writer.write(with_cookie(GET, 1000)[:-1])
    wait.clock.now += 3600
    assert await caller.ask(b"\n") == OK


@pytest.mark.parametrize(
    ("asked", "drip"),
    [(GET, b""), (GET, b"\r\n"), (b"POST /refused HTTP/1.1\r\nContent-Length: 1000\r\n\r\n", b"x")],
    ids=["silent", "blank lines", "unread body"],
)
async def test_an_idle_connection_is_closed(gateway, wait, asked, drip):
    (seconds,) = stated("Time between requests")
    caller = await gateway.connect()
    assert await caller.ask(asked) == OK
    await wait(seconds - 1)
    await caller.send(drip)
    assert not await caller.is_closed()
    await wait(1.5)
    assert await caller.is_closed()


async def test_a_body_that_nothing_reads_is_dropped_up_to_a_limit(gateway):
    (most,) = stated("The rest of a refused request")
    caller, head = await gateway.connect(), b"POST /refused HTTP/1.1\r\nContent-Length: %d\r\n\r\n"
    assert await caller.ask(head % most) == OK
    await caller.send(bytes(most))
    assert await caller.ask(head % (most + 1)) == OK
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await caller.ask(bytes(most + 1) + GET)


async def test_pipelined_requests_are_answered_in_order_up_to_a_limit(gateway):
    (most,) = stated("Requests waiting behind another")
    caller = await gateway.connect()
    await caller.send(GET * (1 + most))
    assert [await caller.answer() for _ in range(1 + most)] == [OK] * (1 + most)
    await caller.send(GET * 10_000)
    assert [await caller.answer() for _ in range(2 + most)] == [OK] * (1 + most) + [(429, "too_fast")]


@pytest.mark.parametrize(
    ("second", "refusal"),
    [
        (with_cookie(GET, 2 * LARGEST_HEAD), TOO_LARGE),
        (b"GET /", TOO_SLOW),
        (UPGRADE, (400, "bad_request")),
        (CHUNKED + b"zz\r\n", (400, "bad_request")),
    ],
    ids=["large", "slow", "websocket", "bad chunk"],
)
async def test_a_pipelined_request_is_refused_after_the_answer_before_it(gateway, wait, second, refusal):
    caller = await gateway.connect()
    assert await caller.ask(GET + second) == OK
    await wait(HEAD_SECONDS + 0.5)
    assert await caller.answer() == refusal


async def test_a_stream_ends_with_its_connection_though_a_request_waits_behind_it(gateway):
    caller = await gateway.connect()
    await caller.send(b"GET /stream HTTP/1.1\r\n\r\n" + GET)
    assert gateway.streams == 1
    caller.writer.close()
    await settle()
    assert (gateway.streams, len(gateway.connections)) == (0, 0)


@pytest.mark.parametrize("header", [b"", b"Connection: close\r\n"], ids=["kept alive", "closing"])
async def test_a_client_that_stops_reading_is_dropped_and_a_slow_one_is_not(gateway, wait, header):
    least, most = stated("An answer that the client does not read")
    slow, stopped = await gateway.connect(), await gateway.connect()
    for caller in slow, stopped:
        await caller.send(b"GET /large HTTP/1.1\r\n%b\r\n" % header)
    await wait(least - 1)
    assert len(gateway.connections) == 2
    for _ in range(4):
        await slow.reader.readexactly(3 * MIB)
        await wait(most / 4)
    assert len(gateway.connections) == 1
    await slow.reader.readexactly(4 * MIB)


def frame(kind, payload=b""):
    """Masked with zeros."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xff" + len(payload).to_bytes(8)
    return bytes([kind]) + size + bytes(4) + payload


async def test_a_socket_is_closed_by_a_message_past_its_limit(gateway):
    *_, most = stated("A body or WebSocket message", column=2)
    caller = await gateway.connect()
    assert await caller.ask(UPGRADE) == SWITCHED
    await caller.send(frame(TEXT, b"x" * most))
    assert await caller.frame() == (TEXT, b"%d" % most)
    await caller.send(frame(TEXT, b"x" * (most + 1))[:100])
    kind, reason = await caller.frame()
    assert (kind, int.from_bytes(reason[:2])) == (CLOSE, 1009)


@pytest.mark.parametrize(("start", "kind"), [(b"", PING), (b"", PONG), (frame(UNFINISHED), FRAGMENT)])
async def test_a_socket_is_closed_by_too_many_frames_that_are_no_messages(gateway, wait, start, kind):
    most, seconds = stated("A WebSocket's pings")
    caller = await gateway.connect()
    assert await caller.ask(UPGRADE) == SWITCHED
    await caller.send(start + frame(kind) * most)
    await wait(seconds + 0.5)
    await caller.send(frame(kind) * most)
    assert len(gateway.connections) == 1
    await caller.send(frame(kind) * 10)
    while (answer := await caller.frame())[0] == PONG:
        pass
    assert (answer[0], int.from_bytes(answer[1][:2]), len(gateway.connections)) == (CLOSE, 1008, 0)


def test_the_caps_on_connections_are_those_stated_and_fit_the_limit_on_files():
    most, kept = stated("Connections to one gateway")
    assert [connections.Connections(files).most for files in (65_536, 1024)] == [most, 1024 - kept]
    assert stated("Connections that wait") == [connections.MOST_WAITING, connections.MOST_UNFINISHED_HEADS]


@pytest.mark.parametrize(("group", "sent"), [("waiting", b""), ("waiting", GET), ("unfinished_heads", b"GET /")])
async def test_the_connection_that_has_waited_longest_makes_room(gateway, group, sent):
    setattr(gateway.connections, group, connections.Droppable(3))
    busy, callers = await gateway.connect(), []
    await busy.send(b"GET /stream HTTP/1.1\r\n\r\n")
    for count in range(1, 5):
        callers.append(caller := await gateway.connect())
        await (caller.ask if sent == GET else caller.send)(sent)
        assert await callers[0].is_closed() == (count > 3)
    assert [await caller.is_closed() for caller in (busy, *callers[1:])] == [False] * 4


async def test_a_full_gateway_drops_a_waiting_connection_and_refuses_only_if_none_waits(gateway):
    gateway.connections.most = 2
    first, silent = await gateway.connect(), await gateway.connect()
    assert await first.ask(UPGRADE) == SWITCHED
    assert await (await gateway.connect()).ask(UPGRADE) == SWITCHED
    assert await silent.is_closed()
    assert await (await gateway.connect()).answer() == (503, "full")
    first.writer.close()
    await settle()
    assert await (await gateway.connect()).ask(GET) == OK


async def test_the_port_for_metrics_and_probes_has_its_limits(wait, listening, dial):
    largest, seconds, most = stated("A request for metrics")
    serving = asyncio.create_task(ProbeServer(lambda path: (200, path.encode())).serve(listening))
    for size, status in (largest + 1, 431), (largest, 200):
        assert await (caller := await dial()).ask(with_address(GET, size)) == (status, None)
    assert caller.body == b"/"

    oldest, punctual, late, *_ = [await dial() for _ in range(most)]
    assert not await oldest.is_closed()
    assert await (await dial()).ask(GET) == OK
    assert await oldest.is_closed()
    await wait(seconds - 0.5)
    await late.send(b"GET /")
    assert await punctual.ask(GET) == OK
    await wait(1)
    assert await late.answer() == (408, None)
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving
