"""Waves of overlapping faults, all drawn from the seed before the first."""

import asyncio
import random
import time
from contextlib import AbstractContextManager
from typing import NamedTuple

from fairtable_runtime.rpc.service_auth import kind_of
from tools.chaos.cluster import ENGINES, Cluster
from tools.chaos.observations import Observations
from tools.chaos.waiting import until

_TARGETS = dict.fromkeys(ENGINES, 3) | {"gateway": 4, "nats": 5, "postgres": 1.5, "tournaments": 2, "dealer": 2}
_TARGETS |= {"accounts": 1.5} | dict.fromkeys(("feed-0", "feed-1", "review", "matchmaking", "bots"), 0.7)
_TALKS_TO = {
    "gateway": ("players", "engine", "accounts"),
    "nats": ("nats", "engine"),
    "postgres": ("engine", "tournaments"),
    "engine": ("postgres", "gateway", "gateway-a", "nats"),
    "dealer": ("postgres", "engine"),
    "accounts": ("postgres", "gateway"),
}
SHORT, LONG = (0.3, 3), (6, 8)
"""Seconds. A long fault outlasts both a lease and a player's clock."""


class Fault(NamedTuple):
    kind: str
    target: str
    choice: int
    """Which of the target's hosts, counting from those that serve."""
    far_side: str
    after: float
    seconds: float


def plan(seed: int, count: int) -> list[list[Fault]]:
    rng, waves = random.Random(seed), list[list[Fault]]()
    while left := count - sum(map(len, waves)):
        lengths = LONG if rng.random() < 0.3 else SHORT
        targets = rng.choices(list(_TARGETS), list(_TARGETS.values()), k=min(left, rng.randint(2, 5)))
        waves.append([_draw(rng, target, SHORT if n % 2 else lengths) for n, target in enumerate(targets)])
    return waves


def _draw(rng: random.Random, target: str, lengths: tuple[float, float]) -> Fault:
    kind = rng.choice(("kill", "pause", "partition"))
    far_side = rng.choice(("everyone", *_TALKS_TO.get(kind_of(target), ("postgres", "gateway", "nats"))))
    return Fault(kind, target, rng.randrange(6), far_side, rng.uniform(0, 1), rng.uniform(*lengths))


async def inject(cluster: Cluster, observed: Observations, waves: list[list[Fault]]) -> None:
    for wave in waves:
        await asyncio.gather(*(_inject_one(cluster, fault) for fault in wave))
        await recovery(cluster, observed)


async def recovery(cluster: Cluster, observed: Observations) -> None:
    """So that the next fault meets a platform at play."""
    await cluster.settle()
    enough = observed.moves + 3
    await until(lambda: observed.moves >= enough, "play to go on")


async def _inject_one(cluster: Cluster, fault: Fault) -> None:
    await asyncio.sleep(fault.after)
    hosts = cluster.named(fault.target)
    # A standby is struck too, but less often.
    serving = [machine for machine in hosts if machine.listening] if fault.choice else []
    machine = (serving or hosts)[fault.choice % len(serving or hosts)]
    effect: AbstractContextManager[None]
    if fault.kind == "partition":
        others = [host for host in cluster.network.addresses if host != machine.host]
        far = [host for host in others if fault.far_side == "everyone" or host.startswith(fault.far_side)]
        effect, said = cluster.network.cut(machine.host, far), f"partition {machine.host} from {fault.far_side}"
    else:
        effect, said = machine.dead() if fault.kind == "kill" else machine.paused(), f"{fault.kind} {machine.host}"
    print(f"{time.strftime('%X')} {said} for {fault.seconds:.1f} s")
    with effect:
        await asyncio.sleep(fault.seconds)
