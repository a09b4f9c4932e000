"""A tournament over one connection, and the overlays that follow it."""

import asyncio
import json

import pytest

from fairtable_runtime.asyncutil import now
from tests.support.people import bearer, events_of
from tests.support.platform import until
from tests.support.tournaments import account, beat, new_tournament, play_round, sit_together, take_part


class Screen:
    """What a page would make of the messages."""

    def __init__(self, people, tournament, follow="", who=None):
        self.people, self.who = people, who
        self.address = f"{people.url}/api/v1/tournaments/{tournament.id}/broadcast/ws?follow={follow}"
        self.heard, self.state, self.frames = [], {}, {}

    async def __aenter__(self):
        address = f"{self.address}&after={self.state.get('cursor', '')}"
        self.socket = await self.people.session.ws_connect(address, headers=bearer(self.who))
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def shows(self, condition):
        async with asyncio.timeout(60):
            while not (self.state and condition(self.state)):
                self.heard.append(message := await self.socket.receive_json() | {"heard_at": now()})
                if message["type"] == "frame":
                    self.frames.setdefault(message["id"], []).append(message)
                    self.state["cursor"] = message["cursor"]
                else:
                    self.state |= message
                    for match, frame in message.get("frames", {}).items():
                        self.frames.setdefault(match, []).append(frame)
        return self.state

    async def reaches(self, match, seq):
        await self.shows(lambda _: match in self.frames and self.frames[match][-1]["seq"] >= seq)

    def seqs(self, match):
        return [frame["seq"] for frame in self.frames[match]]


def finished(state):
    return state["tournament"]["status"] == "finished"


def seats_in(state):
    return [[seat["number"] for seat in board["seats"]] for board in state["boards"]]


async def test_one_connection_has_every_board_of_every_round_to_its_last_frame(people, monkeypatch):
    # A slow disk can keep the feed further behind than a broadcast waits.
    monkeypatch.setattr("fairtable_gateway.spectating.broadcast.LAST_FRAMES_SECONDS", 30)
    tournament, players = await new_tournament(people, 4, rounds=2, pacing="manual")
    async with Screen(people, tournament) as screen:
        assert (await screen.shows(bool))["boards"] == []
        await tournament.start()
        for number in (1, 2):
            await tournament.pair(), await tournament.publish()
            await screen.shows(lambda state, n=number: state["tournament"]["round"] == n)
            await screen.shows(lambda state: all(board["match"] in screen.frames for board in state["boards"]))
            await play_round(tournament, players, number)
        state = await screen.shows(finished)

    assert len(screen.frames) == 4
    for match in screen.frames:
        last = len(events_of(await players[0].record(match)))
        assert screen.seqs(match) == list(range(1, last + 1))
    assert state["featured"] in [board["match"] for board in state["boards"]]
    assert len({message["standings"] for message in screen.heard if message["type"] == "standings"}) >= 2
    assert {frame["you"] for frames in screen.frames.values() for frame in frames} == {None}


async def test_a_viewer_whose_connection_drops_resumes_with_no_gap_and_no_repeat(people):
    tournament, (first, second) = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    match = await sit_together([first, second])
    screen = Screen(people, tournament)
    async with screen:
        await screen.reaches(match, 3)
    await asyncio.gather(take_part(first), take_part(second))
    last = (await first.match(match)).seq
    async with screen:
        await screen.shows(finished)
        await screen.reaches(match, last)

    numbers = [int(message["cursor"].partition("-")[2]) for message in screen.heard]
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert [message["type"] for message in screen.heard].count("snapshot") == 1
    assert screen.seqs(match) == list(range(screen.seqs(match)[0], last + 1))


