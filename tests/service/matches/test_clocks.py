"""Clocks run on the server."""

import asyncio

from fairtable_record import verify
from tests.support.people import events_of, play_against_the_clock
from tests.support.platform import until


async def test_a_seat_whose_bank_runs_out_loses(people, clock):
    match, (_, grey) = await people.table(clock={"initial": 30, "increment": 0})
    await clock.advance(30)
    last = [frame async for frame in grey.frames(match)][-1]
    assert (last.places, last.reason, last.clocks) == ([2, 1], "time", [0, 30_000])
    assert verify(await grey.record(match)).sound


async def test_a_move_costs_its_time_and_earns_the_increment(people):
    match, (orange, grey) = await people.table(clock={"initial": 600, "increment": 5})
    await orange.act(match, 0, "kc3")
    await grey.resign(match)
    frames = [frame async for frame in grey.frames(match)]
    started, moved = frames[2], next(frame for frame in frames if frame.cause == "acted")
    assert moved.clocks == [600_000 - (moved.at - started.at) + 5000, 600_000]


async def test_a_look_at_a_match_shows_the_running_clock_as_it_is_now(people, clock):
    match, (orange, _) = await people.table(clock={"per_move": 600})
    await clock.advance(1)

    for who in (orange, people.onlooker()):

        async def has_run(who=who):
            clocks = (await who.match(match)).clocks
            return clocks[0] < 599_900 and clocks[1] == 600_000

        assert await until(has_run)


async def test_the_clock_plays_twice_for_an_absent_racer_and_then_retires_them(people, clock):
    match, (present, absent) = await people.table("bugrace", clock={"per_move": 10})
    last = await play_against_the_clock(match, present, clock)
    assert (last.places, last.reason) == ([1, 2], "time")

    record = await absent.record(match)
    theirs = [(e["type"], e["data"].get("by")) for e in events_of(record) if e["data"].get("seat") == 1]
    assert theirs == [("seated", None), ("acted", "clock"), ("acted", "clock"), ("timed_out", "clock")]
    assert verify(record).sound


async def test_clocks_wait_while_a_gateway_cannot_check_a_token_and_only_then(platform, people, clock):
    clock.freeze()
    known, (_, watching) = await people.table(clock={"per_move": 10})
    match, (orange, _) = await people.table(clock={"per_move": 60})
    await platform.restart("gateway")
    await watching.match(known)
    await platform.kill("accounts")
    await clock.advance(11)
    assert [frame async for frame in watching.frames(known)][-1].reason == "time"

    move = {"step": 0, "action": "kc3", "key": "first"}
    refused = asyncio.create_task(people.http("POST", f"matches/{match}/actions", orange, move))
    while not (await asyncio.wait([refused], timeout=0.05))[0]:
        await clock.advance(1)
    assert refused.result().refusal == (503, "unavailable")
    await clock.advance(61)
    await platform.start("accounts")
    await orange.act(match, 0, "kc3")
    assert (await orange.match(match)).status == "playing"
