import asyncio
import signal
import subprocess

import pytest

from fairtable_gateway.webapp import image_cache
from fairtable_gateway.webapp.image_cache import ImageCache, ImageKey
from fairtable_runtime.rpc.errors import ApiError
from tests.support.platform import until


async def test_the_image_cache_draws_once_and_bounds_its_queue_and_its_size(monkeypatch):
    monkeypatch.setattr(image_cache, "MOST_KEPT", 25)
    drawn, cache = [], ImageCache()

    async def draw(key, source):
        drawn.append(key.version)
        return source

    monkeypatch.setattr(image_cache, "_draw", draw)

    async def source():
        return b"ten bytes."

    def ask(version):
        return cache.picture(ImageKey("gif", "en", "match", version), source)

    *pictures, refused = await asyncio.gather(*map(ask, (0, 0, 1, 2, 3, 4)), return_exceptions=True)
    assert (pictures, refused.code) == ([b"ten bytes."] * 5, "full")
    await ask(3)
    await ask(0)
    assert drawn == [0, 1, 2, 3, 0]


async def test_a_drawing_that_fails_is_a_refusal():
    async def source():
        return b"{}"

    with pytest.raises(ApiError, match="could not be drawn"):
        await ImageCache().picture(ImageKey("png", "en", "match", 0), source)


async def test_a_gateway_that_stops_ends_its_drawing(monkeypatch):
    popen, reading = subprocess.Popen, []

    class Endless(popen):
        def __init__(self, command, **options):
            super().__init__(["sleep", "60"], **options)

        def communicate(self, *arguments):
            reading.append(self)
            return super().communicate(*arguments)

    monkeypatch.setattr(subprocess, "Popen", Endless)
    drawing = asyncio.create_task(image_cache._draw(ImageKey("gif", "en", "match", 0), b""))
    (process,) = await until(lambda: reading)
    drawing.cancel()
    assert await until(process.poll) == -signal.SIGKILL
