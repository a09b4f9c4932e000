"""`kill -9`, and what must be true afterwards."""

import asyncio
import random
import shutil
import signal
import time

import pytest

from fairtable_record import verify
from tests.support.people import People, events_of
from tests.support.platform import Platform, until

PROCESSES = ["gateway", "accounts", "matchmaking", "dealer", "feed", "engine-boop-0", "engine-bugrace-0", "nats"]
# So small a deck is shuffled every round, which keeps the dealer in the thick of it.
SMALL_DECK = {"deck": ["L1R1", "L2R2", "L3R3", "L1L2L3", "R1R2R3", "L1R2", "L2R3"], "max_rounds": 8}


async def restart_everything(platform):
    platform.kill_everything()
    await asyncio.to_thread(platform.start)


@pytest.fixture(scope="module")
def shared_platform(tmp_path_factory, store_setting):
    """One platform takes each kill in turn."""
    platform = Platform(tmp_path_factory.mktemp("shared_platform") / "data", "--no-limits", **store_setting())
    yield platform.start()
    platform.stop()
    platform.assert_no_fault()


@pytest.mark.parametrize("victim", [*PROCESSES, "everything"])
async def test_twenty_matches_survive_a_kill(shared_platform, victim):
    platform = shared_platform
    async with People(platform.url) as people:
        clock = {"per_move": 60}
        tables = await asyncio.gather(
            *(people.table("boop", 2, options={"max_moves": 20}, clock=clock) for _ in range(10)),
            *(people.table("bugrace", 3, options=SMALL_DECK, clock=clock) for _ in range(10)),
        )
        dice, moves, killed = random.Random(victim), 0, asyncio.Event()

        async def choose(frame):
            nonlocal moves
            moves += 1
            # No match may end before the kill, however the machine schedules them.
            if frame.step >= 12:
                await killed.wait()
            return dice.choice(frame.legal)

        async def watch(match):
            return [frame.hash async for frame in people.onlooker().frames(match)]

        async def strike():
            await until(lambda: moves >= 100)
            await (restart_everything(platform) if victim == "everything" else platform.kill(victim))
            killed.set()

        watched, *_ = await asyncio.gather(
            asyncio.gather(*(watch(match) for match, _ in tables)),
            strike(),
            *(player.play(match, choose) for match, players in tables for player in players),
        )

        key = await people.onlooker().host_key()
        for (match, players), seen in zip(tables, watched, strict=True):
            record = await players[0].record(match)
            events = events_of(record)
            answers = [answer for player in players for answer in player.wallet.answers(match)]
            assert verify(record, key, [answer.receipt for answer in answers]).fault is None
            acknowledged = sorted(answer.event.seq for answer in answers if answer.event.type == "acted")
            assert [event["seq"] for event in events if event["type"] == "acted"] == acknowledged
            assert seen == [event["hash"] for event in events]
        newcomers = await people.guests(2)
        assert len(set(await asyncio.gather(*(player.find_match("boop") for player in newcomers)))) == 1


async def test_a_move_acknowledged_just_before_the_engine_dies_is_there_and_its_key_still_holds(own_platform):
    platform = own_platform()
    async with People(platform.url) as people:
        match, players = await people.table()
        for step, square in enumerate(["a1", "f6", "a6"]):
            answer = await players[step % 2].act(match, step, f"k{square}", f"key {step}")
            await platform.kill("engine-boop-0")
            assert (await players[0].match(match)).hash == answer.event.hash
            assert await players[step % 2].act(match, step, f"k{square}", f"key {step}") == answer


async def test_matches_that_start_together_or_straight_after_a_restart_are_dealt_differently(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        players = await people.guests(2)

        async def deal():
            match = await players[0].create_match("bugrace", 2)
            for player in players:
                await people.http("POST", f"matches/{match}/seats", player, {"nonce": "always the same"})
            await players[0].resign(match)
            events = {event["type"]: event["data"] for event in events_of(await players[0].record(match))}
            return tuple(events["shuffled"]["cards"]), events["revealed"]["secret"]

        deals = await asyncio.gather(*(deal() for _ in range(15)))
        await restart_everything(platform)
        deals += await asyncio.gather(*(deal() for _ in range(15)))
        assert len({cards for cards, _ in deals}) == len({secret for _, secret in deals}) == 30


@pytest.mark.parametrize("fault", ["everything killed", "gateway frozen", "engine frozen"])
async def test_nobody_loses_on_time_through_an_outage_longer_than_their_clock(own_platform, fault):
    platform, left, away = own_platform(), 5, 6
    async with People(platform.url) as people:
        host, orange, grey = await people.guests(3)
        await orange.sit(match := await orange.create_match("boop", clock={"initial": left, "increment": 0}))
        # Both deadlines begin last of all, so that a slow machine cannot use them up before the fault.
        waiting, _ = await asyncio.gather(host.create_match("boop", seating=left), grey.sit(match))
        frozen = "gateway" if fault == "gateway frozen" else "engine-boop-0"
        platform.kill_everything() if fault == "everything killed" else platform.signal(frozen, signal.SIGSTOP)
        back = time.monotonic() + away
        await until(lambda: time.monotonic() > back)
        if fault == "everything killed":
            await asyncio.to_thread(platform.start)
        else:
            platform.signal(frozen, signal.SIGCONT)

        await asyncio.gather(orange.act(match, 0, "kc3"), host.sit(waiting))
        # The clocks run again: grey, who does nothing, is the one to lose.
        last = [frame async for frame in grey.frames(match)][-1]
        assert (last.places, last.reason) == ([1, 2], "time")
        record = await grey.record(match)
        given_back = [event["data"] for event in events_of(record) if event["type"] == "clock_adjusted"]
        longest = max(given_back, key=lambda data: data["ms"])
        assert (longest["why"], longest["seats"]) == ("outage", [0])
        assert longest["ms"] >= away * 1000 - 200
        assert verify(record).sound


async def test_a_race_waits_for_a_dealer_who_is_away(own_platform):
    platform = own_platform()
    async with People(platform.url) as people:
        first, second = await people.guests(2)
        match = await first.create_match("bugrace", 2, clock={"per_move": 60})
        await first.sit(match)
        platform.signal("dealer", signal.SIGSTOP)
        await second.sit(match)
        assert (await first.match(match)).to_act == []
        assert (await people.http("GET", "/readyz?all=true")).refusal == (503, "unavailable")
        assert (await people.http("GET", "/readyz")).status == 200
        await platform.kill("dealer")
        dealt = await anext(first.frames(match, 3))
        assert (dealt.cause, dealt.to_act, dealt.clocks) == ("shuffled", [0, 1], [60_000, 60_000])


async def test_the_feed_is_rebuilt_when_its_store_and_the_whole_bus_are_lost(own_platform):
    platform = own_platform()
    async with People(platform.url) as people:
        match, (orange, _) = await people.table()
        await orange.act(match, 0, "kc3")
        await orange.resign(match)
        before = [frame async for frame in people.feed(match)]
        platform.kill_everything()
        shutil.rmtree(platform.data / "nats")
        platform.lose_store("feed")
        await asyncio.to_thread(platform.start)
        assert [frame async for frame in people.feed(match)] == before
