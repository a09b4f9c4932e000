"""Matchmaking. A queue is a game, a mode and a clock, so each test takes a clock of its own."""

import asyncio
import itertools
import signal

import pytest

from tests.support.people import People
from tests.support.platform import until

_seconds = itertools.count(1000)


@pytest.fixture
def clock():
    return {"per_move": next(_seconds)}


async def find_together(players, *queue):
    (match,) = set(await asyncio.gather(*(player.find_match(*queue) for player in players)))
    return match


async def test_two_who_queue_for_boop_meet_and_colours_alternate(people, clock):
    players, firsts = await people.guests(2), []
    for _ in range(6):
        match = await find_together(players, "boop", None, clock)
        frame = await players[0].match(match)
        assert (frame.status, frame.clock) == ("playing", clock)
        firsts.append(frame.players[0].id)
        await players[0].resign(match)
    assert all(firsts[game] != firsts[game + 1] for game in (0, 2, 4))


async def test_another_mode_or_clock_is_another_queue(people, clock):
    players = await people.guests(3)
    await players[0].join_queue("bugrace", "family", clock)
    await players[1].join_queue("bugrace", "expert", clock)
    await players[2].join_queue("bugrace", "expert", {"per_move": clock["per_move"] + 0.5})
    assert [((ticket := await player.ticket()).status, ticket.waiting) for player in players] == [("waiting", 1)] * 3


async def test_whoever_leaves_the_queue_is_not_paired(people, clock):
    leaver, *others = await people.guests(3)
    assert await leaver.join_queue("boop", None, clock) == await leaver.join_queue("boop", None, clock)
    await leaver.leave_queue()
    await find_together(others, "boop", None, clock)
    assert (await leaver.ticket()).status == "none"


async def test_four_racers_start_as_four(people, clock):
    players = await people.guests(4)
    frame = await players[0].match(await find_together(players, "bugrace", "expert", clock))
    assert (len(frame.players), frame.options) == (4, {"mode": "expert"})


async def test_three_who_wait_for_a_race_start_as_three_after_the_set_wait(people, clock):
    players = await people.guests(3)
    joined = (await people.http("POST", "queue", players[0], {"game": "bugrace", "clock": clock})).body
    match = await find_together(players, "bugrace", None, clock)
    created = await anext(players[0].frames(match))
    assert len(created.players) == 3
    assert created.at - joined["since"] >= 3000


async def test_a_queue_for_no_such_mode_or_clock_is_refused(people):
    player = await people.guest()
    for entry in ({"game": "go"}, {"game": "boop", "mode": "expert"}, {"game": "bugrace", "clock": {"initial": 60}}):
        assert (await people.http("POST", "queue", player, entry)).refusal == (422, "bad_table")


async def test_whoever_misses_the_ready_check_is_dropped_and_the_others_play(own_platform):
    async with People(own_platform("--no-limits", FAIRTABLE_READY_CHECK_SECONDS="2").url) as people:
        sleeper, eager, latecomer = await people.guests(3)
        await sleeper.join_queue("boop")
        finding = asyncio.create_task(eager.find_match("boop"))

        async def missed():
            return (await sleeper.ticket()).status == "missed"

        await until(missed)
        assert await latecomer.find_match("boop") == await finding

        await sleeper.join_queue("bugrace")
        racers = await people.guests(3)
        frame = await sleeper.match(await find_together(racers, "bugrace"))
        assert {player.id for player in frame.players} == {racer.id for racer in racers}


async def test_a_player_who_stops_asking_leaves_the_queue(own_platform):
    async with People(own_platform(FAIRTABLE_QUEUE_ABSENCE_SECONDS="1.5").url) as people:
        gone, staying = await people.guests(2)
        await gone.join_queue("bugrace")
        await staying.join_queue("bugrace")

        async def alone():
            return (await staying.ticket()).waiting == 1

        await until(alone)
        assert ((await gone.ticket()).status, (await staying.ticket()).status) == ("none", "waiting")


async def test_matchmaking_dying_between_grouping_and_the_table_opening_makes_one_table(own_platform):
    platform = own_platform()
    async with People(platform.url) as people:
        players, bystander = await people.guests(2), await people.guest()
        await bystander.join_queue("bugrace")
        # A stopped engine holds the moment open: the players are grouped, and there is no table.
        platform.signal("engine-boop-0", signal.SIGSTOP)
        await players[0].join_queue("boop")
        grouped = await players[1].join_queue("boop")
        assert (grouped.status, grouped.waiting, grouped.match) == ("waiting", 0, None)
        await platform.kill("matchmaking")
        await platform.kill("engine-boop-0")

        match = await find_together(players, "boop")
        await platform.kill("matchmaking")
        assert [table.id for table in await players[0].my_tables()] == [match]
        assert [table.id for table in await bystander.tables()] == [match]
        assert (await bystander.ticket()).status == "waiting"
