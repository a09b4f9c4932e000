"""The same requests with 10,000 finished matches in the stores, and with 100,000. The two take turns."""

import asyncio
import shutil
import statistics
import time
from collections import defaultdict

import uvloop

from tools.bench import seed_history
from tools.bench.load_loops import driver_for, play_out
from tools.bench.report import against, row, spread
from tools.bench.scripted_match import Latencies
from tools.bench.servers import Server, fairtable, folder

FEW, MANY, TARGET = 10_000, 100_000, 1.5
PAGES = {
    "the lobby, ms": "matches",
    "a search by game, ms": "archive?game=boop",
    "a search by player and result, ms": f"archive?limit=10&result=won&player={seed_history.player(8).id}",
}


def measure(rounds: int) -> None:
    figures: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with folder() as base:
        with fairtable(base / str(FEW)):
            pass
        for had, size in (0, FEW), (FEW, MANY):
            if had:
                shutil.copytree(base / str(had), base / str(size))
            last = uvloop.run(seed_history.add_matches(base / str(size), range(had, size)))
            with fairtable(base / str(size)) as server:
                uvloop.run(_until_consumed(server, last))
        for _ in range(rounds):
            for size in FEW, MANY:
                with fairtable(base / str(size)) as server:
                    for name, value in uvloop.run(_visit(server)).items():
                        figures[name][size].append(value)
    print(f"finished matches in the stores; median (range) of {rounds} rounds")
    row("", f"{FEW:,}", f"{MANY:,}", "ratio")
    for name, by_size in figures.items():
        ratio = statistics.median(by_size[MANY]) / statistics.median(by_size[FEW])
        verdict = f"{ratio:.2f} {against(ratio <= TARGET, str(TARGET))}"
        row(name, spread(by_size[FEW], 2), spread(by_size[MANY], 2), verdict)


async def _until_consumed(server: Server, last: str) -> None:
    """Until the archive lists the last match, and every other service has fallen quiet."""
    async with driver_for(server) as driver, asyncio.timeout(1800):
        while True:
            before = sum(server.cpu_seconds().values())
            await asyncio.sleep(2)
            if sum(server.cpu_seconds().values()) - before < 0.6:
                async with driver.http.get(f"{server.url}/api/v1/archive?limit=100") as found:
                    if last in await found.text():
                        return


async def _visit(server: Server) -> dict[str, float]:
    async with driver_for(server) as driver:
        figures = {"a restart, s": server.ready_seconds, "a move, ms": (await play_out(driver, 1, 10)).wait_ms(50)}
        waiting = await driver.tables(20)
        for name, path in PAGES.items():
            waits = []
            for _ in range(100):
                asked = time.perf_counter()
                async with driver.http.get(f"{server.url}/api/v1/{path}", raise_for_status=True) as answer:
                    if not (await answer.json())["matches"]:
                        raise SystemExit(f"{path} found nothing")
                waits.append(time.perf_counter() - asked)
            figures[name] = statistics.median(waits) * 1000
        await asyncio.gather(*(table.play(Latencies()) for table in waiting))
        return figures | {"memory, MB": server.resident_bytes() / 1e6}
