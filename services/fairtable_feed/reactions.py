"""Stores the public frame of every event of every match."""

from collections.abc import Sequence

from fairtable_feed.frame_store import FrameStore
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import EventRecord, EventStore, Tracking

FRAME_STORED = "frame_heard"


class FrameRecorder:
    def __init__(self, store: EventStore, frames: FrameStore) -> None:
        self._store, self._frames = store, frames

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("match_advanced")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        entries = [
            EventRecord((advanced := fact.match_advanced).match, advanced.seq, FRAME_STORED, fact.SerializeToString())
            for fact in facts
        ]
        await self._store.commit(entries, position)
        self._frames.notify_viewers(entries)
