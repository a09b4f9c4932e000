"""The feed's frames, when its site time is a little behind an engine's."""

import asyncio

from fairtable_feed.frame_store import FrameStore
from fairtable_feed.reactions import FrameRecorder
from fairtable_proto.v1.facts_pb2 import Fact, MatchAdvanced
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore, Tracking
from fairtable_runtime.storage.sqlite import SqliteRecorder


async def test_only_a_spectator_delay_holds_a_frame_back(tmp_path):
    store = EventStore(SqliteRecorder(tmp_path / "store"))
    writer, frames, at = asyncio.create_task(store.run()), FrameStore(store), now() + 60_000
    facts = [
        Fact(at=at, public_at=at + delay, match_advanced=MatchAdvanced(match="m", seq=seq, frame=frame))
        for seq, delay, frame in ((1, 0, b"opened"), (2, 1, b"moved"))
    ]
    await FrameRecorder(store, frames).react(facts, Tracking("engine", 2))
    assert (await frames.newest("m"), await frames.public("m", 0, 10)) == (b"opened", [b"opened"])
    writer.cancel()
