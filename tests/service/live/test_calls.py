"""The live connection tells a player where they are wanted."""

import asyncio
from contextlib import aclosing

import pytest
from aiohttp import WSServerHandshakeError

from fairtable_client import Problem
from fairtable_gateway.live.connection import TICKET_WAIT
from fairtable_runtime.asyncutil import now
from tests.support.limits import stated
from tests.support.people import bearer
from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.tournaments import account, beat, new_tournament, reaches, seats_in, sit_together, table_of


async def hears(stream, *kinds, **first):
    """The next list of calls that has just these kinds, and whose first call has these fields."""
    # Well short of a service's longest wait, so a change that wakes nobody fails the test.
    async with asyncio.timeout(15):
        while True:
            calls = await anext(stream)
            if tuple(call["kind"] for call in calls) == kinds and (not first or first.items() <= calls[0].items()):
                return calls


def live(people, who=None, query=""):
    return people.session.ws_connect(f"{people.url}/api/v1/live/ws{query}", headers=bearer(who))


async def next_of(socket, type):
    while (message := await socket.receive_json(timeout=15))["type"] != type:
        pass
    return message


async def test_an_entrant_is_called_to_sit_then_to_move_and_then_left_alone(people):
    tournament, players = await new_tournament(people, 2, rounds=1, seating=120)
    async with aclosing(players[0].follow_calls()) as stream:
        await hears(stream)
        await tournament.start()
        (call,) = await hears(stream, "table_ready", tournament_name="Club night")
        match = await table_of(players[0])
        assert (call["match"], call["tournament"], call["round"], call["table"]) == (match, tournament.id, 1, 1)
        assert call["deadline"] == (await people.http("GET", f"matches/{match}")).body["seating_deadline"]

        seat = await players[0].sit(match)
        await hears(stream)
        await players[1].sit(match)
        if seat:
            await players[1].act(match, 0, "ka1")
        (turn,) = await hears(stream, "your_turn", match=match, tournament_name="Club night")
        assert turn["players"] == [{"id": players[1].id, "name": "Player 2"}]
        assert turn["deadline"] > now()
        assert await players[0].calls() == [turn]
        await people.http("PATCH", "me", players[1], {"name": "Beetle"})
        await hears(stream, "your_turn", players=[{"id": players[1].id, "name": "Beetle"}])
        await players[0].act(match, seat, "kc3")
        await hears(stream)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
async def test_a_bye_a_pause_and_a_cancellation_are_told_with_their_reasons(people, format):
    tournament, players = await new_tournament(people, 3, format=format, spectator_delay=3600)
    await tournament.start()
    await reaches(tournament, lambda state: state.round == 1)
    (seated,) = await seats_in(tournament, 1)
    (free,) = (player for player in players if player.number not in seated)
    async with aclosing(free.follow_calls()) as stream:
        await hears(stream, "bye", round=1, bye="pairing")
        await tournament.pause("Lunch.")
        await hears(stream, "paused", "bye", why="Lunch.", pause_reason="director")
        await tournament.announce("Back at two.")
        await hears(stream, "paused", "bye", why="Back at two.")
        await tournament.resume()
        await hears(stream, "bye")
        await tournament.cancel("The hall is flooded.")
        await hears(stream, "cancelled", why="The hall is flooded.")
    async with aclosing(next(player for player in players if player is not free).follow_calls()) as stream:
        await hears(stream, "cancelled")
    seen = (await people.http("GET", f"tournaments/{tournament.id}", free)).body
    assert (seen["cancellation"]["why"], seen["you"]["bye"]) == ("The hall is flooded.", None)
    assert (await people.http("GET", f"tournaments/{tournament.id}")).body["cancellation"] is None


async def test_a_late_entrant_has_no_game_only_while_the_round_is_played(people):
    tournament, players = await new_tournament(people, 2, rounds=2, rest=600, late_entry=True)
    await tournament.start()
    await table_of(players[0])
    late = await people.guest()
    async with aclosing(late.follow_calls()) as stream:
        await hears(stream)
        await late.tournaments[tournament.id].enter()
        await hears(stream, "bye", bye="unpaired", round=1)
        await beat(*players)
        await hears(stream)


async def test_someone_who_missed_a_game_is_told_until_they_come_back(people, clock):
    tournament, (present, absent) = await new_tournament(people, 2, rounds=2, seating=60, rest=600)
    await tournament.start()
    await present.sit(await table_of(present))
    async with aclosing(absent.follow_calls()) as stream:
        await hears(stream, "table_ready")
        await clock.advance(61)
        await hears(stream, "missed", tournament=tournament.id)
        await absent.tournament.reinstate(absent.number)
        await hears(stream)


async def test_a_cancellation_is_told_after_a_restart(people, platform):
    tournament, (player,) = await new_tournament(people, 1)
    await tournament.cancel("Too few.")
    await platform.restart("tournaments")
    async with aclosing(player.follow_calls()) as stream:
        await hears(stream, "cancelled", why="Too few.")


async def test_the_end_of_a_delayed_game_changes_nothing_for_the_player_with_the_bye(people):
    tournament, (first, second, free) = await new_tournament(people, 3, rounds=1, spectator_delay=3600)
    await tournament.start()
    await table_of(first)

    async def told():
        return await free.calls(), (await people.http("GET", f"tournaments/{tournament.id}", free)).body["you"]

    before = await told()
    await beat(first, second)
    await reaches(tournament, lambda state: state.over)
    assert await told() == before
    assert ([call["kind"] for call in before[0]], before[1]["done"]) == (["bye"], True)


