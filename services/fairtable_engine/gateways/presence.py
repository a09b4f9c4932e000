"""When players' sockets open and close. It is evidence for an arbiter, and no part of the record."""

import contextlib
from collections import Counter

from fairtable_engine.live_match import LiveMatch
from fairtable_proto.v1.engine_pb2 import Presence
from fairtable_runtime.asyncutil import now, spawn
from fairtable_runtime.rpc import Retryable
from fairtable_runtime.storage import EventRecord, EventStore

MAX_CHANGES = 400
"""For one match, so that a socket that flaps cannot fill the disk."""


class PresenceLog:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._sockets: Counter[tuple[str, int]] = Counter()
        self._version = 0

    def connected(self, live: LiveMatch, seat: int) -> None:
        where = live.match.id, seat
        self._sockets[where] += 1
        if self._sockets[where] == 1:
            self._record(live, seat, True)

    def disconnected(self, live: LiveMatch, seat: int) -> None:
        where = live.match.id, seat
        self._sockets[where] -= 1
        if not self._sockets[where]:
            del self._sockets[where]
            self._record(live, seat, False)

    async def read(self, match: str) -> list[Presence]:
        return [Presence.FromString(entry.body) for entry in await self._store.read(f"presence {match}")]

    def _record(self, live: LiveMatch, seat: int, connected: bool) -> None:
        if live.match.result or live.presence_changes >= MAX_CHANGES:
            return
        live.presence_changes += 1
        # Numbered by the clock, which spares a read of the stream's end.
        self._version = max(self._version + 1, now() * 1000)
        note = Presence(seat=seat, at=now(), connected=connected).SerializeToString()
        spawn(self._save(EventRecord(f"presence {live.match.id}", self._version, "presence_noted", note)))

    async def _save(self, entry: EventRecord) -> None:
        with contextlib.suppress(Retryable):
            await self._store.commit([entry])
