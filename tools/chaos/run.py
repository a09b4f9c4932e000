"""One run, from an empty network to the verdict."""

import asyncio
import time
from collections import Counter
from pathlib import Path

from tools.chaos import checker, faults, scenarios
from tools.chaos.clients import CLOCK, Crowd
from tools.chaos.cluster import Cluster
from tools.chaos.proxy import Proxy
from tools.chaos.waiting import PATIENCE, until


async def hold(seed: int, count: int, chosen: list[str], logs: Path) -> bool:
    """Whether every promise held."""
    cluster = Cluster(logs)
    proxy = Proxy([gateway.address for gateway in cluster.named("gateway")])
    async with asyncio.TaskGroup() as group:
        staff = [group.create_task(cluster.supervise()), group.create_task(proxy.run())]
        await cluster.settle()
        await until(lambda: len(proxy.healthy) == 2, "both gateways")
        say(f"{len(cluster.machines)} hosts are up; seed {seed}")
        async with Crowd(seed) as crowd:
            starts = [await crowd.gather(game) for game in ("boop", "bugrace")]
            tournaments = [group.create_task(start()) for start in starts]
            pulse = group.create_task(crowd.mind_own_pulse())
            await faults.recovery(cluster, crowd.ledger)
            for name, scenario in scenarios.DURING_PLAY.items():
                if name in chosen:
                    say(f"{name}: {await scenario(cluster, crowd)}")
                    await faults.recovery(cluster, crowd.ledger)
            await faults.storm(cluster, crowd.ledger, waves := faults.plan(seed, count))
            kinds = Counter(fault.kind for wave in waves for fault in wave)
            say(f"{count} faults: {', '.join(f'{number} {kind}' for kind, number in sorted(kinds.items()))}")
            crowd.going_home = True
            await until(lambda: all(task.done() for task in tournaments), "the tournaments to finish")
            pulse.cancel()
            held = await _verdict(cluster, crowd)
        if "sabotage" in chosen:
            async with Crowd(seed) as crowd, asyncio.timeout(PATIENCE):
                say(f"sabotage: {await scenarios.sabotage(cluster, crowd)}")
        for task in staff:
            task.cancel()
    return held


async def _verdict(cluster: Cluster, crowd: Crowd) -> bool:
    ledger = crowd.ledger
    report = await checker.check(ledger, await crowd.guest("Arbiter"))
    for machine in cluster.services:
        for sign in ("Traceback", "set aside"):
            if sign in machine.log.read_text(errors="replace"):
                report.findings.append(("in a log", f"{machine.log.name} has {sign!r}"))
    say(
        f"checked {len(ledger.bundles)} bundles, {report.matches} matches, {ledger.moves} acknowledged moves and"
        f" {sum(map(len, ledger.hashes.values()))} frames; time was given back {len(report.given_back)} times,"
        f" {sum(ms > CLOCK * 1000 for ms in report.given_back)} of them more than a whole clock"
    )
    for kind, what in report.findings:
        say(f"{kind.upper()}: {what}")
    return not report.findings


def say(news: str) -> None:
    print(time.strftime("%X"), news)
