"""Particular failures, each played out while the tournaments go on. Each gives a line that says what it saw."""

import asyncio
import shutil
import time
from contextlib import ExitStack, suppress
from typing import NamedTuple

import aiohttp

from fairtable_client import Problem
from fairtable_domain.match_ids import engine_of
from tools.chaos import checker
from tools.chaos.clients import CLOCK, RecordingClient, Workload
from tools.chaos.cluster import ENGINES, HTTP, Cluster
from tools.chaos.faults import recovery
from tools.chaos.machine import Machine
from tools.chaos.network import SCRATCH
from tools.chaos.waiting import TIMEOUT_SECONDS, PromiseBroken, until

ENGINE, NEW_ENGINE = "engine-boop-0", "engine-boop-2"
TARGET = 10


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
    table, quiet = await _table_at(workload, ENGINE), await _table_at(workload, ENGINE)
    holder = await cluster.holder(ENGINE)
    starts = holder.starts
    async with RecordingClient(workload.observed, quiet.orange.token, patience=0) as impatient:
        await impatient.host_key()
        with holder.paused():
            # This move waits in the paused engine's socket. Only the lease can stop it: nobody else writes there.
            stuck = asyncio.create_task(impatient.act(quiet.match, 0, "ka1"))
            seconds = await _timed_move(table)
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
    return f"play resumed {_against_target(seconds)} after an engine was paused; on waking it wrote nothing, and ended"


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
            while not (await (await session.get(f"http://{node.address}:{HTTP}/jsz")).json()).get("messages"):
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
    for scenario in (failover, former_owner, stranded_gateway, strangers, wiped_bus, rolling_restart)
}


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


async def _timed_move(table: SeatedMatch) -> float:
    began = time.monotonic()
    await table.orange.act(table.match, 0, "kc3")
    return time.monotonic() - began


def _against_target(seconds: float) -> str:
    return f"{seconds:.1f} s ({'within' if seconds <= TARGET else 'MISSING'} the target of {TARGET} s)"