async def test_the_event_stream_resumes_from_its_id_and_a_strange_one_gets_a_snapshot(people):
    tournament, _ = await new_tournament(people, 2)

    async def first_event(cursor):
        address = f"{people.url}/api/v1/tournaments/{tournament.id}/broadcast"
        async with people.session.get(address, headers={"Last-Event-ID": cursor}) as reply:
            id, data = await reply.content.readline(), await reply.content.readline()
        return id[4:].decode().strip(), json.loads(data[6:])

    cursor, snapshot = await first_event("elsewhere-7")
    assert (snapshot["type"], snapshot["cursor"]) == ("snapshot", cursor)
    await tournament.start()
    following, message = await first_event(cursor)
    assert message["type"] != "snapshot"
    assert int(following.partition("-")[2]) == int(cursor.partition("-")[2]) + 1


async def test_one_address_follows_an_entrant_or_a_board_through_the_evening(people):
    tournament, players = await new_tournament(people, 4, rounds=2)
    await tournament.start()
    async with Screen(people, tournament, "entrant:4") as entrant, Screen(people, tournament, "board:1") as board:
        hers = []
        for number in (1, 2):
            for screen in (entrant, board):
                await screen.shows(lambda state, n=number: [b["round"] for b in state["boards"]] == [n])
            (seats,) = seats_in(entrant.state)
            assert 4 in seats
            assert board.state["boards"][0]["match"] == (await tournament.round(number))["boards"][0]["match"]
            hers.append(entrant.state["boards"][0]["match"])
            await entrant.reaches(hers[-1], 1)
            await play_round(tournament, players, number)
        await entrant.shows(finished)
    assert list(entrant.frames) == hers


async def test_an_arena_shows_its_running_boards(people):
    tournament, players = await new_tournament(people, 2, format="arena")
    await tournament.start()
    played = await beat(*players)
    async with Screen(people, tournament) as screen:
        state = await screen.shows(lambda state: [b["status"] for b in state["boards"]] == ["playing", "over"])
    assert state["boards"][1]["match"] == played
    await tournament.cancel("The test is over.")


async def test_even_a_director_is_shown_the_broadcast_late(people, clock):
    director = await account(people)
    tournament, players = await new_tournament(people, 2, director=director, rounds=1, spectator_delay=10)
    await tournament.start()
    async with Screen(people, tournament, who=director) as screen:
        match = await sit_together(players)
        await clock.advance(10)
        await screen.reaches(match, 3)
        await players[1].resign(match)
        await asyncio.gather(screen.shows(finished), clock.advance(12))
    late = [frame for frame in screen.frames[match] if frame["seq"] > 3]
    assert late and all(frame["heard_at"] >= frame["at"] + 10_000 for frame in late)
    over = next(m for m in screen.heard if any(board["status"] == "over" for board in m.get("boards", ())))
    assert over["heard_at"] >= late[0]["at"] + 10_000


async def test_viewers_are_counted_for_the_tournament_and_for_each_table(people):
    tournament, players = await new_tournament(people, 2)
    await tournament.start()
    match = await sit_together(players)
    address = f"{people.url}/api/v1/matches/{match}/ws?after=3&viewers=true"
    async with (
        Screen(people, tournament) as screen,
        Screen(people, tournament, "board:1"),
        people.socket(match, players[0]),
        people.session.ws_connect(address) as spectator,
    ):
        await screen.shows(lambda state: state["viewers"] == {"tournament": 2, "matches": {match: 2}})
        while await spectator.receive_json(timeout=30) != {"type": "viewers", "viewers": 2}:
            pass

    async def nobody():
        return (await people.http("GET", f"matches/{match}/viewers")).body == {"viewers": 0}

    await until(nobody)


@pytest.mark.parametrize("query", ["follow=board:0", "follow=entrant:x", "follow=%00", "after=" + "9" * 65])
@pytest.mark.services("gateway")
async def test_what_cannot_be_followed_is_refused(people, query):
    assert (await people.http("GET", f"tournaments/t0/broadcast?{query}")).refusal == (422, "invalid")


async def test_what_does_not_exist_is_refused(people):
    assert (await people.http("GET", "tournaments/t0/broadcast")).refusal == (404, "no_such_tournament")
    for route in ("frames", "viewers"):
        assert (await people.http("GET", f"matches/m0/{route}")).refusal == (404, "no_such_match")
