"""What a rebuild must not lose."""

import asyncio

import pytest

from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.storage.event_store import EventRecord, EventStore, Tracking
from fairtable_runtime.storage.rebuild import Derivation, rebuild
from fairtable_runtime.storage.recorder import IndexRow
from tests.support.platform import open_store


@pytest.fixture
def recorder(stores):
    return open_store(stores, "feed")


@pytest.fixture
async def heard(recorder):
    """A store that has heard one fact from an engine."""
    store = EventStore(recorder, lambda entry: [IndexRow("index", entry.stream, entry.body)])
    writer = asyncio.create_task(store.run())
    await store.commit([EventRecord("a", 1, "heard", b"1"), EventRecord("b", 1, "own", b"2")], Tracking("engine", 1))
    writer.cancel()
    return store


async def test_what_was_heard_is_kept_once_it_is_the_only_copy(heard, stores):
    said = await rebuild(heard, stores, [Subscription("engine", bool, None)], Derivation(["heard"], ""))
    assert "engine no longer holds" in said
    assert await heard.get("index", "a") == b"1" and await heard.position("engine") == 1


async def test_a_rebuild_that_is_cut_short_changes_nothing(heard, recorder):
    with pytest.raises(ZeroDivisionError):
        await EventStore(recorder, lambda _: 1 / 0).reindex(["heard"], ["engine"])
    assert len(await heard.scan("index")) == 2 and await heard.read("a") and await heard.position("engine") == 1


async def test_a_folder_with_no_stores_is_refused(fairtable, tmp_path):
    assert (await fairtable("rebuild", "--data", tmp_path / "typo"))[0] == 2
    assert not (tmp_path / "typo").exists()
