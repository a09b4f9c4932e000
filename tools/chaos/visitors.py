"""Honest newcomers. Each asks for one thing that neither a fault nor the noisy guest may keep from them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

from fairtable_client import Client, ClientError
from tools.chaos import proxy
from tools.chaos.clients import CLOCK, RecordingClient, Workload
from tools.chaos.observations import Wait
from tools.chaos.output import log
from tools.chaos.waiting import TIMEOUT_SECONDS, first_of, together

DELAY = 5
"""Seconds for which a timed table keeps its spectator behind."""
LONG_DELAY = 3000
"""Longer than any outage here, and shorter than a jump."""


async def keep_coming(workload: Workload) -> None:
    """Each kind of visit is made at least once. Some frame is being delayed at almost any moment."""

    async def repeat(visit: Callable[[Workload], Awaitable[None]], rest: float) -> None:
        await visit(workload)
        while not await workload.finishes_within(rest):
            await visit(workload)

    await together(repeat(timed_table, 0.1), repeat(queue_game, 4), repeat(open_table_and_case, 8))


async def hide_a_move(workload: Workload) -> Coroutine[None, None, None]:
    """Makes a move behind the long delay, and gives what keeps looking for it."""
    # These do not record, since the match will have no public record to check.
    orange, grey, spectator = [await workload.enter_async_context(Client(proxy.URL)) for _ in range(3)]
    await orange.guest("Orange")
    await grey.guest("Grey")
    await spectator.host_key()
    match = await orange.create_match("boop", spectator_delay=LONG_DELAY, private=True)
    await orange.sit(match, 0)
    await grey.sit(match, 1)
    sent = time.monotonic()
    move = (await orange.act(match, 0, "kc3")).event.seq

    async def look() -> None:
        seen = 0
        while seen < move:
            await asyncio.sleep(0.5)
            # A feed that has not yet heard of the match knows nothing to show.
            with suppress(ClientError):
                seen = (await spectator.match(match)).seq
        workload.observed.waits.append(
            Wait(f"{match}: a spectator's frame {move}", time.monotonic() - sent, LONG_DELAY)
        )

    return look()


async def open_table_and_case(workload: Workload) -> None:
    async with _visit(workload, "a table in the lobby, and a case about its game") as (host, friend):
        match = await host.create_match("boop")
        await host.sit(match)
        while match not in [table.id for table in await friend.tables("seating", "boop")]:
            await asyncio.sleep(0.5)
        await friend.sit(match)
        await friend.resign(match)
        case = await friend.cases.open(match, "other", "I pressed the wrong button.")
        await host.cases.get(case["id"])


async def queue_game(workload: Workload) -> None:
    async with _visit(workload, "a game from the queue") as pair:
        async with asyncio.TaskGroup() as group:
            found = [group.create_task(player.find_match("boop")) for player in pair]
        await pair[0].resign(found[0].result())


async def timed_table(
    workload: Workload, meanwhile: Callable[[str], Coroutine[None, None, None]] | None = None
) -> None:
    """Orange moves, grey lets the clock run out, and a spectator watches from behind the delay."""
    observed = workload.observed
    async with (
        _visit(workload, "a fallen flag, and its delayed frames") as (orange, grey),
        RecordingClient(observed) as spectator,
    ):
        match = await orange.create_match("boop", clock={"per_move": CLOCK}, spectator_delay=DELAY, private=True)
        observed.idle_seats[match] = 1
        await orange.sit(match, 0)
        await grey.sit(match, 1)
        # The host cannot have the move before this, so every wait is at least as long as it looks to the host.
        sent = time.monotonic()
        move = (await orange.act(match, 0, "kc3")).event.seq

        async def watch(viewer: RecordingClient, who: str, delay: float) -> None:
            async for frame in viewer.frames(match):
                if frame.seq >= move:
                    least = delay + CLOCK * (frame.status == "over")
                    observed.waits.append(Wait(f"{match}: {who}'s frame {frame.seq}", time.monotonic() - sent, least))

        watchers = watch(orange, "a player", 0), watch(spectator, "a spectator", DELAY)
        await together(*watchers, *([meanwhile(match)] if meanwhile else []))


@asynccontextmanager
async def _visit(workload: Workload, wanted: str) -> AsyncIterator[tuple[RecordingClient, RecordingClient]]:
    """Two new guests. What they do not get is noted, and the run goes on."""
    observed, began = workload.observed, time.monotonic()
    try:
        async with RecordingClient(observed) as one, RecordingClient(observed) as other:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await one.guest("Orange")
                await other.guest("Grey")
                yield one, other
        observed.served[wanted].append(time.monotonic() - began)
    except* (ClientError, TimeoutError) as failures:
        error = first_of(failures)
        why = str(error) or f"not in {TIMEOUT_SECONDS} s"
        observed.unserved.append(f"{wanted}: {why}")
        log.info("newcomers did not get %s", observed.unserved[-1])
