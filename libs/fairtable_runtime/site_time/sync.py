"""How a process learns site time at its start, and then keeps to it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from grpc import aio

from fairtable_proto.v1.time_pb2 import GetTimeRequest, GetTimeResponse, SiteTime, SyncTimeRequest, SyncTimeResponse
from fairtable_proto.v1.time_pb2_grpc import TimeServiceServicer, TimeServiceStub
from fairtable_runtime.rpc.client import call, channel_to
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.rpc.service_auth import kind_of
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.site_time.clock import MS, SECOND, TOLERANCE, SiteClock, describe
from fairtable_runtime.site_time.keeper import TimeKeeper
from fairtable_runtime.site_time.marks import TimeMarks
from fairtable_runtime.storage.event_store import EventStore

KEEPER = "accounts"
ANSWERING = (KEEPER, "matchmaking", "engine", "tournaments", "gateway")
"""The kinds that publish facts, and the gateway, which alone runs on when PostgreSQL is away for long."""
WITH_DEADLINES = ("matchmaking", "engine", "tournaments", "review")
ASK_SECONDS, WAIT_SECONDS, SYNC_EVERY = 2, 10, 10

log = logging.getLogger(__name__)


class TimeSync(TimeServiceServicer):
    def __init__(self, settings: ServiceSettings, clock: SiteClock) -> None:
        self._settings, self._clock = settings, clock
        self._store: EventStore | None = None
        self._marks = TimeMarks(lambda _: 0)
        self.counting_down: Callable[[], bool] = lambda: False
        needed = [peer for peer in settings.peers if kind_of(peer) in WITH_DEADLINES]
        self._keeper = TimeKeeper(clock, needed) if kind_of(settings.name) == KEEPER else None
        self._guessed = True
        """From this machine's wall clock. Only the keeper's guess is for others to copy."""
        self._joined, self._saved, self._logged = False, 0, 0

    async def join(self, many_machines: bool, stopping: asyncio.Event) -> None:
        """From a service that runs, else from this machine's last run, else from its wall clock."""
        self._joined, self._guessed = True, not self._clock.load(self._settings.data)
        if not (many_machines or self._guessed):
            return
        # Where machines may disagree, only the keeper's wall clock starts a site.
        wait = many_machines and self._guessed and not self._keeper
        peers = [peer for peer in self._settings.peers if kind_of(peer) in ANSWERING and peer != self._settings.name]
        asking = {asyncio.create_task(self._ask(peer, wait)) for peer in peers}
        while asking and not stopping.is_set():
            answered, asking = await asyncio.wait(asking, timeout=0.5, return_when=asyncio.FIRST_COMPLETED)
            if any(task.result() for task in answered):
                break
        for task in asking:
            task.cancel()

    def use_store(self, store: EventStore) -> None:
        self._store, self._marks = store, store.time_marks
        if not self._joined:
            return
        if self._guessed:
            self._clock.set(self._clock.offset - self._marks.wall_lead * SECOND)
        self._clock.catch_up(self._marks.written_at)
        # Until the keeper has spoken, this machine's clock is all that there is to go by.
        self._clock.ahead_ms = self._clock.ahead_ms or max(0, -self._clock.disagreement_ms())

    async def run(self, channel: Callable[[str], aio.Channel]) -> None:
        while True:
            if self._keeper:
                self._keeper.hear(self._report())
                self._keeper.adjust()
            else:
                with suppress(ApiError):
                    sent = self._clock.uptime()
                    answer = await call(TimeServiceStub(channel(KEEPER)).SyncTime, self._report())
                    self._follow(answer.time, sent)
            await self._save()
            self._log()
            in_step = not (self._clock.disagreement_ms() or self._clock.ahead_ms)
            await asyncio.sleep(SYNC_EVERY if in_step and not self._keeper else 1)

    async def GetTime(self, request: GetTimeRequest, context: Any) -> GetTimeResponse:
        if self._guessed and not self._keeper:
            raise unavailable("site time")
        return GetTimeResponse(time=self._reading())

    async def SyncTime(self, request: SyncTimeRequest, context: Any) -> SyncTimeResponse:
        if not self._keeper:
            raise ApiError("forbidden", f"only the {KEEPER} service keeps site time")
        self._keeper.hear(request)
        return SyncTimeResponse(time=self._reading())

    async def _ask(self, peer: str, wait: bool) -> bool:
        async with channel_to(self._settings.peers[peer], self._settings.tls, peer) as channel:
            try:
                # The first answer's round trip holds the wait, and the time to connect.
                for seconds in (WAIT_SECONDS if wait else ASK_SECONDS, ASK_SECONDS):
                    sent = self._clock.uptime()
                    answer = await call(TimeServiceStub(channel).GetTime, GetTimeRequest(), seconds, wait)
                    self._follow(answer.time, sent)
            except ApiError:
                return False
        return True

    def _follow(self, reading: SiteTime, sent: int) -> None:
        self._clock.set(offset_from(reading, sent, self._clock.uptime(), self._clock.offset))
        self._clock.ahead_ms, self._guessed = reading.ahead_ms, False

    def _reading(self) -> SiteTime:
        return SiteTime(uptime_ns=self._clock.uptime(), offset_ns=self._clock.offset, ahead_ms=self._clock.ahead_ms)

    def _report(self) -> SyncTimeRequest:
        return SyncTimeRequest(
            name=self._settings.name,
            wall_ns=self._clock.wall(),
            written_at=self._marks.written_at,
            withholding=self._marks.withholding(self._clock.time_ns() // MS),
            counting_down=self.counting_down(),
        )

    async def _save(self) -> None:
        if (self._keeper or not self._guessed) and abs(self._clock.offset - self._saved) > 10 * MS:
            self._saved = self._clock.offset
            self._clock.save(self._settings.data)
        if self._store and self._marks.note_wall_lead(round(self._clock.disagreement_ms() / 1000)):
            with suppress(ApiError, TimeoutError):
                async with asyncio.timeout(ASK_SECONDS):
                    await self._store.commit([])

    def _log(self) -> None:
        difference = self._clock.wall_difference()
        if abs(difference) > TOLERANCE and (not self._logged or abs(difference - self._logged) > 600 * SECOND):
            self._logged = difference
            log.warning("%s; games and delays keep to site time", describe(difference // MS))
        elif self._logged and abs(difference) <= TOLERANCE // 2:
            self._logged = 0
            log.warning("its machine's clock agrees with site time again")


def offset_from(reading: SiteTime, sent: int, received: int, present: int) -> int:
    """The offset nearest to the present one that fits a reading, which was taken between two of our uptimes."""
    if sent <= reading.uptime_ns <= received:
        # It is our own machine's uptime, so there is no error at all.
        return reading.offset_ns
    time = reading.uptime_ns + reading.offset_ns
    return min(max(present, time - received), time - sent)
