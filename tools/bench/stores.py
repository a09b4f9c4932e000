"""SQLite beside PostgreSQL: the same signed games, and then the site at rest. The database's processes count too."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import psutil
import psycopg
import uvloop

from tools.bench.load_loops import Measurement, driver_for, play_out
from tools.bench.our_match import SignedMatch
from tools.bench.report import row, spread
from tools.bench.scripts import prepare_scripts, script
from tools.bench.servers import Server, fairtable, folder

SQLITE, POSTGRES = "SQLite", "PostgreSQL"
MATCHES_A_PLACE = 4
SETTLING_SECONDS, REST_SECONDS = 40, 20


@dataclass(frozen=True)
class Site(Server):
    data: Path
    store: str
    database: psutil.Process | None

    def cpu_seconds(self) -> dict[str, float]:
        used = 0.0
        for process in self._database_processes():
            # A backend that has ended is counted in its parent's time for children.
            with suppress(psutil.NoSuchProcess):
                used += sum(process.cpu_times()[:4])
        return super().cpu_seconds() | {"database": used}

    def proportional_bytes(self) -> int:
        running = [self.processes["up"], *self.processes["up"].children(recursive=True), *self._database_processes()]
        return sum(process.memory_full_info().pss for process in running)

    def disk_bytes(self) -> int:
        """Without the write-ahead logs, whose room is used again."""
        files = [file for file in self.data.rglob("*") if file.is_file() and not file.name.endswith(("-wal", "-shm"))]
        size = sum(file.stat().st_size for file in files)
        if not self.store:
            return size
        with psycopg.connect(self.store) as connection:
            ((in_database,),) = connection.execute("SELECT pg_database_size(current_database())")
        return size + int(in_database)

    def _database_processes(self) -> list[psutil.Process]:
        return [self.database, *self.database.children()] if self.database else []


def measure(matches: int, rounds: int) -> None:
    prepare_scripts()
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number in range(rounds):
        for kind in (SQLITE, POSTGRES)[:: -1 if number % 2 else 1]:
            with _site(kind) as site:
                empty, fresh = site.disk_bytes(), _rest(site, "before any play") if number == 0 else {}
                played, alone, moves = uvloop.run(_play(site, matches))
                found = {
                    "moves a second": played.rate,
                    "mover to opponent, p99 ms": played.wait_ms(99),
                    "CPU a move, all processes, ms": played.each_ms(sum(played.cpu.values())),
                    "of that, in the database server": played.each_ms(played.cpu["database"]),
                    "one match alone, p50 ms": alone.wait_ms(50),
                }
                if number == 0:
                    found |= fresh | _rest(site, "after play")
                    found["disk a move, kB"] = (site.disk_bytes() - empty) / moves / 1000
            for title, value in found.items():
                figures[title][kind].append(value)
    print(f"{matches} matches at once; median (range) of {rounds} rounds, but rests and disk of the first")
    row("", SQLITE, POSTGRES)
    for title, values in figures.items():
        row(title, *(spread(values[kind], 0 if values[kind][0] > 100 else 2) for kind in (SQLITE, POSTGRES)))


@contextmanager
def _site(kind: str) -> Iterator[Site]:
    with _store(kind) as (url, database), folder() as data, fairtable(data, FAIRTABLE_STORE=url) as server:
        yield Site(server.port, server.ready_seconds, server.processes, data, url, database)


@contextmanager
def _store(kind: str) -> Iterator[tuple[str, psutil.Process | None]]:
    if kind == SQLITE:
        yield "", None
        return
    # The tests' own server, with PostgreSQL's default settings. It is not typed.
    with import_module("tests.support.servers").postgres() as server:
        if not (own := [child for child in psutil.Process().children() if child.name() == "postgres"]):
            raise SystemExit("PostgreSQL in a container cannot be measured; run this where Docker does not answer")
        yield server.new_database(), own[0]


async def _play(site: Site, matches: int) -> tuple[Measurement, Measurement, int]:
    """Many at once, one alone, and how many moves were made in all."""
    async with driver_for(site, SignedMatch) as driver:
        await play_out(driver, matches, matches)
        played, alone = await play_out(driver, matches, MATCHES_A_PLACE * matches), await play_out(driver, 1, 6)
        return played, alone, sum(len(script(number)) for number in range(driver.opened))


def _rest(site: Site, when: str) -> dict[str, float]:
    time.sleep(SETTLING_SECONDS)
    before = sum(site.cpu_seconds().values())
    time.sleep(REST_SECONDS)
    return {
        f"CPU at rest {when}, % of a core": (sum(site.cpu_seconds().values()) - before) / REST_SECONDS * 100,
        f"PSS at rest {when}, MB": site.proportional_bytes() / 1e6,
    }
