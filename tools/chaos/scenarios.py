"""Particular failures, each played out while the tournaments go on. Each gives a line that says what it saw."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, aclosing, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import aiohttp

from fairtable_client import Frame, Problem
from fairtable_domain.match_ids import engine_of
from tools.chaos import checker, replicas, visitors
from tools.chaos.clients import CLOCK, RecordingClient, Workload
from tools.chaos.cluster import ENGINES, Cluster
from tools.chaos.faults import recovery
from tools.chaos.machine import Machine
from tools.chaos.network import SCRATCH
from tools.chaos.servers import NATS_MONITOR
from tools.chaos.waiting import TIMEOUT_SECONDS, PromiseBroken, until
from tools.chaos.wall_clock import HOUR, NOTICE_SECONDS

ENGINE, NEW_ENGINE = "engine-boop-0", "engine-boop-2"
TARGET = 10
SHORT_SEATING = 8


class SeatedMatch(NamedTuple):
    match: str
    orange: RecordingClient
    grey: RecordingClient


async def failover(cluster: Cluster, workload: Workload) -> str:
    table, holder = await _table_at(workload, ENGINE), await cluster.holder(ENGINE)
    with holder.dead():
        seconds = await _timed_move(table)
    await table.grey.resign(table.match)
    return f"play resumed {_against_target(seconds)} after an engine was killed"


async def former_owner(cluster: Cluster, workload: Workload) -> str:
    async with _owner_paused(cluster, workload) as table:
        seconds = await _timed_move(table)
    return f"play resumed {_against_target(seconds)} after an engine was paused; on waking it wrote nothing, and ended"


async def lost_primary(cluster: Cluster, workload: Workload) -> str:
    """Three times over. The second promotion comes after more than a lease and a clock."""
    await replicas.add_standbys(cluster)
    said = [
        await _lose_primary(cluster, workload, silent, wait)
        for silent, wait in ((True, 0), (True, CLOCK + 1), (False, 0))
    ]
    return "; ".join(said)


async def _lose_primary(cluster: Cluster, workload: Workload, silent: bool, wait: float) -> str:
    """A `silent` one has lost its machine, so nobody's connection is closed or refused."""
    (primary,), (behind, ahead) = cluster.named("postgres"), cluster.named("standby")
    others = [host for host in cluster.network.addresses if host != primary.host]
    with ExitStack() as down:
        # From here on, only one standby has what is acknowledged.
        down.enter_context(cluster.network.cut(primary.host, [behind.host]))
        await recovery(cluster, workload.observed)
        async with _owner_paused(cluster, workload) as table:
            if silent:
                down.enter_context(cluster.network.cut(primary.host, others))
            down.enter_context(primary.dead())
            primary.name, died = "standby", time.monotonic()
            await asyncio.sleep(wait)
            if await replicas.promote([behind, ahead]) is not ahead:
                raise PromiseBroken("the standby that was cut off had received the most")
            promoted = time.monotonic()
            seconds = await _timed_move(table)
        await recovery(cluster, workload.observed)
        served = time.monotonic() - promoted
        await replicas.copy_from(ahead, primary)
    await replicas.until_both_follow(ahead)
    return (
        f"the primary's {'machine' if silent else 'process'} died, a standby was promoted in {promoted - died:.1f} s:"
        f" a move took {seconds:.1f} s more, and all services {served:.1f} s"
    )


async def stranded_gateway(cluster: Cluster, workload: Workload) -> str:
    """The proxy thinks it healthy, and the engines still hear the other."""
    engines = [machine.host for machine in cluster.services if machine.name in ENGINES]
    with cluster.network.cut(cluster.named("gateway")[0].host, engines):
        await asyncio.sleep(CLOCK + 2)
    return f"one gateway was cut off from the engines for {CLOCK + 2} s, which is more than a clock"


async def strangers(cluster: Cluster, workload: Workload) -> str:
    """A gateway that has just started knows nobody's token."""
    with ExitStack() as down:
        for machine in cluster.named("accounts"):
            down.enter_context(machine.dead())
        await asyncio.gather(*map(_restart, cluster.named("gateway")))
        await asyncio.sleep(CLOCK + 1)
    return "both gateways started afresh while the accounts service was away for more than a clock"


