import asyncio

import pytest
from eventsourcing.persistence import Tracking

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage.event_store import PAGE_BYTES, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from tests.support.platform import open_store


@pytest.fixture
async def store(stores):
    opened = EventStore(open_store(stores, "dealer"), lambda entry: [IndexRow("last", entry.stream, entry.body)])
    writer = asyncio.create_task(opened.run())
    yield opened
    writer.cancel()


async def test_a_conflict_fails_only_its_own_commit_and_all_of_it(store):
    await store.commit([EventRecord("a", 1, "t", b"first")])
    outcomes = await asyncio.gather(
        store.commit([EventRecord("b", 1, "t", b"b")]),
        store.commit([EventRecord("c", 1, "t", b"c"), EventRecord("a", 1, "t", b"second")], Tracking("producer", 7)),
        store.commit([EventRecord("d", 1, "t", b"d")]),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), Retryable, type(None)]
    assert await store.scan("last") == [("a", b"first"), ("b", b"b"), ("d", b"d")]
    assert (await store.read("c"), await store.position("producer"), store.end) == ([], 0, 3)


async def test_a_position_cannot_be_committed_twice(store):
    await store.commit([EventRecord("a", 1, "t", b"")], Tracking("producer", 5))
    with pytest.raises(Retryable):
        await store.commit([EventRecord("a", 2, "t", b"")], Tracking("producer", 5))
    assert len(await store.read("a")) == 1


async def test_pages_of_facts_join_up_and_leave_out_private_bodies(store):
    big = Fact(at=1)
    big.match_advanced.frame = bytes(PAGE_BYTES // 3)
    await store.commit([EventRecord("a", n, "t", b"private", big if n % 2 else None) for n in range(1, 21)])
    pages = [await store.facts("me", 0)]
    while pages[-1].upto < store.end:
        pages.append(await store.facts("me", pages[-1].upto))
    assert len(pages) > 1
    assert [fact.position for page in pages for fact in page.facts] == list(range(1, 21, 2))
    assert not any(b"private" in page.SerializeToString() for page in pages)
