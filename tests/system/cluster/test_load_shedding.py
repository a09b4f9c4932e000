"""Past its capacity the platform turns new matches away, and the running ones go on."""

import asyncio
import signal

import pytest

from fairtable_gateway.matches.load_shedding import HOLD, MOVES, LoadShedder
from fairtable_runtime.rpc.errors import ApiError
from tests.support.people import People

BOOP = {"game": "boop", "seats": 2}


def strain_after(moves, waited, apart):
    shedder = LoadShedder()
    for move in range(moves):
        shedder.record(waited, at := 100 + move * apart)
    return shedder, at


@pytest.mark.parametrize(("moves", "waited", "apart"), [(5000, 0.15, 0.001), (MOVES - 1, 4, 0), (5000, 1, 0.05)])
def test_quick_moves_and_a_few_slow_ones_are_no_strain(moves, waited, apart):
    shedder, at = strain_after(moves, waited, apart)
    assert shedder.check_room(at) is None


def test_many_slow_moves_are_and_it_passes():
    shedder, at = strain_after(MOVES, 0.25, 0.001)
    with pytest.raises(ApiError, match="under way"):
        shedder.check_room(at + HOLD - 0.1)
    assert shedder.check_room(at + HOLD) is None


async def test_a_strained_engine_gets_no_new_match_but_its_players_move_and_the_other_game_is_open(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people, asyncio.timeout(120):
        match, (orange, grey) = await people.table()
        move = {"step": 0, "action": "kc3", "key": "one"}
        sockets = [await people.socket(match, orange, after=4) for _ in range(2 * MOVES)]
        asked = []
        while {reply.status for reply in asked} != {503}:
            platform.signal("engine-boop-0", signal.SIGSTOP)
            for socket in sockets:
                await socket.send_json(move)
            # The fault itself: these moves are kept waiting.
            await asyncio.sleep(0.4)
            platform.signal("engine-boop-0", signal.SIGCONT)
            for socket in sockets:
                while (await socket.receive_json())["type"] == "frame":
                    pass
            asked = [
                await people.http("POST", "matches", grey, BOOP),
                await people.http("POST", "queue", grey, {"game": "boop"}),
                await people.http("POST", f"matches/{match}/rematch", grey),
            ]
        assert {(reply.refusal, reply.headers["Retry-After"]) for reply in asked} == {((503, "full"), "3")}
        answered = await people.http("POST", f"matches/{match}/actions", grey, {"step": 1, "action": "kf6", "key": "k"})
        race = await people.http("POST", "matches", grey, {"game": "bugrace", "seats": 2})
        assert (answered.status, race.status) == (200, 201)
        # The client asks again by itself, and is let in once the overload has passed.
        assert await grey.create_match("boop", 2) != match