async def test_the_connection_says_when_tournaments_go_away_and_come_back(people, platform):
    async with live(people) as socket:
        await platform.stop("tournaments")
        assert await next_of(socket, "outage") == {"type": "outage", "tournaments": True}
        await platform.start()
        assert await next_of(socket, "outage") == {"type": "outage", "tournaments": False}


async def test_the_call_to_a_table_needs_neither_tournaments_nor_review(people, platform):
    host, guest = await people.guests(2)
    await platform.stop("tournaments"), await platform.stop("review")
    match = await host.create_match("boop", 2, reserved=[host.id, guest.id])
    async with live(people, guest) as socket:
        calls = (await next_of(socket, "calls"))["calls"]
    assert [(call["kind"], call["match"], call["players"][0]["id"]) for call in calls] == [
        ("table_ready", match, host.id)
    ]


async def test_a_case_reaches_the_accused_and_the_arbiter(people):
    tournament, (claimant, accused) = await new_tournament(people, 2)
    director = tournament.director
    await tournament.start()
    async with aclosing(accused.follow_calls()) as stream, live(people, director) as socket:
        assert (await next_of(socket, "calls"))["official"]
        await socket.send_json({"type": "watch", "waiting_cases": True})
        assert (await next_of(socket, "waiting_cases"))["cases"] == []
        match = await table_of(accused)
        await accused.sit(match)
        if await claimant.sit(match) == 0:
            await claimant.act(match, 0, "ka1")
        await hears(stream, "your_turn")
        case = (await claimant.cases.open(match, "conduct", "They are away."))["id"]
        await hears(stream, "case", case=case, news="raised")
        assert [waiting["id"] for waiting in (await next_of(socket, "waiting_cases"))["cases"]] == [case]


async def test_watching_for_a_turn_does_not_count_as_being_at_the_table(people):
    tournament, players = await new_tournament(people, 2)
    await tournament.start()
    match = await sit_together(players)
    mover = players[0] if (await players[0].match(match)).legal else players[1]
    async with aclosing(mover.follow_calls()) as stream:
        await hears(stream, "your_turn")
        case = (await mover.cases.open(match, "conduct", "I was cut off."))["id"]
        await hears(stream)
        async with people.socket(match, mover) as table:
            await table.receive_json()

        async def gaps():
            evidence = (await people.http("POST", f"cases/{case}/evidence", tournament.director, {})).body
            return [gap["seat"] for gap in evidence["gaps"] if gap["kind"] == "disconnected"]

        assert await until(gaps) == [0]


async def test_a_watched_tournament_is_sent_as_its_reader_may_see_it(people):
    tournament, _ = await new_tournament(people, 2, spectator_delay=3600)
    await tournament.start()
    await tournament.announce("Not for the public yet.")
    for query, announcements in (("", 1), ("?public=true", 0)):
        async with live(people, tournament.director, query) as socket:
            await socket.send_json({"type": "watch", "tournament": tournament.id})
            assert len((await next_of(socket, "tournament"))["tournament"]["announcements"]) == announcements


@pytest.mark.settings(QUEUE_ABSENCE_SECONDS=5)
async def test_only_asking_for_the_ticket_keeps_a_player_in_the_queue(platform, people, clock):
    clock.freeze()
    player = await people.guest()
    await player.join_queue("boop")
    async with live(people, player) as socket:
        for _ in range(3):
            await socket.send_json({"type": "ticket"})
            # No further, or the time that a message is on its way would count as absence.
            await clock.advance(TICKET_WAIT)
            assert (await next_of(socket, "ticket"))["ticket"]["status"] == "waiting"

        async def has_left():
            # Asking for the ticket would keep them there.
            await clock.advance(1)
            return platform.sql("matchmaking", "SELECT 1 FROM stored_events WHERE topic = 'queue_left'")

        await until(has_left)
        assert (await player.ticket()).status == "none"


async def test_a_new_password_ends_the_other_browsers_connections(people):
    owner = await account(people)
    other = people.onlooker()
    await other.sign_in(owner.id, PASSWORD)
    async with aclosing(other.follow_calls()) as stream:
        await hears(stream)
        await owner.change_password(PASSWORD, f"{PASSWORD}!")
        with pytest.raises(Problem) as refused:
            await anext(stream)
    assert refused.value.code == "bad_token"


async def test_bad_messages_are_refused_and_connections_are_bounded(people):
    player = await people.guest()
    async with live(people) as socket:
        assert (await next_of(socket, "calls"))["player"] is None
        for sent, code, about in (
            ({"type": "shout"}, "invalid", None),
            ([], "invalid", None),
            ({"type": "ticket"}, "no_token", "ticket"),
            ({"type": "watch", "tournament": "t0"}, "no_such_tournament", "tournament"),
        ):
            await socket.send_json(sent)
            assert {"code": code, "about": about}.items() <= (await next_of(socket, "problem")).items()
    sockets = [await live(people, player) for _ in range(*stated("Open live connections"))]
    with pytest.raises(WSServerHandshakeError) as refused:
        await live(people, player)
    assert (refused.value.status, await player.calls()) == (429, [])
    await asyncio.gather(*(socket.close() for socket in sockets))
