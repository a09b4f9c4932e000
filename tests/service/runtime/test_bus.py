"""The connection to a real NATS server."""

import asyncio
from types import SimpleNamespace

import pytest

from fairtable_runtime.cancellation import cancel_and_wait
from fairtable_runtime.messaging.nats import run_connected
from tests.support.servers import nats

USER, LITTLE = {"user": "feed", "password": "secret"}, 1024 * 1024


async def first_report(url, password="secret"):
    reports, credentials = asyncio.Queue(), SimpleNamespace(kind="feed", bus_password=password)
    settings = SimpleNamespace(nats=[url], name="feed", tls=None, credentials=credentials, ping_seconds=2)
    running = asyncio.create_task(run_connected(settings, [], reports.put_nowait))
    try:
        return await reports.get()
    finally:
        await cancel_and_wait([running])


@pytest.mark.parametrize("limit", ["max_file_store", "max_memory_store"])
async def test_the_bus_starts_on_a_small_disk_or_with_little_memory(tmp_path, limit):
    with nats(tmp_path / "nats", USER, **{limit: LITTLE}) as url:
        assert await first_report(url) == ""


async def test_a_bus_that_cannot_start_says_why_in_words(tmp_path, caplog):
    with nats(tmp_path / "nats", USER, max_file_store=LITTLE, max_memory_store=LITTLE) as url:
        assert "Authorization Violation" in await first_report(url, "wrong")
        assert await first_report(url) == "NATS has room for the facts neither on its disk nor in its memory"
    assert "neither on its disk nor in its memory" in caplog.text
    assert await first_report(url) == "connection refused"
