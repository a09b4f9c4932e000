"""A stranger's file cannot take the whole of the bots service."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from fairtable_bots import analysis
from fairtable_proto.v1.bots_pb2 import Asker
from fairtable_runtime.rpc import ApiError
from tests.support.limits import capped, stated
from tests.support.record_builder import RecordBuilder

pytestmark = capped


class HeldWorker:
    def __init__(self):
        self.asked, self.released = asyncio.Queue(), asyncio.Event()

    async def ask(self, *question):
        self.asked.put_nowait(question)
        await self.released.wait()


def record(name):
    return RecordBuilder(names=[name, "Rival"]).resign().record()


async def test_files_leave_room_for_the_hosts_own_games():
    _, most, most_with_a_file = stated("Positions waiting for analysis")
    analyser = analysis.Analyser(worker := HeldWorker(), AsyncMock())
    running = []
    for uploaded, limit in (True, most_with_a_file), (False, most):
        while len(running) < limit:
            running.append(asyncio.create_task(analyser.analyse(record(f"Player {len(running)}"), uploaded)))
            await worker.asked.get()
        with pytest.raises(ApiError, match="too many matches"):
            await analyser.analyse(record("Late"), uploaded)
    worker.released.set()
    assert all(b'"chances"' in answer for answer in await asyncio.gather(*running))


async def test_one_asker_and_all_guests_leave_room_for_accounts_and_tournaments():
    analyser, running = analysis.Analyser(worker := HeldWorker(), AsyncMock()), []

    async def fill(ask):
        """Gives how many are under way when the next is refused."""
        while True:
            task, asked = asyncio.create_task(ask(len(running))), asyncio.create_task(worker.asked.get())
            await asyncio.wait([task, asked], return_when=asyncio.FIRST_COMPLETED)
            if asked.cancel():
                assert task.exception().code == "full"
                return len(running)
            running.append(task)

    def evaluate(number, asker, tournament=None):
        frame = {"seq": 1, "hash": f"{number}", "game": "boop", "status": "playing", "tournament": tournament}
        return analyser.evaluate(frame | {"id": "m", "rules": "boop/1", "view": {"position": ""}, "to_act": [0]}, asker)

    row = "Positions for analysis"
    assert [
        await fill(lambda _: analyser.explore("boop", "", [], Asker(id="one", has_account=True))),
        await fill(lambda n: evaluate(n, Asker(id=f"guest {n}"))),
        await fill(lambda n: evaluate(n, Asker(id=f"account {n}", has_account=True))),
        await fill(lambda n: evaluate(n, Asker(id=f"guest {n}"), "cup")),
    ] == [stated(row, column)[0] for column in range(4)]
    positions = len(running)
    assert [
        await fill(lambda n: analyser.analyse(record(f"P{n}"), asker=Asker(id="one", has_account=True))) - positions,
        await fill(lambda n: analyser.analyse(record(f"P{n}"), asker=Asker(id=f"guest {n}"))) - positions,
        await fill(lambda n: analyser.analyse(record(f"P{n}"), asker=Asker(id=f"{n}", has_account=True))) - positions,
    ] == [*stated("Matches being analysed", 0), *stated("Matches being analysed"), analysis.MAX_ANALYSES]
    worker.released.set()
    await asyncio.gather(*running)
