"""More matches are asked for than the machine can carry, each to be played flat out."""

import asyncio
import statistics
import time
from collections.abc import Sequence

import uvloop

from tools.bench.load_loops import Measurement, driver_for, timed
from tools.bench.our_match import Full
from tools.bench.report import against, row
from tools.bench.scripted_match import Guest
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, new_fairtable

OFFERED, SECONDS = 3000, 30


def measure() -> None:
    prepare_scripts()
    with new_fairtable() as server:
        uvloop.run(_overload(server))


async def _overload(server: Server) -> None:
    async with driver_for(server) as driver:
        measured, refusals, finished = Measurement(), list[float](), list[str]()
        pairs = [await driver.pair() for _ in range(100)]

        async def ask(after: float, pair: Sequence[Guest]) -> None:
            await asyncio.sleep(after)
            asked = time.perf_counter()
            try:
                table = await driver.table(pair)
            except Full:
                refusals.append(time.perf_counter() - asked)
            else:
                await table.play(measured.latencies)
                finished.append(table.id)

        with timed(server, measured):
            await asyncio.gather(*(ask(n * SECONDS / OFFERED, pairs[n % len(pairs)]) for n in range(OFFERED)))
    print(f"{OFFERED:,} matches asked for in {SECONDS} s, and played flat out")
    refused = f"{len(refusals):,}" + (f", in a median {statistics.median(refusals) * 1000:.0f} ms" if refusals else "")
    row("refused with 503", refused, against(bool(refusals), "some"))
    row("let in, and played to the end", f"{len(finished):,}, at {measured.rate:,.0f} moves a second")
    row(
        "mover to opponent, ms",
        f"p50 {measured.wait_ms(50):.0f}, p99 {measured.wait_ms(99):.0f}, most {max(measured.waits) * 1000:.0f}",
    )
