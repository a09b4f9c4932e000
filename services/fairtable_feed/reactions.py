"""Hears of every event of every match, and keeps its public frame."""

from collections.abc import Sequence

from eventsourcing.persistence import Tracking

from fairtable_feed.frame_store import FrameStore
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage.event_store import EventRecord, EventStore

HEARD = "frame_heard"


class FrameRecorder:
    def __init__(self, store: EventStore, reels: FrameStore) -> None:
        self._store, self._reels = store, reels

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("match_advanced")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        entries = [
            EventRecord((news := fact.match_advanced).match, news.seq, HEARD, fact.SerializeToString())
            for fact in facts
        ]
        await self._store.commit(entries, position)
        self._reels.screen(entries)
