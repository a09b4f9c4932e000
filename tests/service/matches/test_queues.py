"""Matchmaking. A queue is a game, a mode and a clock."""

import asyncio
import socket

import pytest

from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.tournaments import account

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

    await clock.advance(5)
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


async def match_and_leave(leaver, other):
    await other.join_queue("boop")
    await leaver.join_queue("boop")
    match = (await leaver.ticket(5)).match
    await leaver.leave_queue()
    return match


async def test_leaving_once_matched_frees_the_other_at_once_and_holds_the_leaver_back_longer_each_time(
    platform, people, clock
):
    leaver, other, newcomer = await people.guests(3)
    for misses, seconds in ((1, 5), (2, 30)):
        await clock.advance(5)
        match = await match_and_leave(leaver, other)
        assert [frame async for frame in other.frames(match)][-1].unplayed == "left"
        assert ((ticket := await other.ticket()).status, ticket.held_back) == ("waiting", None)
        held = (await leaver.ticket()).held_back
        assert held == {"why": "left", "misses": misses, "seconds": pytest.approx(seconds, abs=3)}

    await platform.restart("matchmaking")
    await leaver.sign_in((await account(people)).id, PASSWORD)
    assert ((ticket := await leaver.join_queue("boop")).status, ticket.held_back["misses"]) == ("waiting", 2)
    await find_together([other, newcomer], "boop")
    await other.join_queue("boop")
    assert (await other.ticket(0.3)).status == "waiting"
    await clock.jump(30)
    await find_together([other, leaver], "boop")


async def test_changing_queue_once_matched_is_leaving_but_a_seat_that_was_taken_is_kept(people):
    fickle, seated, other = await people.guests(3)
    await seated.join_queue("boop")
    await fickle.join_queue("boop")
    closed = (await fickle.ticket(5)).match
    assert (await fickle.join_queue("bugrace")).held_back["why"] == "left"
    assert [frame async for frame in seated.frames(closed)][-1].unplayed == "left"
    await seated.ticket()
    await other.join_queue("boop")
    await seated.sit(match := (await seated.ticket(5)).match)
    await seated.leave_queue()
    assert (await other.find_match("boop"), (await seated.ticket()).held_back) == (match, None)


@pytest.mark.settings(READY_CHECK_SECONDS=6)
@pytest.mark.parametrize("down", [None, "matchmaking", "engine-boop-0"])
async def test_a_missed_ready_check_holds_a_player_back_unless_the_host_was_down(platform, people, clock, down):
    sleeper, other = await people.guests(2)
    await sleeper.join_queue("boop")
    await other.join_queue("boop")
    await other.sit((await other.ticket(5)).match)
    if down:
        await platform.stop(down)
        await clock.jump(4)
        await platform.start(down)

    async def missed():
        await clock.advance(1)
        return (ticket := await sleeper.ticket()).status == "missed" and ticket

    held = (await until(missed)).held_back
    assert (held and (held["why"], held["misses"])) == (None if down else ("missed", 1))


@pytest.mark.parametrize("game", ["boop", "bugrace"])
async def test_a_stream_of_fresh_guests_who_leave_once_matched_starves_nobody(people, game):
    honest, finding = await people.guests(6), []

    async def spoil(guest):
        await guest.ticket(20)
        await guest.leave_queue()

    async with asyncio.TaskGroup() as tasks:
        spoiling = []
        for player in honest:
            # Each arrives to a table that is full of guests but for one seat.
            for guest in await people.guests(1 if game == "boop" else 3):
                await guest.join_queue(game)
                spoiling.append(tasks.create_task(spoil(guest)))
            await player.join_queue(game)
            finding.append(tasks.create_task(player.find_match(game)))
        # Six may make races of three and of two, which leaves one with nobody to race.
        await until(lambda: sum(task.done() for task in finding) >= (6 if game == "boop" else 5))
        for task in (*spoiling, *finding):
            task.cancel()
    for player, found in zip(honest, finding, strict=True):
        if not found.cancelled():
            seated = (await player.match(found.result())).players
            assert {one.id for one in seated} <= {one.id for one in honest}


async def test_a_list_without_a_players_own_tables_is_still_as_long_as_was_asked(people):
    host, viewer = await people.guests(2)
    theirs = [await host.create_match("boop") for _ in range(2)]
    await viewer.create_match("boop")
    await viewer.sit(await host.create_match("boop"))
    listed = (await people.http("GET", f"matches?status=seating&limit=2&without={viewer.id}")).body["matches"]
    assert {table["id"] for table in listed} == set(theirs)
    assert {table.id for table in await viewer.tables(without=viewer.id)} == set(theirs)


@pytest.mark.parametrize("status", ["seating", "playing"])
async def test_one_players_tables_leave_rows_for_the_others_and_all_can_be_reached(people, status):
    honest, rival, noisy, accomplice = await people.guests(4)
    matches = []
    for creator, other in [(honest, rival), *[(noisy, accomplice)] * 4]:
        await creator.sit(match := await creator.create_match("boop"))
        matches.append(match)
        if status == "playing":
            await other.sit(match)

    async def page(query):
        body = (await people.http("GET", f"matches?status={status}&{query}")).body
        return [matches.index(table["id"]) for table in body["matches"]], body["next"]

    assert await page("limit=2") == ([4, 0], 2)
    assert await page("each=2") == ([4, 3, 0], 3)
    assert await page("offset=3") == ([2, 1], None)
    assert [table.id async for table in honest.all_tables()] == matches[::-1]


async def test_a_crowd_hides_no_open_table_and_an_old_one_is_listed_only_while_its_creator_is_there(people, clock):
    guests = await people.guests(6)
    matches = [await guest.create_match("boop", seating=7 * 24 * 3600) for guest in guests]

    async def listed(limit):
        tables = (await people.http("GET", f"matches?limit={limit}")).body["matches"]
        return [matches.index(table["id"]) for table in tables]

    await guests[2].my_tables()
    assert await listed(3) == [5, 2, 0]
    await clock.jump(3601)
    assert await listed(9) == []
    assert [table.id for table in await guests[1].my_tables()] == [matches[1]]
    await clock.jump(1)
    assert await listed(9) == [1]


async def test_a_request_whose_sender_has_gone_puts_nobody_in_a_queue(platform, people):
    gone, present = await people.guests(2)
    body = '{"game": "boop"}'
    head = f"POST /api/v1/queue HTTP/1.1\r\nHost: site\r\nAuthorization: Bearer {gone.token}\r\n"
    with socket.create_connection(("127.0.0.1", int(platform.url.rpartition(":")[2]))) as connection:
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
    await present.join_queue("boop")
    assert [(await player.ticket()).status for player in (present, gone)] == ["waiting", "none"]
