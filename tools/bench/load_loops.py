"""The closed loops that both servers are put through."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import aiohttp

from tools.bench.our_match import OurMatch, guests
from tools.bench.scripted_match import PATIENCE, ScriptedMatch, Tally
from tools.bench.scripts import script
from tools.bench.servers import Server

VERIFIED = 20


@dataclass
class Lap:
    """One measured stretch."""

    tally: Tally = field(default_factory=Tally)
    seconds: float = 0
    driver: float = 0
    cpu: dict[str, float] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def wait_ms(self, percentile: int) -> float:
        return statistics.quantiles(self.waits, n=100, method="inclusive")[percentile - 1] * 1000

    def each_ms(self, seconds: float) -> float:
        return seconds * 1000 / len(self.waits)


@contextmanager
def timed(server: Server, lap: Lap) -> Iterator[None]:
    """Adds to what the lap holds already."""
    first, cpu, driver, started = len(lap.tally.waits), server.cpu_seconds(), time.process_time(), time.perf_counter()
    yield
    lap.seconds += time.perf_counter() - started
    lap.driver += time.process_time() - driver
    lap.waits += lap.tally.waits[first:]
    lap.cpu = {name: lap.cpu.get(name, 0) + used - cpu[name] for name, used in server.cpu_seconds().items()}


class Club:
    """Opens tables at one server, each with the next script."""

    def __init__(self, server: Server, kind: type[ScriptedMatch], http: aiohttp.ClientSession) -> None:
        self.server, self.http, self._kind, self.opened = server, http, kind, 0

    async def pair(self) -> Sequence[str]:
        return await guests(self.http, self.server) if self._kind is OurMatch else ()

    async def table(self, pair: Sequence[str]) -> ScriptedMatch:
        table = self._kind(self.server, script(self.opened))
        self.opened += 1
        await table.open(self.http, pair)
        return table

    async def tables(self, number: int) -> list[ScriptedMatch]:
        """Each with two players of its own."""
        door = asyncio.Semaphore(20)

        async def one() -> ScriptedMatch:
            async with door:
                return await self.table(await self.pair())

        return await asyncio.gather(*(one() for _ in range(number)))


@asynccontextmanager
async def club_at(server: Server, kind: type[ScriptedMatch] = OurMatch) -> AsyncIterator[Club]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2)) as http:
        yield Club(server, kind, http)


async def play_out(club: Club, at_once: int, matches: int) -> Lap:
    """Tables opened beforehand. The lap ends when one finishes and none is left to take its place."""
    lap, tables = Lap(), await club.tables(matches)
    waiting = iter(tables)

    async def lane() -> None:
        for table in waiting:
            await table.play(lap.tally)

    with timed(club.server, lap):
        lanes = [asyncio.create_task(lane()) for _ in range(at_once)]
        await asyncio.wait(lanes, return_when=asyncio.FIRST_COMPLETED)
    await asyncio.gather(*lanes)
    for table in tables[-VERIFIED:]:
        if isinstance(table, OurMatch):
            await table.verify()
    return lap


async def keep_playing(club: Club, at_once: int, seconds: float) -> Lap:
    """Opening a table, sitting down and connecting are part of the load."""
    lap, pairs = Lap(), [await club.pair() for _ in range(at_once)]

    async def lane(pair: Sequence[str]) -> None:
        while not lap.seconds:
            await (await club.table(pair)).play(lap.tally)

    async with asyncio.TaskGroup() as group:
        for pair in pairs:
            group.create_task(lane(pair))
        await asyncio.sleep(1)
        with timed(club.server, lap):
            await asyncio.sleep(seconds)
    return lap


@asynccontextmanager
async def crowd_at(table: ScriptedMatch, size: int, tally: Tally) -> AsyncIterator[asyncio.Semaphore]:
    """Each delivery is tallied, and the semaphore is released for each spectator who has seen the last move."""
    joined, done = asyncio.Semaphore(0), asyncio.Semaphore(0)

    def saw_move(steps: Iterator[int]) -> None:
        tally.waits.append(time.perf_counter() - table.sent[step := next(steps)])
        if step == len(table.actions) - 1:
            done.release()

    wires = [table.wire(None, joined.release, partial(saw_move, count())) for _ in range(size)]
    async with asyncio.timeout(PATIENCE):
        for wire in wires:
            await wire.connect(table.server.port)
            await joined.acquire()
        yield done
    for wire in wires:
        wire.close()


async def be_watched(club: Club, spectators: int, matches: int) -> Lap:
    """One match at a time, from its first move until the last spectator has its last."""
    lap = Lap()
    for table in await club.tables(matches):
        async with crowd_at(table, spectators, lap.tally) as done:
            with timed(club.server, lap):
                await table.play(Tally())
                for _ in range(spectators):
                    await done.acquire()
    return lap
