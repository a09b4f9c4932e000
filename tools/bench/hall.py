"""A hall of 400 beside one of 40, each playing a Swiss at a human pace with clients that behave as the page does."""

import asyncio
import gc
import secrets
import statistics
import time
from dataclasses import dataclass

import uvloop

from fairtable_client import Client
from tools.bench.browser import Browser, Traffic
from tools.bench.hall_page import Hall, PlayersPage
from tools.bench.report import against, row
from tools.bench.servers import Server, new_fairtable

SMALL, LARGE = 40, 400
ROUNDS, REST, THINK, MOVES = 2, 5, (1.0, 3.0), (6, 20)
MOST_TIMES_THE_BYTES, P99_MS = 15, 100
DEADLINE = 200


@dataclass(frozen=True)
class Played:
    traffic: Traffic
    waits: list[float]
    seconds: float
    cpu: dict[str, float]

    def kilobytes(self, but: str | None = None) -> float:
        return sum(size for kind, size in self.traffic.received.items() if not (but and but in kind)) / 1000

    def wait_ms(self, percentile: int) -> float:
        return statistics.quantiles(self.waits, n=100)[percentile - 1] * 1000


def measure() -> None:
    small, large = halls = [_on_a_new_site(players) for players in (SMALL, LARGE)]
    row(f"A Swiss of {ROUNDS} rounds", f"{SMALL} players", f"{LARGE} players")
    for kind, _ in large.traffic.received.most_common():
        cells = (f"{h.traffic.received[kind] / 1000:,.0f} kB in {h.traffic.requests[kind]:,}" for h in halls)
        row(kind.replace("tournaments/ID/", "")[:44], *cells)
    row("All", *(f"{hall.kilobytes():,.0f} kB in {hall.seconds:.0f} s" for hall in halls))
    row("Answered with 503, and sent again", *(f"{hall.traffic.unavailable:,}" for hall in halls))
    row("Moves", *(f"{len(hall.waits):,}" for hall in halls))
    row("Mover to opponent, p50 and p99, ms", *(f"{h.wait_ms(50):.0f}, {h.wait_ms(99):.0f}" for h in halls))
    for name in sorted(large.cpu, key=large.cpu.__getitem__, reverse=True)[:5]:
        row(f"CPU of {name}, s", *(f"{hall.cpu[name]:.1f}" for hall in halls))
    row("CPU of all, s", *(f"{sum(hall.cpu.values()):.1f}" for hall in halls))
    for what, but in ("the bytes", None), ("the bytes besides the games' own", "matches/"):
        times = large.kilobytes(but) / small.kilobytes(but)
        print(f"{times:.1f} times {what} {against(times <= MOST_TIMES_THE_BYTES, f'at most {MOST_TIMES_THE_BYTES}')}")
    p99 = large.wait_ms(99)
    print(f"A move's p99 among {LARGE}: {p99:.0f} ms {against(p99 < P99_MS, f'under {P99_MS}')}")


def _on_a_new_site(players: int) -> Played:
    with new_fairtable() as server:
        return uvloop.run(_play(server, players))


async def _play(server: Server, players: int) -> Played:
    async with Client(server.url) as director:
        await director.create_account("director", secrets.token_hex(8))
        tournament = await director.tournaments.create("Open", "boop", rounds=ROUNDS, rest=REST)
        hall, traffic, room = Hall(tournament.id, THINK, MOVES), Traffic(), asyncio.Semaphore(20)

        async def arrive(number: int) -> PlayersPage:
            async with room, Client(server.url) as player:
                await player.guest(f"Player {secrets.token_hex(4)}")
                await player.tournaments[tournament.id].enter()
                browser = Browser(server.port, player.token or "", traffic)
                page = PlayersPage(hall, browser, "standings" if number % 4 else "pairings", number)
                await page.open()
                return page

        pages = await asyncio.gather(*map(arrive, range(players)))
        # A collection of the driver's own garbage would be taken for the site's delay.
        gc.freeze()
        before, started = server.cpu_seconds(), time.monotonic()
        try:
            async with asyncio.timeout(DEADLINE), asyncio.TaskGroup() as tasks:
                for page in pages:
                    tasks.create_task(page.take_part())
                await tournament.start()
        except TimeoutError:
            raise SystemExit(
                f"the hall of {players} was not over in {DEADLINE} s {against(False, 'to finish')}"
            ) from None
        cpu = {name: seconds - before[name] for name, seconds in server.cpu_seconds().items()}
        return Played(traffic, hall.waits, time.monotonic() - started, cpu)
