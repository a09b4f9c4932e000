"""Past its capacity the platform turns new matches away, and the running ones go on."""

import asyncio
import signal

from fairtable_gateway.matches.load_shedding import MOVES
from tests.support.people import People

BOOP = {"game": "boop", "seats": 2}


async def test_an_overloaded_engine_gets_no_new_match_but_its_players_move_and_the_other_game_is_open(own_platform):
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
