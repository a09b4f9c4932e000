"""Thousands of matches at a human pace. The loop is open: a move is due whether or not the platform keeps up."""

import asyncio
import gc
import time

import uvloop

from tools.bench.load_loops import Measurement, driver_for, timed
from tools.bench.report import against, row
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, new_fairtable

MATCHES, EVERY, MOVES = 5000, 5, 9


def measure() -> None:
    prepare_scripts()
    with new_fairtable() as server:
        uvloop.run(_fill(server))


async def _fill(server: Server) -> None:
    async with driver_for(server) as driver:
        measured, tables, skipped = Measurement(), await driver.tables(MATCHES), 0
        # A pause of the driver's would be put down to the platform.
        gc.disable()
        with timed(server, measured):
            started = time.perf_counter()
            for turn in range(MATCHES * MOVES):
                if (early := started + turn * EVERY / MATCHES - time.perf_counter()) > 0:
                    await asyncio.sleep(early)
                skipped += not tables[turn % MATCHES].move_once(measured.latencies)
            await asyncio.sleep(1)
        gc.enable()
        memory, late = server.resident_bytes() / 1e6, measured.wait_ms(99)
        for table in tables:
            table.leave()
    print(f"{MATCHES:,} matches and {2 * MATCHES:,} connected players, each match moving every {EVERY} s")
    whole = len(measured.waits) == MATCHES * MOVES
    row(
        "moves seen by the opponent",
        f"{len(measured.waits):,} of {MATCHES * MOVES:,}, with {skipped} not ready in time",
    )
    row(
        "mover to opponent, ms", f"p50 {measured.wait_ms(50):.0f}, p99 {late:.0f}", against(whole and late < 100, "100")
    )
    row("memory, MB", f"{memory:,.0f}", against(memory < 2000, "under 2,000"))
    row("cores in use", f"{sum(measured.cpu.values()) / measured.seconds:.2f}")
