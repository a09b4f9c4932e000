"""Stores results and seals, and adds each to the archive or the public log once it is public."""

import asyncio
import contextlib
from collections.abc import Sequence

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_review.archive.match_index import MatchIndex, is_result, received
from fairtable_review.archive.public_log import PublicLog
from fairtable_runtime.storage import EventStore, Tracking
from fairtable_runtime.storage.projection import Projection


class ArchiveUpdater:
    def __init__(self, store: EventStore, engines: Sequence[str] = ()) -> None:
        self._store, self.matches, self.log = store, MatchIndex(store, engines), PublicLog(store)
        self.projection = Projection(store, self.matches.step, self.log.step)

    def wants(self, fact: Fact) -> bool:
        return bool(fact.seal) or is_result(fact)

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        results = [received(fact) for fact in facts if is_result(fact)]
        await self._store.commit([*results, *await self.log.new_leaves(facts)], position)

    async def catch_up(self) -> None:
        """Lets a reader see all that has been received and is public, unless that takes long."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self.projection.catch_up()
