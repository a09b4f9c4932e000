"""Play never waits for the messages service."""

import asyncio
import json
from contextlib import aclosing

import pytest

from fairtable_runtime.rpc.service_auth import callers_file
from tests.support.people import People, events_of, play_out
from tests.support.roles import PASSWORD
from tests.support.tournaments import new_tournament, reaches

IN_THE_BACKGROUND = {"AwaitInboxChanges", "SummariseInboxes", "AwaitChatChanges", "CountUnreadChat"}
AWAY = 10


async def killed(platform, asked):
    await platform.start()
    await platform.kill("messages")


async def hung(platform, asked):
    async def never_answer(continuation, details):
        asked.add(details.method.rpartition("/")[2])
        await asyncio.Event().wait()

    await platform.start()
    platform._running["messages"][0]._server._interceptor.intercept_service = never_answer


async def never_added(platform, asked):
    """As with the peers and the callers of a release that had no such service."""
    platform.names.remove("messages")
    callers = callers_file(platform.data / "keys")
    callers.write_text(json.dumps({k: key for k, key in json.loads(callers.read_text()).items() if k != "messages"}))
    await platform.start()


@pytest.mark.parametrize("trouble", [killed, hung, never_added])
async def test_a_tournaments_table_is_called_and_played(stopped_platform, clock, trouble):
    await trouble(stopped_platform, asked := set())
    async with People(stopped_platform.url) as people:
        tournament, players = await new_tournament(people, 2, rounds=1, seating=120)
        await (await people.guest()).sign_in(tournament.director.id, PASSWORD)
        async with aclosing(players[0].follow_calls()) as stream, asyncio.timeout(30):
            await tournament.start()
            while not (calls := await anext(stream)):
                pass
        assert calls[0]["kind"] == "table_ready"
        # Long enough for an outage to be noticed, which would give the time back.
        await clock.advance(AWAY)
        for player in players:
            await player.sit(match := calls[0]["match"])
        await play_out(match, players)
        await reaches(tournament, lambda state: state.status == "finished")
        # A busy machine may stall the whole platform for a moment, and that time is given back.
        events = events_of(await players[0].record(match))
        assert sum(event["data"]["ms"] for event in events if event["type"] == "clock_adjusted") < AWAY * 1000
        assert (await people.http("GET", "/readyz")).status == 200
        assert asked <= IN_THE_BACKGROUND

        replies = await asyncio.gather(*(people.http("GET", path, players[0]) for path in ("me/inbox", "me/export")))
        # An export is whole or it is refused.
        assert [reply.status for reply in replies] == [503, 200 if trouble is never_added else 503]
