"""On one machine: a store that cannot be written gives no receipt, costs nobody time, and comes back."""

import asyncio
import resource
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from fairtable_record import verify
from tests.support.people import People, events_of
from tests.support.platform import FAIRTABLE, until

CLOCK = 4


async def play_through(people, trouble):
    match, (orange, grey) = await people.table(clock={"per_move": CLOCK})
    move = {"step": 0, "action": "kc3", "key": "refused"}
    with trouble():
        end = time.monotonic() + CLOCK + 1
        while time.monotonic() < end:
            reply = await people.http("POST", f"matches/{match}/actions", orange, move)
            assert reply.refusal == (503, "unavailable")
            assert "receipt" not in reply.body
            await asyncio.sleep(0.2)
    await orange.act(match, 0, "ka1")
    await grey.act(match, 1, "kf6")
    await grey.resign(match)
    record = await grey.record(match)
    assert verify(record, receipts=orange.wallet.receipts(match) + grey.wallet.receipts(match)).sound
    events = events_of(record)
    assert [event["data"]["action"] for event in events if event["type"] == "acted"] == ["ka1", "kf6"]
    assert sum(event["data"]["ms"] for event in events if event["type"] == "clock_adjusted") > CLOCK * 1000
    assert events[-1]["data"]["reason"] == "resignation"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
async def test_a_full_disk(own_platform):
    platform = own_platform(FAIRTABLE_STORE="")
    engine = psutil.Process(platform.processes()["engine-boop-0"]["pid"])

    @contextmanager
    def full():
        usual = engine.rlimit(resource.RLIMIT_FSIZE)
        engine.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
        yield
        engine.rlimit(resource.RLIMIT_FSIZE, usual)

    def status():
        return subprocess.run([*FAIRTABLE, "status", "--data", platform.data], capture_output=True, text=True)

    async def says(expected):
        return (await people.http("GET", "/readyz")).body.get("detail", "ready") == expected

    async with People(platform.url) as people:
        with full():
            await until(lambda: says("the disk refuses writes: engine-boop-0"))
            assert "its store is failing: the disk refuses writes" in status().stdout
        await until(lambda: says("ready"))
        await play_through(people, full)


async def test_an_unreachable_postgresql(own_platform, postgres):
    database = urlsplit(postgres.new_database())
    async with cable_to(database.hostname, database.port) as (port, unplugged):
        url = database._replace(netloc=f"{database.username}:{database.password}@127.0.0.1:{port}").geturl()
        platform = await asyncio.to_thread(own_platform, FAIRTABLE_STORE=url)
        async with People(platform.url) as people:
            await play_through(people, unplugged)
        await asyncio.to_thread(platform.stop)


@asynccontextmanager
async def cable_to(host, port):
    ends, plugged = [], True

    async def pour(reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()

    async def serve(reader, writer):
        answers, requests = await asyncio.open_connection(host, port)
        ends.extend((writer, requests))
        if not plugged:
            cut()
        await asyncio.gather(pour(reader, requests), pour(answers, writer))

    def cut():
        while ends:
            ends.pop().transport.abort()

    @contextmanager
    def unplugged():
        nonlocal plugged
        plugged = False
        cut()
        yield
        plugged = True

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1], unplugged
        finally:
            cut()
