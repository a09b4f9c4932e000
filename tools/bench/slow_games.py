"""What slow games cost while they wait: a site with none and a site with many take turns at being left alone."""

import asyncio
import statistics
import time
from collections import defaultdict
from pathlib import Path

import uvloop

from fairtable_domain.match_ids import engine_name, new_match_id
from fairtable_engine import player_commands
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import created_data
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.common_pb2 import Clock, TableTerms
from fairtable_proto.v1.engine_pb2 import Act, SitRequest
from fairtable_runtime.asyncutil import now
from tools.bench.load_loops import driver_for
from tools.bench.report import against, row, spread
from tools.bench.scripts import prepare_scripts, script
from tools.bench.seed_history import AT_ONCE, player, stored_matches
from tools.bench.servers import Server, fairtable, folder

MOVES, PER_MOVE_MS = 20, 3 * 24 * 3_600_000
QUIET_SECONDS, TARGET_PERCENT = 30, 1
CPU = "CPU of all processes, % of a core"


def measure(games: int, rounds: int) -> None:
    prepare_scripts()
    figures: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with folder() as base:
        for size in 0, games:
            with fairtable(base / str(size)):
                pass
        uvloop.run(_add_games(base / str(games), games))
        with fairtable(base / str(games)) as server:
            uvloop.run(_until_listed(server, games))
            _until_quiet(server)
        for _ in range(rounds):
            for size in 0, games:
                with fairtable(base / str(size)) as server:
                    for name, value in _leave_alone(server).items():
                        figures[name][size].append(value)
    print(f"slow games that wait, each {MOVES} moves in; median (range) of {rounds} rounds of {QUIET_SECONDS} s")
    row("", "none", f"{games:,}", "difference")
    for name, by_size in figures.items():
        more = statistics.median(by_size[games]) - statistics.median(by_size[0])
        verdict = f" {against(more < TARGET_PERCENT, f'under {TARGET_PERCENT}')}" if name == CPU else ""
        row(name, spread(by_size[0], 2), spread(by_size[games], 2), f"{more:+,.2f}{verdict}")


async def _add_games(data: Path, games: int) -> None:
    waiting = iter(range(games))

    async def worker(matches: MatchRepository) -> None:
        for number in waiting:
            await _add_game(matches, number)

    async with stored_matches(data) as matches:
        await asyncio.gather(*(worker(matches) for _ in range(AT_ONCE)))


async def _add_game(matches: MatchRepository, number: int) -> None:
    pair = player(number), player(number + 1)
    settings = created_data(TableTerms(game="boop", seats=2, clock=Clock(per_move_ms=PER_MOVE_MS)), pair[0])
    live = await matches.create(await matches.prepare(new_match_id(engine_name("boop")), settings))

    async def append(outcome: object) -> None:
        assert isinstance(outcome, NewEvent)
        await matches.append(live, now(), outcome)

    for who in pair:
        await append(player_commands.sit(live, SitRequest(player=who)))
    for step, action in enumerate(script(number)[:-1][:MOVES]):
        mover = pair[live.match.to_act[0]].id
        await append(player_commands.act(live, Act(player=mover, step=live.match.step, action=action, key=str(step))))


async def _until_listed(server: Server, games: int) -> None:
    async with asyncio.timeout(1800):
        while await _count_listed(server) != games:
            await asyncio.sleep(2)


async def _count_listed(server: Server) -> int:
    count, offset = 0, 0
    async with driver_for(server) as driver:
        while offset is not None:
            address = f"{server.url}/api/v1/matches?status=playing&limit=200&offset={offset}"
            async with driver.http.get(address, raise_for_status=True) as answer:
                page = await answer.json()
            count, offset = count + len(page["matches"]), page["next"]
    return count


def _until_quiet(server: Server) -> float:
    """The seconds until the start of three in a row in which the site used under half a core."""
    started, quiet = time.monotonic(), 0
    while quiet < 3:
        if time.monotonic() - started > 1800:
            raise SystemExit("the site did not fall quiet in half an hour")
        quiet = quiet + 1 if _cores_used(server, 1) < 0.5 else 0
    return time.monotonic() - started - 3


def _cores_used(server: Server, seconds: float) -> float:
    before = sum(server.cpu_seconds().values())
    time.sleep(seconds)
    return (sum(server.cpu_seconds().values()) - before) / seconds


def _leave_alone(server: Server) -> dict[str, float]:
    return {
        "a restart until ready, s": server.ready_seconds,
        "and from then until quiet, s": _until_quiet(server),
        CPU: _cores_used(server, QUIET_SECONDS) * 100,
        "memory, MB": server.resident_bytes() / 1e6,
    }
