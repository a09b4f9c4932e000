"""`fairtable verify` on a bundle and on one ten times its size. Run it alone with `python -m tools.bench.verifier`."""

import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

TARGET = 10_000
PLAYERS, ROUNDS = 40, 5
GAMES: dict[str, dict[str, Any]] = {"boop": {"max_moves": 100}, "bugrace": {}}

# A child's peak memory starts at its parent's, so a small process stands between us and the command.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, "-m", "fairtable_cli", "verify", sys.argv[1]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Run(NamedTuple):
    events: int
    seconds: float
    processor: float
    pairing: float
    mebibytes: float


def measure() -> None:
    with tempfile.TemporaryDirectory(prefix="fairtable-bench-") as scratch:
        for game in GAMES:
            one, ten = (_run(Path(scratch) / "bundle.jsonl", game, PLAYERS * times) for times in (1, 10))
            rate = ten.events / (ten.processor - ten.pairing)
            print(
                f"{game}: {rate:,.0f} events a second of one core, start-up included and pairing not "
                f"(target {TARGET:,}: {'met' if rate >= TARGET else 'MISSED'}); {ten.events / one.events:.1f} times "
                f"the events took {(ten.processor - ten.pairing) / (one.processor - one.pairing):.1f} times as long, "
                f"in {ten.mebibytes / one.mebibytes:.2f} times the memory"
            )


def _run(file: Path, game: str, players: int) -> Run:
    # The tests' builder holds a tournament with no server. It is not typed.
    builder = import_module("tests.support.bundle_builder").BundleBuilder
    file.write_bytes(builder(players, game, rounds=ROUNDS, options=GAMES[game]).finish().sign().bundle())
    said = subprocess.run([sys.executable, "-c", _MEASURE, file], capture_output=True, text=True, check=True).stdout
    log_events, records, events = map(int, re.findall(r"(\d+) log events, (\d+) records, (\d+) events", said)[0])
    pairing = float(re.findall(r"recomputed, in ([\d.]+) s", said)[0])
    seconds, processor, peak = map(float, said.splitlines()[-1].split())
    run = Run(log_events + events, seconds, processor, pairing, peak / 1024 ** (2 if sys.platform == "darwin" else 1))
    print(
        f"{game}, Swiss of {players}: {records:,} records, {run.events:,} events, {file.stat().st_size / 1e6:.1f} MB; "
        f"{seconds:.2f} s ({processor:.2f} s of one core, {pairing:.2f} s of it pairing), peak {run.mebibytes:.0f} MiB"
    )
    return run


if __name__ == "__main__":
    measure()
