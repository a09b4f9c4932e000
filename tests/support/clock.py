"""A clock that a test can move."""

import asyncio
import math
import time
from contextlib import contextmanager
from unittest.mock import patch

from fairtable_engine.gateways import outages
from fairtable_engine.gateways.liveness import MAX_SILENCE_MS
from fairtable_runtime.storage import health

STEP = 0.8 * MAX_SILENCE_MS / 1000


@contextmanager
def no_chance_outages():
    """An engine would take a pause of this process, or one slow commit, for an outage. A test makes its own."""
    with patch.object(outages, "MAX_SILENCE_MS", math.inf), patch.object(health, "STALL_SECONDS", math.inf):
        yield


class MovableClock:
    """It runs as real time does, and the event loop's timers follow it."""

    def __init__(self, before_step, after_step):
        self._before_step, self._after_step = before_step, after_step
        self._ahead_ns, self._frozen_ns = 0, None

    def time_ns(self):
        return (self._frozen_ns or time.time_ns()) + self._ahead_ns

    def monotonic(self):
        return time.monotonic() + self._ahead_ns / 1e9

    def freeze(self):
        """From now on only the test moves `now()`, so that times can be compared exactly. Timers still run."""
        self._frozen_ns = self._frozen_ns or time.time_ns()

    async def advance(self, seconds):
        """Time passes with the platform up: players' clocks run. A minute takes about half a second."""
        while seconds > 0:
            await self._step(min(seconds, STEP), max_silence_ms=math.inf)
            seconds -= STEP

    async def jump(self, seconds, mid_send=False):
        """Hours or days at once. To an engine that is an outage, so running matches get the time back.

        To the other services it is an outage only of those that are stopped, or of the site if the gateway is.
        It lets reads, commits and sends finish first, or it would run out their deadlines at random.
        With `mid_send` it does not wait for sends, which is for a server that hangs.
        """
        await self._step(seconds, MAX_SILENCE_MS, mid_send)

    async def _step(self, seconds, max_silence_ms, mid_send=False):
        await self._before_step(round(seconds * 1000), mid_send)
        with patch.object(outages, "MAX_SILENCE_MS", max_silence_ms):
            self._ahead_ns += round(seconds * 1e9)
            await asyncio.sleep(0)
            await self._after_step()
