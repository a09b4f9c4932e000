"""Matches open, are played flat out and finish, for a long time. Memory must level off."""

import asyncio
import statistics

import uvloop

from tools.bench.load_loops import driver_for, keep_playing
from tools.bench.report import against, row
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, new_fairtable

MATCHES, MINUTES, FLAT = 10, 20, 0.02


def measure() -> None:
    prepare_scripts()
    with new_fairtable() as server:
        uvloop.run(_soak(server))


async def _soak(server: Server) -> None:
    async with driver_for(server) as driver:
        playing, memory = asyncio.create_task(keep_playing(driver, MATCHES, MINUTES * 60)), list[float]()
        for _ in range(MINUTES):
            await asyncio.sleep(60)
            memory.append(server.resident_bytes() / 1e6)
        moves = len((await playing).waits)
    print(f"{MATCHES} matches at a time for {MINUTES} minutes: {driver.opened:,} matches and {moves:,} moves")
    row("memory each minute, MB", " ".join(f"{mb:.0f}" for mb in memory))
    quarter = MINUTES // 4
    growth = statistics.mean(memory[-quarter:]) / statistics.mean(memory[quarter : 2 * quarter]) - 1
    row("the last quarter against the second", f"{growth:+.1%}", against(growth <= FLAT, f"within {FLAT:.0%}"))
