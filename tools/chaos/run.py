"""One run, from an empty network to the verdict."""

import asyncio
import time
from collections import Counter
from pathlib import Path

from tools.chaos import checker, faults, scenarios
from tools.chaos.clients import CLOCK, Workload
from tools.chaos.cluster import Cluster
from tools.chaos.proxy import Proxy
from tools.chaos.waiting import TIMEOUT_SECONDS, until


async def run_once(seed: int, count: int, chosen: list[str], logs: Path) -> bool:
    """Whether every promise held."""
    cluster = Cluster(logs)
    proxy = Proxy([gateway.address for gateway in cluster.named("gateway")])
    async with asyncio.TaskGroup() as group:
        background = [group.create_task(cluster.supervise()), group.create_task(proxy.run())]
        await cluster.settle()
        await until(lambda: len(proxy.healthy) == 2, "both gateways")
        say(f"{len(cluster.machines)} hosts are up; seed {seed}")
        async with Workload(seed) as workload:
            starts = [await workload.sign_up(game) for game in ("boop", "bugrace")]
            tournaments = [group.create_task(start()) for start in starts]
            stall_warnings = group.create_task(workload.warn_of_stalls())
            await faults.recovery(cluster, workload.observed)
            for name, scenario in scenarios.DURING_PLAY.items():
                if name in chosen:
                    say(f"{name}: {await scenario(cluster, workload)}")
                    await faults.recovery(cluster, workload.observed)
            await faults.inject(cluster, workload.observed, waves := faults.plan(seed, count))
            kinds = Counter(fault.kind for wave in waves for fault in wave)
            say(f"{count} faults: {', '.join(f'{number} {kind}' for kind, number in sorted(kinds.items()))}")
            workload.finishing = True
            await until(lambda: all(task.done() for task in tournaments), "the tournaments to finish")
            stall_warnings.cancel()
            held = await _verdict(cluster, workload)
        if "sabotage" in chosen:
            async with Workload(seed) as workload, asyncio.timeout(TIMEOUT_SECONDS):
                say(f"sabotage: {await scenarios.sabotage(cluster, workload)}")
        for task in background:
            task.cancel()
    return held


async def _verdict(cluster: Cluster, workload: Workload) -> bool:
    observed = workload.observed
    result = await checker.check(observed, await workload.guest("Arbiter"))
    for machine in cluster.services:
        for sign in ("Traceback", "set aside"):
            if sign in machine.log.read_text(errors="replace"):
                result.findings.append(("in a log", f"{machine.log.name} has {sign!r}"))
    say(
        f"checked {len(observed.bundles)} bundles, {result.matches} matches, {observed.moves} acknowledged moves and"
        f" {sum(map(len, observed.hashes.values()))} frames; time was given back {len(result.given_back)} times,"
        f" {sum(ms > CLOCK * 1000 for ms in result.given_back)} of them more than a whole clock"
    )
    for kind, what in result.findings:
        say(f"{kind.upper()}: {what}")
    return not result.findings


def say(line: str) -> None:
    print(time.strftime("%X"), line)
