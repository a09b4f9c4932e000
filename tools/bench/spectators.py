"""A crowd at one match: how late its frames are, and what it costs in memory."""

import asyncio

import uvloop

from tools.bench.load_loops import Lap, club_at, crowd_at, timed
from tools.bench.report import against, row
from tools.bench.scripted_match import Tally
from tools.bench.servers import Server, new_fairtable

CROWD, MOVES, PACE = 2000, 30, 0.5


def measure() -> None:
    with new_fairtable() as server:
        uvloop.run(_watch(server))


async def _watch(server: Server) -> None:
    async with club_at(server) as club:
        lap, (table,) = Lap(), await club.tables(1)
        table.actions, empty = table.actions[:MOVES], server.resident_bytes()
        async with crowd_at(table, CROWD, lap.tally) as done:
            with timed(server, lap):
                while len(table.sent) < len(table.actions):
                    table.nudge(Tally())
                    await asyncio.sleep(PACE)
                for _ in range(CROWD):
                    await done.acquire()
            each = (server.resident_bytes() - empty) / CROWD / 1000
        table.leave()
    print(f"{CROWD:,} spectators of {len(table.sent)} moves at {1 / PACE:g} a second, every frame in order")
    late = lap.wait_ms(99)
    row("from the move being sent, ms", f"p50 {lap.wait_ms(50):.0f}, p99 {late:.0f}", against(late <= 250, "250"))
    row("memory for each, kB", f"{each:.0f}", against(each <= 100, "100"))
