"""One run, from an empty network to the verdict."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tools.chaos import checker, faults, scenarios, visitors
from tools.chaos.clients import CLOCK, Workload
from tools.chaos.cluster import Cluster
from tools.chaos.noisy_guest import NoisyGuest
from tools.chaos.output import log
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
        log.info("%d hosts are up", len(cluster.machines))
        async with Workload(seed) as workload:
            try:
                await _play(cluster, workload, faults.plan(seed, count), chosen)
            except Exception:
                _report(checker.judge_clients(workload.observed))
                raise
            held = await _verdict(cluster, workload)
        if "sabotage" in chosen:
            async with Workload(seed) as workload, asyncio.timeout(TIMEOUT_SECONDS):
                log.info("sabotage: %s", await scenarios.sabotage(cluster, workload))
        for task in background:
            task.cancel()
    return held


async def _play(cluster: Cluster, workload: Workload, waves: list[list[faults.Fault]], chosen: list[str]) -> None:
    observed = workload.observed
    starts = [await workload.sign_up(game) for game in ("boop", "bugrace")]
    pestered = await (await workload.director()).tournaments.create("Open night", "boop")
    async with NoisyGuest(observed, pestered.id) as noisy, asyncio.TaskGroup() as group:
        await noisy.arrive()
        background = [group.create_task(noisy.run()), group.create_task(workload.warn_of_stalls())]
        background.append(group.create_task(await visitors.hide_a_move(workload)))
        honest = [group.create_task(start()) for start in starts] + [group.create_task(visitors.keep_coming(workload))]
        await faults.recovery(cluster, observed)
        for name, scenario in scenarios.DURING_PLAY.items():
            if name in chosen:
                log.info("%s: %s", name, await scenario(cluster, workload))
                await faults.recovery(cluster, observed)
        await faults.inject(cluster, observed, waves)
        kinds = Counter(fault.kind for wave in waves for fault in wave)
        log.info("%d faults: %s", kinds.total(), _listed(kinds))
        workload.finish()
        await until(lambda: all(task.done() for task in honest), "play to finish", 2 * TIMEOUT_SECONDS)
        for task in background:
            task.cancel()
    log.info("the noisy guest made %s; it was refused: %s", _listed(noisy.done), _listed(noisy.refused))
    await pestered.cancel("Nobody else came.")
    observed.bundles[pestered.id] = await pestered.bundle()


async def _verdict(cluster: Cluster, workload: Workload) -> bool:
    observed = workload.observed
    result = await checker.check(observed, await workload.guest("Arbiter"))
    for machine in cluster.services:
        for sign in ("Traceback", "set aside"):
            if sign in machine.log.read_text(errors="replace"):
                result.findings.append(("in a log", f"{machine.log.name} has {sign!r}"))
    for wanted, seconds in observed.served.items():
        log.info("newcomers got %s %d times, in %.0f s at most", wanted, len(seconds), max(seconds))
    log.info(
        f"checked {len(observed.bundles)} bundles, {result.matches} matches, {observed.moves} acknowledged moves and"
        f" {sum(map(len, observed.hashes.values()))} frames; time was given back {len(result.given_back)} times,"
        f" {sum(ms > CLOCK * 1000 for ms in result.given_back)} of them more than a whole clock"
    )
    _report(result.findings)
    return not result.findings


def _report(findings: Iterable[tuple[str, str]]) -> None:
    for kind, what in findings:
        log.info("%s: %s", kind.upper(), what)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{number} {what}" for what, number in sorted(counts.items())) or "none"
