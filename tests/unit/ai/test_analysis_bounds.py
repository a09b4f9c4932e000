"""A stranger's file cannot take the whole of the bots service."""

import asyncio

import pytest

from fairtable_bots import analysis
from fairtable_runtime.rpc import ApiError
from tests.support.record_builder import RecordBuilder


class HeldWorker:
    def __init__(self):
        self.asked, self.released = asyncio.Queue(), asyncio.Event()

    async def ask(self, *question):
        self.asked.put_nowait(question)
        await self.released.wait()


def record(name):
    return RecordBuilder(names=[name, "Rival"]).resign().record()


async def test_files_leave_room_for_the_hosts_own_games():
    analyser = analysis.Analyser(worker := HeldWorker())
    running = []
    for name in "AB":
        running.append(asyncio.create_task(analyser.analyse(record(name), uploaded=True)))
        await worker.asked.get()
    with pytest.raises(ApiError, match="too many matches"):
        await analyser.analyse(record("C"), uploaded=True)
    running.append(asyncio.create_task(analyser.analyse(record("C"))))
    await worker.asked.get()
    worker.released.set()
    assert all(b'"chances"' in answer for answer in await asyncio.gather(*running))


async def test_huge_names_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(analysis, "MAX_FRAME_BYTES", 100_000)
    with pytest.raises(ApiError, match="its frames come to more than"):
        await analysis.Analyser(HeldWorker()).analyse(record("x" * 60_000), uploaded=True)
