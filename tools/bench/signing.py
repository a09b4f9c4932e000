"""What a player's signature adds to the server's CPU for a move."""

import statistics

import uvloop

from tools.bench.load_loops import Measurement, driver_for, play_out
from tools.bench.our_match import OurMatch, SignedMatch
from tools.bench.report import against, row, spread
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, new_fairtable

TARGET_MS = 0.15
PAIRS_A_ROUND = 2

Pair = tuple[Measurement, Measurement]
"""The same games, unsigned and then signed."""


def measure(matches: int, rounds: int) -> None:
    prepare_scripts()
    with new_fairtable() as server:
        pairs = uvloop.run(_play(server, matches, rounds * PAIRS_A_ROUND))
    moves = sum(len(signed.waits) for _, signed in pairs)
    print(f"{matches} matches at once; median (range) of {len(pairs)} pairs of stretches; {moves:,} signed moves")
    row("", "unsigned", "signed")
    sides = list(zip(*pairs, strict=True))
    row("moves a second", *(spread([measured.rate for measured in side]) for side in sides))
    row("CPU a move, all processes, ms", *(spread([_cpu_ms(measured) for measured in side], 3) for side in sides))
    added = [_cpu_ms(signed) - _cpu_ms(unsigned) for unsigned, signed in pairs]
    row("added by signing, ms", spread(added, 3), against(statistics.median(added) <= TARGET_MS, f"{TARGET_MS}"))
    in_engines = [_cpu_ms(signed, "engine") - _cpu_ms(unsigned, "engine") for unsigned, signed in pairs]
    row("of that, in the engine", spread(in_engines, 3))


async def _play(server: Server, matches: int, pairs: int) -> list[Pair]:
    """Short stretches take turns at going first on one server, because a machine's speed drifts."""
    results = []
    async with driver_for(server, OurMatch) as unsigned, driver_for(server, SignedMatch) as signed:
        for number in range(pairs + 1):
            turns = (signed, unsigned) if number % 2 else (unsigned, signed)
            measured = {driver: await play_out(driver, matches, 2 * matches) for driver in turns}
            results.append((measured[unsigned], measured[signed]))
    # The first pair only warms the server up.
    return results[1:]


def _cpu_ms(measured: Measurement, process: str = "") -> float:
    return measured.each_ms(sum(seconds for name, seconds in measured.cpu.items() if name.startswith(process)))