async def paused_tournaments(cluster: Cluster, workload: Workload) -> str:
    """The tables are open and their seating runs, but no player can learn where to sit."""
    director = await workload.director()
    players = [await workload.guest(f"Entrant {number + 1}") for number in range(8)]
    tournament = await director.tournaments.create("Paused night", "boop", rounds=2, seating=SHORT_SEATING, rest=0)
    await asyncio.gather(*(player.tournaments[tournament.id].enter() for player in players))

    async def take_part(player: RecordingClient) -> None:
        async with aclosing(player.tournaments[tournament.id].my_matches()) as matches:
            async for match in matches:
                if not await player.sits_in_time(match):
                    raise PromiseBroken(f"{match} was forfeited because the tournaments service was paused")
                await player.play(match, partial(_resign, player))

    await tournament.start()
    async with asyncio.timeout(TIMEOUT_SECONDS), asyncio.TaskGroup() as group:
        # A player is told of a table once its engine has opened it.
        while not (await players[-1].tournaments[tournament.id].get()).my_match:
            await asyncio.sleep(0.05)
        with ExitStack() as paused:
            for machine in cluster.named("tournaments"):
                paused.enter_context(machine.paused())
            for player in players:
                group.create_task(take_part(player))
            await asyncio.sleep(SHORT_SEATING + 2)
    if (rounds := (await tournament.get()).round) != 2:
        raise PromiseBroken(f"a Swiss of 2 rounds ended after {rounds}, when the tournaments service was paused")
    await tournament.sign_off()
    workload.observed.bundles[tournament.id] = await tournament.bundle()
    return f"paused for {SHORT_SEATING + 2} s just after a round with {SHORT_SEATING} s to sit down; the Swiss went on"


async def clock_jumps(cluster: Cluster, workload: Workload) -> str:
    """Each jump comes while a clock runs and a frame is delayed, and that match's engine is then killed."""
    feeds = [machine for machine in cluster.services if machine.name.startswith("feed")]

    async def jump(jumps: ExitStack, seconds: int, everyone: bool, match: str) -> None:
        engine = await cluster.holder(engine_of(match))
        if everyone:
            jumps.enter_context(cluster.jumped(seconds))
        else:
            jumps.enter_context(cluster.jumped(seconds, [engine]))
            jumps.enter_context(cluster.jumped(-seconds, feeds))
        if not engine.clock or abs(engine.clock.offset() - seconds) > HOUR / 2:
            raise PromiseBroken("libfaketime did not move the clock")
        await asyncio.sleep(NOTICE_SECONDS + 0.5)
        with engine.dead():
            pass

    for everyone in (True, False):
        for seconds in (-HOUR, HOUR):
            with ExitStack() as jumps:
                await visitors.timed_table(workload, partial(jump, jumps, seconds, everyone))
                await recovery(cluster, workload.observed)
    return "every clock went an hour back, and forward; then an engine's went one way and the feeds' the other"


async def restart_by_a_wrong_clock(cluster: Cluster, workload: Workload) -> str:
    """As when PostgreSQL is away for long: only the gateways still know what time it was."""
    with ExitStack() as jumps:
        with ExitStack() as down:
            for machine in cluster.services:
                if machine.name != "gateway":
                    down.enter_context(machine.dead())
            jumps.enter_context(cluster.jumped(HOUR))
        await recovery(cluster, workload.observed)
        await asyncio.sleep(1)
    return "every service but the gateways was killed, and started again with its clock an hour ahead"


async def wiped_bus(cluster: Cluster, workload: Workload) -> str:
    with ExitStack() as down:
        for node in cluster.named("nats"):
            down.enter_context(node.dead())
            shutil.rmtree(SCRATCH / node.host)
        enough = workload.observed.watched + 3
        await until(lambda: workload.observed.watched >= enough, "spectators to be served without the bus")
    await recovery(cluster, workload.observed)
    async with aiohttp.ClientSession() as session, asyncio.timeout(TIMEOUT_SECONDS):
        for node in cluster.named("nats"):
            while not (await (await session.get(f"http://{node.address}:{NATS_MONITOR}/jsz")).json()).get("messages"):
                await asyncio.sleep(0.25)
    return "all of NATS's storage was wiped; play and watching went on, and all three nodes carry facts again"


async def rolling_restart(cluster: Cluster, workload: Workload) -> str:
    """It also brings in a shard: closed until every service knows of it, then open."""
    old = [await _table_at(workload, engine) for engine in (ENGINE, "engine-boop-1")]
    services, before = list(cluster.services), workload.observed.moves
    cluster.add_service(NEW_ENGINE, NEW_ENGINE)
    cluster.configure(closed_shards=NEW_ENGINE)
    await _roll(cluster, services)
    moves = workload.observed.moves - before
    cluster.configure()
    await _roll(cluster, cluster.named("gateway"))
    for table in (*old, await _table_at(workload, NEW_ENGINE)):
        await _timed_move(table)
        await table.grey.resign(table.match)
    return (
        f"{len(services)} processes were restarted by SIGTERM during {moves} moves;"
        " a new shard took a match, and running ones went on where they were"
    )


