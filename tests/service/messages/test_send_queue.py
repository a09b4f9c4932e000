"""The queue that pushes and mail share, on a real store."""

import asyncio

import pytest

from fairtable_messages.delivery import send_queue
from fairtable_messages.delivery.send_queue import Job, Limits, SendQueue, TryLater
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore
from fairtable_runtime.storage.sqlite import SqliteRecorder
from tests.support.limits import stated
from tests.support.platform import until


@pytest.fixture
async def open_queue(tmp_path, clock):
    store = EventStore(SqliteRecorder(tmp_path / "store"))
    tasks = [asyncio.create_task(store.run())]

    async def opened(send=None):
        """Unless it is given a way to send, it only holds."""
        queue = SendQueue("test", store, send, Limits(at_once=2, attempt_seconds=3600, retry_seconds=(600,)))
        await queue.load()
        tasks.extend([asyncio.create_task(queue.run())] if send else [])
        return queue

    yield opened
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    store.close()


def job(id, target="t", after=0, **fields):
    return Job(id=id, target=target, **{"player": "p", "due": now() + after * 1000, "expires": now() + 10**8} | fields)


async def test_a_target_or_a_server_that_hangs_holds_up_only_its_own(open_queue):
    begun = []

    async def send(jobs):
        begun.append(jobs[0].id)
        if jobs[0].id.startswith("hang"):
            await asyncio.Future()

    queue = await open_queue(send)
    await queue.add([job("hang"), job("behind it"), job("same server", "u")])
    await queue.add(job(f"hang {number}", f"v{number}", server="down") for number in range(5))
    await queue.add([job("later", "w")])
    await until(lambda: "later" in begun)
    assert sorted(begun) == ["hang", "hang 0", "hang 1", "later", "same server"]


async def test_gathered_jobs_go_as_one_when_the_first_is_due_and_without_the_expired(open_queue, clock):
    sent = []

    async def send(jobs):
        sent.append([job.id for job in jobs])

    queue = await open_queue(send)
    first, second = job("first", after=600, gathered=True), job("second", after=9000, gathered=True)
    await queue.add([first, second, job("expired", after=700, gathered=True, expires=now() + 1000), job("alone")])
    await queue.add([first])
    await until(lambda: sent)
    assert sent == [["alone"]]
    await clock.jump(600)
    await until(lambda: not len(queue))
    assert sent == [["alone"], ["first", "second"]]


async def test_a_job_that_is_erased_during_its_attempt_does_not_come_back(open_queue):
    tried = []

    async def send(jobs):
        tried.append(jobs[0].id)
        if jobs[0].id == "closed":
            await queue.erase("gone")
        raise TryLater("busy")

    queue = await open_queue(send)
    await queue.add([job("closed", player="gone"), job("kept")])
    await until(lambda: len(tried) == 2)
    assert len(queue) == len(await open_queue()) == 1


async def test_the_queue_is_bounded_for_a_target_and_in_all(open_queue, monkeypatch):
    (for_one,), (in_all,) = stated("Pushes or mails that wait for one"), stated("Pushes or mails that wait, in all")
    assert in_all == send_queue.MOST_WAITING
    monkeypatch.setattr(send_queue, "MOST_WAITING", for_one + 3)
    queue = await open_queue()
    assert await queue.add(job(str(number)) for number in range(for_one + 1)) == 1
    assert await queue.add(job("a", f"other {number}") for number in range(4)) == 1
    assert len(await open_queue()) == for_one + 3
