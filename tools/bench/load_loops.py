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
from tools.bench.scripted_match import TIMEOUT_SECONDS, Guest, Latencies, ScriptedMatch
from tools.bench.scripts import script
from tools.bench.servers import Server

VERIFIED = 20


@dataclass
class Measurement:
    """One measured stretch."""

    latencies: Latencies = field(default_factory=Latencies)
    seconds: float = 0
    driver_cpu: float = 0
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
def timed(server: Server, measured: Measurement) -> Iterator[None]:
    """Adds to what was measured already."""
    first, cpu, driver, started = (
        len(measured.latencies.waits),
        server.cpu_seconds(),
        time.process_time(),
        time.perf_counter(),
    )
    yield
    measured.seconds += time.perf_counter() - started
    measured.driver_cpu += time.process_time() - driver
    measured.waits += measured.latencies.waits[first:]
    measured.cpu = {name: measured.cpu.get(name, 0) + used - cpu[name] for name, used in server.cpu_seconds().items()}


class Driver:
    """Opens tables at one server, each with the next script."""

    def __init__(self, server: Server, kind: type[ScriptedMatch], http: aiohttp.ClientSession) -> None:
        self.server, self.http, self._kind, self.opened = server, http, kind, 0

    async def pair(self) -> Sequence[Guest]:
        return await guests(self.http, self.server) if issubclass(self._kind, OurMatch) else ()

    async def table(self, pair: Sequence[Guest]) -> ScriptedMatch:
        table = self._kind(self.server, script(self.opened))
        self.opened += 1
        await table.open(self.http, pair)
        return table

    async def tables(self, number: int) -> list[ScriptedMatch]:
        """Each with two players of its own."""
        limit = asyncio.Semaphore(20)

        async def one() -> ScriptedMatch:
            async with limit:
                return await self.table(await self.pair())

        return await asyncio.gather(*(one() for _ in range(number)))


@asynccontextmanager
async def driver_for(server: Server, kind: type[ScriptedMatch] = OurMatch) -> AsyncIterator[Driver]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2)) as http:
        yield Driver(server, kind, http)


async def play_out(driver: Driver, at_once: int, matches: int) -> Measurement:
    """Tables opened beforehand. The measurement ends when one finishes and none is left to take its place."""
    measured, tables = Measurement(), await driver.tables(matches)
    waiting = iter(tables)

    async def worker() -> None:
        for table in waiting:
            await table.play(measured.latencies)

    with timed(driver.server, measured):
        workers = [asyncio.create_task(worker()) for _ in range(at_once)]
        await asyncio.wait(workers, return_when=asyncio.FIRST_COMPLETED)
    await asyncio.gather(*workers)
    for table in tables[-VERIFIED:]:
        if isinstance(table, OurMatch):
            await table.verify()
    return measured


async def keep_playing(driver: Driver, at_once: int, seconds: float) -> Measurement:
    """Opening a table, sitting down and connecting are part of the load."""
    measured, pairs = Measurement(), [await driver.pair() for _ in range(at_once)]

    async def worker(pair: Sequence[Guest]) -> None:
        while not measured.seconds:
            await (await driver.table(pair)).play(measured.latencies)

    async with asyncio.TaskGroup() as group:
        for pair in pairs:
            group.create_task(worker(pair))
        await asyncio.sleep(1)
        with timed(driver.server, measured):
            await asyncio.sleep(seconds)
    return measured


@asynccontextmanager
async def spectators_at(table: ScriptedMatch, size: int, latencies: Latencies) -> AsyncIterator[asyncio.Semaphore]:
    """Each delivery is timed, and the semaphore is released for each spectator who has seen the last move."""
    joined, done = asyncio.Semaphore(0), asyncio.Semaphore(0)

    def saw_move(steps: Iterator[int]) -> None:
        latencies.waits.append(time.perf_counter() - table.sent[step := next(steps)])
        if step == len(table.actions) - 1:
            done.release()

    sockets = [table.socket(None, joined.release, partial(saw_move, count())) for _ in range(size)]
    async with asyncio.timeout(TIMEOUT_SECONDS):
        for socket in sockets:
            await socket.connect(table.server.port)
            await joined.acquire()
        yield done
    for socket in sockets:
        socket.close()


async def play_to_spectators(driver: Driver, spectators: int, matches: int) -> Measurement:
    """One match at a time, from its first move until the last spectator has its last."""
    measured = Measurement()
    for table in await driver.tables(matches):
        async with spectators_at(table, spectators, measured.latencies) as done:
            with timed(driver.server, measured):
                await table.play(Latencies())
                for _ in range(spectators):
                    await done.acquire()
    return measured