async def sabotage(cluster: Cluster, workload: Workload) -> str:
    """With a workload of its own, once the tournaments are over."""
    first, second = cluster.named(ENGINE)
    first.command = [first.command[0], "-m", "tools.chaos.faulty_engine"]
    with second.dead():
        await _restart(first)
        table = await _table_at(workload, ENGINE, clock=CLOCK)
        await table.orange.act(table.match, 0, "kc3")
        await table.grey.match(table.match)
        with first.dead():
            await asyncio.sleep(CLOCK)
        async for _ in table.orange.frames(table.match):
            pass
        found = {kind for kind, _ in (await checker.check(workload.observed, table.orange)).findings}
    if missed := {checker.LOST, checker.FORKED, checker.FLAGGED} - found:
        raise PromiseBroken(f"the checker passed a sabotaged engine on: {', '.join(sorted(missed))}")
    return (
        f"an engine that acknowledges before the commit and gives no time back was caught: {', '.join(sorted(found))}"
    )


DURING_PLAY = {
    scenario.__name__: scenario
    for scenario in (
        failover,
        former_owner,
        stranded_gateway,
        strangers,
        paused_tournaments,
        clock_jumps,
        restart_by_a_wrong_clock,
        wiped_bus,
        lost_primary,
        rolling_restart,
    )
}


@asynccontextmanager
async def _owner_paused(cluster: Cluster, workload: Workload) -> AsyncIterator[SeatedMatch]:
    """Gives a table at an engine that is paused meanwhile. On waking, it must write nothing and end."""
    table, quiet = await _table_at(workload, ENGINE), await _table_at(workload, ENGINE)
    holder = await cluster.holder(ENGINE)
    starts = holder.starts
    async with RecordingClient(workload.observed, quiet.orange.token, patience=0) as impatient:
        await impatient.host_key()
        # It needs a frame to sign, and could not read one from the paused engine.
        await impatient.match(quiet.match)
        with holder.paused():
            # This move waits in the paused engine's socket. Only the lease can stop it: nobody else writes there.
            stuck = asyncio.create_task(impatient.act(quiet.match, 0, "ka1"))
            yield table
            with suppress(Problem):
                await stuck
    await until(lambda: holder.starts > starts, "the former owner to give up")
    if stuck.exception():
        try:
            await quiet.orange.act(quiet.match, 0, "kf6")
        except Problem as problem:
            raise PromiseBroken(f"the former owner wrote a move: {problem}") from None
    for match, _, grey in (table, quiet):
        await grey.resign(match)


async def _roll(cluster: Cluster, machines: list[Machine]) -> None:
    """As a deployment does: every service at once, but one of its processes at a time."""

    async def in_turn(name: str) -> None:
        for machine in machines:
            if _deployment(machine) == name:
                await _restart(machine)
                await cluster.settle([machine])

    await asyncio.gather(*map(in_turn, set(map(_deployment, machines))))


def _deployment(machine: Machine) -> str:
    return "feed" if machine.name.startswith("feed") else machine.name


async def _restart(machine: Machine) -> None:
    starts = machine.starts
    machine.terminate()
    await until(lambda: machine.starts > starts and machine.up, f"{machine.host} to restart")


async def _table_at(workload: Workload, engine: str, clock: float | None = None) -> SeatedMatch:
    orange, grey = await workload.guest("Orange"), await workload.guest("Grey")
    for _ in range(100):
        match = await orange.create_match("boop", clock={"per_move": clock} if clock else None)
        if engine_of(match) == engine:
            await orange.sit(match)
            await grey.sit(match)
            return SeatedMatch(match, orange, grey)
        await orange.abandon(match)
    raise PromiseBroken(f"{engine} is given no matches")


async def _resign(player: RecordingClient, frame: Frame) -> str:
    """The move that `play` then sends comes too late, which it takes calmly."""
    await player.resign(frame.id)
    return frame.legal[0]


async def _timed_move(table: SeatedMatch) -> float:
    began = time.monotonic()
    await table.orange.act(table.match, 0, "kc3")
    return time.monotonic() - began


def _against_target(seconds: float) -> str:
    return f"{seconds:.1f} s ({'within' if seconds <= TARGET else 'MISSING'} the target of {TARGET} s)"
