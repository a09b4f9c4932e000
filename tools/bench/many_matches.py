"""Thousands of matches at a human pace. The loop is open: a move is due whether or not the platform keeps up."""

import asyncio
import gc
import time

import uvloop

from tools.bench.load_loops import Driver, Measurement, driver_for, timed
from tools.bench.our_match import OurMatch, SignedMatch
from tools.bench.report import against, row
from tools.bench.scripted_match import Latencies, ScriptedMatch
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, new_fairtable

MATCHES, EVERY = 5000, 5


class Tables:
    """When a game ends, its players leave their sockets and open the next table."""

    def __init__(self, driver: Driver, tables: list[ScriptedMatch], opening: asyncio.TaskGroup) -> None:
        self._driver, self._opening = driver, opening
        self.playing: dict[int, ScriptedMatch] = dict(enumerate(tables))
        self.sent = self.skipped = 0

    def move(self, place: int, latencies: Latencies) -> None:
        if (table := self.playing.get(place)) and table.move_once(latencies):
            self.sent += 1
            if len(table.sent) == len(table.actions):
                self._opening.create_task(self._follow(place, table))
        else:
            self.skipped += 1

    async def _follow(self, place: int, ending: ScriptedMatch) -> None:
        assert isinstance(ending, OurMatch)
        del self.playing[place]
        await asyncio.wait_for(ending.over.wait(), 60)
        ending.leave()
        self.playing[place] = await self._driver.table(ending.pair)


def measure(minutes: float, signed: bool) -> None:
    prepare_scripts()
    with new_fairtable() as server:
        uvloop.run(_fill(server, minutes, SignedMatch if signed else OurMatch))


async def _fill(server: Server, minutes: float, kind: type[ScriptedMatch]) -> None:
    async with driver_for(server, kind) as driver:
        measured, first = Measurement(), await driver.tables(MATCHES)
        # A pause of the driver's would be put down to the platform.
        gc.disable()
        with timed(server, measured):
            async with asyncio.TaskGroup() as opening:
                tables, started = Tables(driver, first, opening), time.perf_counter()
                for turn in range(round(minutes * 60 * MATCHES / EVERY)):
                    if (early := started + turn * EVERY / MATCHES - time.perf_counter()) > 0:
                        await asyncio.sleep(early)
                    tables.move(turn % MATCHES, measured.latencies)
            await asyncio.sleep(1)
        gc.enable()
        memory = server.resident_bytes() / 1e6
        for table in tables.playing.values():
            table.leave()
    late, worst = measured.wait_ms(99), max(measured.waits) * 1000
    whole = len(measured.waits) == tables.sent and not tables.skipped
    print(f"{2 * MATCHES:,} connected players for {minutes:g} minutes, each match moving every {EVERY} s")
    row("games that ended, and were followed", f"{driver.opened - MATCHES:,}")
    row("moves seen by the opponent", f"{len(measured.waits):,} of {tables.sent:,}; {tables.skipped} not ready in time")
    row(
        "mover to opponent, ms", f"p50 {measured.wait_ms(50):.0f}, p99 {late:.0f}", against(whole and late < 100, "100")
    )
    row("the worst, ms", f"{worst:.0f}", against(worst < 250, "250"))
    row("memory, MB", f"{memory:,.0f}", against(memory < 2000, "under 2,000"))
    row("cores in use", f"{sum(measured.cpu.values()) / measured.seconds:.2f}")
