"""An engine that breaks its promises, to show that the checker notices. No setting of the real one does this."""

import asyncio
from collections.abc import Sequence
from unittest.mock import patch

from eventsourcing.persistence import Tracking

from fairtable_engine.__main__ import wire
from fairtable_runtime.asyncutil import spawn
from fairtable_runtime.process import run
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow


class LateCommitStore(EventStore):
    """Acknowledges a move at once, and commits it a minute later."""

    async def commit(
        self, entries: Sequence[EventRecord], position: Tracking | None = None, erasable: Sequence[IndexRow] = ()
    ) -> None:
        if any(b'"acted"' in entry.body for entry in entries):
            spawn(self._commit_later(entries, position))
        else:
            await super().commit(entries, position, erasable)

    async def _commit_later(self, entries: Sequence[EventRecord], position: Tracking | None) -> None:
        await asyncio.sleep(60)
        await super().commit(entries, position)


if __name__ == "__main__":
    with (
        patch("fairtable_runtime.service.EventStore", LateCommitStore),
        patch("fairtable_engine.deadlines.give_time_back") as back,
    ):
        back.return_value = None
        run(wire, ServiceSettings)
