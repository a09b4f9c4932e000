"""Matchmaking. A queue is a game, a mode and a clock."""

import asyncio

import pytest

from tests.support.platform import until

CLOCK = {"per_move": 1000}


async def find_together(players, *queue):
    (match,) = set(await asyncio.gather(*(player.find_match(*queue) for player in players)))
    return match


async def test_two_who_queue_for_boop_meet_and_colours_alternate(people):
    players, firsts = await people.guests(2), []
    for _ in range(6):
        match = await find_together(players, "boop", None, CLOCK)
        frame = await players[0].match(match)
        assert (frame.status, frame.clock) == ("playing", CLOCK)
        firsts.append(frame.players[0].id)
        await players[0].resign(match)
    assert all(firsts[game] != firsts[game + 1] for game in (0, 2, 4))


async def test_another_mode_or_clock_is_another_queue(people):
    players = await people.guests(3)
    await players[0].join_queue("bugrace", "family", CLOCK)
    await players[1].join_queue("bugrace", "expert", CLOCK)
    await players[2].join_queue("bugrace", "expert", {"per_move": CLOCK["per_move"] + 0.5})
    assert [((ticket := await player.ticket()).status, ticket.waiting) for player in players] == [("waiting", 1)] * 3


async def test_whoever_leaves_the_queue_is_not_paired(people):
    leaver, *others = await people.guests(3)
    assert await leaver.join_queue("boop", None, CLOCK) == await leaver.join_queue("boop", None, CLOCK)
    await leaver.leave_queue()
    await find_together(others, "boop", None, CLOCK)
    assert (await leaver.ticket()).status == "none"


async def test_four_racers_start_as_four(people):
    players = await people.guests(4)
    frame = await players[0].match(await find_together(players, "bugrace", "expert", CLOCK))
    assert (len(frame.players), frame.options) == (4, {"mode": "expert"})


async def test_three_who_wait_for_a_race_start_as_three_after_the_set_wait(people, clock):
    players = await people.guests(3)
    joined = (await people.http("POST", "queue", players[0], {"game": "bugrace", "clock": CLOCK})).body
    for player in players[1:]:
        await player.join_queue("bugrace", None, CLOCK)
    await clock.advance(15)
    match = await find_together(players, "bugrace", None, CLOCK)
    created = await anext(players[0].frames(match))
    assert len(created.players) == 3
    assert created.at - joined["since"] >= 15_000


async def test_a_queue_for_no_such_mode_or_clock_is_refused(people):
    player = await people.guest()
    for entry in ({"game": "go"}, {"game": "boop", "mode": "expert"}, {"game": "bugrace", "clock": {"initial": 60}}):
        assert (await people.http("POST", "queue", player, entry)).refusal == (422, "bad_table")


async def test_whoever_misses_the_ready_check_is_dropped_and_the_others_play(people, clock):
    sleeper, eager, latecomer = await people.guests(3)
    await sleeper.join_queue("boop")
    finding = asyncio.create_task(eager.find_match("boop"))

    async def missed():
        await clock.advance(1)
        return (await sleeper.ticket()).status == "missed"

    await until(missed)
    assert await latecomer.find_match("boop") == await finding

    await sleeper.join_queue("bugrace")
    racers = await people.guests(3)
    finding = asyncio.create_task(find_together(racers, "bugrace"))
    await until(missed)
    frame = await sleeper.match(await finding)
    assert {player.id for player in frame.players} == {racer.id for racer in racers}


@pytest.mark.settings(GATHER_SECONDS=3600)
async def test_a_player_who_stops_asking_leaves_the_queue(people, clock):
    gone, staying = await people.guests(2)
    await gone.join_queue("bugrace")
    await staying.join_queue("bugrace")

    async def alone():
        await clock.jump(10)
        return (await staying.ticket()).waiting == 1

    await until(alone)
    assert ((await gone.ticket()).status, (await staying.ticket()).status) == ("none", "waiting")


async def test_whoever_is_put_back_after_a_ready_check_is_paired_only_once_they_ask_again(people, clock):
    sleeper, wanderer, newcomer = await people.guests(3)
    await sleeper.join_queue("boop")
    await wanderer.join_queue("boop")
    await wanderer.sit((await wanderer.ticket(5)).match)

    async def missed():
        await clock.advance(5)
        return (await sleeper.ticket()).status == "missed"

    await until(missed)
    await newcomer.join_queue("boop")
    assert (await newcomer.ticket(0.3)).status == "waiting"
    await find_together([wanderer, newcomer], "boop")


async def test_a_list_without_a_players_own_tables_is_still_as_long_as_was_asked(people):
    host, viewer = await people.guests(2)
    theirs = [await host.create_match("boop") for _ in range(2)]
    await viewer.create_match("boop")
    await viewer.sit(await host.create_match("boop"))
    listed = (await people.http("GET", f"matches?status=seating&limit=2&without={viewer.id}")).body["matches"]
    assert {table["id"] for table in listed} == set(theirs)
    assert {table.id for table in await viewer.tables(without=viewer.id)} == set(theirs)
