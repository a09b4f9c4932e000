"""Each match's public frames, in order. No frame leaves here before its `public_at`."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from itertools import takewhile
from weakref import WeakValueDictionary

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.storage import EventRecord, EventStore

PAGE = 100


class _LiveBuffer:
    """The newest facts of a match that someone is watching, which spare live viewers a read of the disk."""

    def __init__(self) -> None:
        self.newest: deque[Fact] = deque(maxlen=64)
        self.grew = Notifier()


def _is_public(fact: Fact) -> bool:
    # This machine's site time may be a round trip behind the engine's, which must not hide a new table.
    return fact.public_at <= fact.at or fact.public_at <= now()


def _due(facts: Iterable[Fact]) -> list[Fact]:
    return list(takewhile(_is_public, facts))


class FrameStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._buffers: WeakValueDictionary[str, _LiveBuffer] = WeakValueDictionary()

    def notify_viewers(self, entries: Sequence[EventRecord]) -> None:
        """Tells live viewers of frames that are now in the store."""
        for entry in entries:
            if buffer := self._buffers.get(entry.stream):
                # A copy, because the fact itself would keep its whole batch in memory.
                buffer.newest.append(Fact.FromString(entry.body))
                buffer.grew.notify()

    async def has(self, match: str) -> bool:
        return bool(await self._store.read(match, limit=1))

    async def newest(self, match: str) -> bytes | None:
        upto, limit = None, 1
        while entries := await self._store.read(match, upto=upto, limit=limit, desc=True):
            for entry in entries:
                if _is_public(fact := Fact.FromString(entry.body)):
                    return fact.match_advanced.frame
            upto, limit = entries[-1].version - 1, PAGE
        return None

    async def public(self, match: str, after: int, limit: int) -> list[bytes]:
        facts = (Fact.FromString(entry.body) for entry in await self._store.read(match, after=after, limit=limit))
        return [fact.match_advanced.frame for fact in _due(facts)]

    async def stream(self, match: str, after: int) -> AsyncIterator[list[bytes]]:
        buffer = self._buffers.setdefault(match, _LiveBuffer())
        while True:
            facts = await self._next(match, after, buffer)
            while facts:
                if due := _due(facts):
                    yield [fact.match_advanced.frame for fact in due]
                    after, facts = due[-1].match_advanced.seq, facts[len(due) :]
                else:
                    await asyncio.sleep((facts[0].public_at - now()) / 1000)

    async def _next(self, match: str, after: int, buffer: _LiveBuffer) -> list[Fact]:
        newest = buffer.newest
        while True:
            if not newest or newest[0].match_advanced.seq > after + 1:
                if entries := await self._store.read(match, after=after, limit=PAGE):
                    return [Fact.FromString(entry.body) for entry in entries]
                if newest and newest[0].match_advanced.seq > after + 1:
                    continue
            if facts := [fact for fact in newest if fact.match_advanced.seq > after]:
                return facts
            await buffer.grew.wait()
