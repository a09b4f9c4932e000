"""Bots play on through a kill."""

import psutil

from tests.support.bots import against, challenge, new_bot, serving
from tests.support.people import People, events_of


async def test_a_bot_whose_stream_drops_reconnects_and_plays_on(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        bot, person = await new_bot(people), await people.guest()

        async def choose(frame):
            if frame.step in (2, 4):
                await platform.kill("gateway" if frame.step == 2 else "engine-boop-0")
            return frame.legal[0]

        async with serving(bot) as task:
            assert (await person.play(await challenge(person, bot), choose)).reason == "rules"
            assert not task.done()


async def test_a_bot_plays_on_after_its_worker_and_then_its_service_are_killed(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        match, player = await against(people, "boop", ["easy"], options={"max_moves": 8})

        async def choose(frame):
            if frame.step == 2:
                (worker,) = psutil.Process(platform.processes()["bots"]["pid"]).children()
                worker.kill()
            if frame.step == 4:
                await platform.kill("bots")
            return frame.legal[0]

        await player.play(match, choose)
        assert [e["data"]["seat"] for e in events_of(await player.record(match)) if e["type"] == "acted"] == [0, 1] * 4
