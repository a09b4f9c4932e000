"""Waves of overlapping faults, all drawn from the seed before the first."""

import asyncio
import random
import time
from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple

from fairtable_runtime.rpc.service_auth import kind_of
from tools.chaos.cluster import ENGINES, Cluster
from tools.chaos.observations import Observations
from tools.chaos.output import log
from tools.chaos.waiting import until
from tools.chaos.wall_clock import HOUR, NOTICE_SECONDS

_TARGETS = dict.fromkeys(ENGINES, 3) | {"gateway": 4, "nats": 5, "postgres": 1.5, "tournaments": 2, "dealer": 2}
_TARGETS |= {"accounts": 1.5, "messages": 1} | dict.fromkeys(("feed-0", "feed-1", "review", "matchmaking", "bots"), 0.7)
_TALKS_TO = {
    "gateway": ("players", "engine", "accounts"),
    "nats": ("nats", "engine"),
    "postgres": ("engine", "tournaments"),
    "engine": ("postgres", "gateway", "gateway-a", "nats"),
    "dealer": ("postgres", "engine"),
    "accounts": ("postgres", "gateway"),
    "messages": ("postgres", "gateway", "nats", "accounts"),
}
_KINDS = {"kill": 3, "pause": 3, "partition": 3, "jump": 1.5}
PROGRESS_EVERY = 60
SHORT, LONG = (0.3, 3), (6, 8)
"""Seconds. A long fault outlasts both a lease and a player's clock."""


class Fault(NamedTuple):
    kind: str
    target: str
    choice: int
    """Which of the target's hosts, counting from those that serve."""
    far_side: str
    """Of a partition. A jump is of every host's clock if this is `everyone`."""
    after: float
    seconds: float
    offset: int
    then_kill: bool
    """These two are a jump's."""


def plan(seed: int, count: int) -> list[list[Fault]]:
    rng, waves = random.Random(seed), list[list[Fault]]()
    while left := count - sum(map(len, waves)):
        lengths = LONG if rng.random() < 0.3 else SHORT
        targets = rng.choices(list(_TARGETS), list(_TARGETS.values()), k=min(left, rng.randint(2, 7)))
        wave = [_draw(rng, target, SHORT if n % 2 else lengths) for n, target in enumerate(targets)]
        first = min(fault.after for fault in wave)
        waves.append([fault._replace(after=fault.after - first) for fault in wave])
    return waves


def _draw(rng: random.Random, target: str, lengths: tuple[float, float]) -> Fault:
    kinds = {kind: weight for kind, weight in _KINDS.items() if (kind, target) != ("jump", "nats")}
    (kind,) = rng.choices(list(kinds), list(kinds.values()))
    far_side = rng.choice(("everyone", *_TALKS_TO.get(kind_of(target), ("postgres", "gateway", "nats"))))
    timing = rng.uniform(0, 1), rng.uniform(*lengths)
    return Fault(kind, target, rng.randrange(6), far_side, *timing, rng.choice((-HOUR, HOUR)), rng.random() < 0.5)


async def inject(cluster: Cluster, observed: Observations, waves: list[list[Fault]]) -> None:
    done, count = 0, sum(map(len, waves))
    began = reported = time.monotonic()
    for wave in waves:
        # A clock stays wrong until play has gone on, so that processes start and take over by it.
        with ExitStack() as jumps:
            await asyncio.gather(*(_inject_one(cluster, fault, jumps) for fault in wave))
            await recovery(cluster, observed)
        done += len(wave)
        if done < count and time.monotonic() - reported > PROGRESS_EVERY:
            reported = time.monotonic()
            minutes = (reported - began) / done * (count - done) / 60
            log.info("%d of %d faults, %d moves; about %.0f min to go", done, count, observed.moves, minutes)
    await cluster.settle()


async def recovery(cluster: Cluster, observed: Observations) -> None:
    """So that the next fault meets a platform at play."""
    await until(cluster.serves, "every service to be back")
    enough = observed.moves + 3
    await until(lambda: observed.moves >= enough, "play to go on")


async def _inject_one(cluster: Cluster, fault: Fault, jumps: ExitStack) -> None:
    await asyncio.sleep(fault.after)
    hosts = cluster.named(fault.target)
    # A standby is struck too, but less often.
    serving = [machine for machine in hosts if machine.listening] if fault.choice else []
    machine = (serving or hosts)[fault.choice % len(serving or hosts)]
    if fault.kind == "jump":
        everyone = fault.far_side == "everyone"
        log.debug("jump %s by %+d s", "every clock" if everyone else f"the clock of {machine.host}", fault.offset)
        jumps.enter_context(cluster.jumped(fault.offset, None if everyone else [machine]))
        await asyncio.sleep(NOTICE_SECONDS)
        if not fault.then_kill:
            return
        fault = fault._replace(kind="kill", seconds=max(SHORT[0], fault.seconds - NOTICE_SECONDS))
    effect: AbstractContextManager[None]
    if fault.kind == "partition":
        others = [host for host in cluster.network.addresses if host != machine.host]
        far = [host for host in others if fault.far_side == "everyone" or host.startswith(fault.far_side)]
        effect, said = cluster.network.cut(machine.host, far), f"partition {machine.host} from {fault.far_side}"
    else:
        effect, said = machine.dead() if fault.kind == "kill" else machine.paused(), f"{fault.kind} {machine.host}"
    log.debug("%s for %.1f s", said, fault.seconds)
    with effect:
        await asyncio.sleep(fault.seconds)
