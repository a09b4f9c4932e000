"""Many spectators at one match: how late their frames are, and what they cost in memory."""

import asyncio

import uvloop

from tools.bench.load_loops import Measurement, driver_for, spectators_at, timed
from tools.bench.report import against, row
from tools.bench.scripted_match import Latencies
from tools.bench.servers import Server, new_fairtable

SPECTATORS, MOVES, PACE = 2000, 30, 0.5


def measure() -> None:
    with new_fairtable() as server:
        uvloop.run(_watch(server))


async def _watch(server: Server) -> None:
    async with driver_for(server) as driver:
        measured, (table,) = Measurement(), await driver.tables(1)
        table.actions, empty = table.actions[:MOVES], server.resident_bytes()
        async with spectators_at(table, SPECTATORS, measured.latencies) as done:
            with timed(server, measured):
                while len(table.sent) < len(table.actions):
                    table.move_once(Latencies())
                    await asyncio.sleep(PACE)
                for _ in range(SPECTATORS):
                    await done.acquire()
            each = (server.resident_bytes() - empty) / SPECTATORS / 1000
        table.leave()
    print(f"{SPECTATORS:,} spectators of {len(table.sent)} moves at {1 / PACE:g} a second, every frame in order")
    late = measured.wait_ms(99)
    row("from the move being sent, ms", f"p50 {measured.wait_ms(50):.0f}, p99 {late:.0f}", against(late <= 250, "250"))
    row("memory for each, kB", f"{each:.0f}", against(each <= 100, "100"))
