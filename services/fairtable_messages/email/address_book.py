"""Each account's address, in rows that can be erased."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from pydantic import BaseModel

from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.event_store import LAST_KEY
from fairtable_runtime.storage.recorder import ERASABLE

MOST_OWNERS = 10
_ENTRIES, _OWNERS = ERASABLE + "mail addresses", ERASABLE + "mail address owners"


class Pending(BaseModel):
    address: str
    nonce: str
    asked_at: int = 0
    expires_at: int = 0
    failed: bool = False


class Entry(BaseModel):
    address: str = ""
    """Confirmed."""
    nonce: str = ""
    """Of the link that confirmed it."""
    refused: bool = False
    unsubscribed: bool = False
    pending: Pending | None = None

    @property
    def working_address(self) -> str:
        return "" if self.refused else self.address

    @property
    def takes_notices(self) -> bool:
        return bool(self.working_address) and not self.unsubscribed


class AddressBook:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, player: str) -> Entry:
        return Entry.model_validate_json(await self._store.get(_ENTRIES, player) or b"{}")

    async def of_many(self, players: Sequence[str]) -> dict[str, Entry]:
        """Of those who have one."""
        rows = await self._store.get_many(_ENTRIES, players)
        return {player: Entry.model_validate_json(row) for player, row in rows.items()}

    async def owners_of(self, address: str) -> list[str]:
        first = _owner_key(address, "")
        return [row.decode() for _, row in await self._store.scan(_OWNERS, first, first + LAST_KEY, limit=MOST_OWNERS)]

    @asynccontextmanager
    async def changing(self, player: str) -> AsyncIterator[Entry]:
        """What is changed in the entry is on disk when the block ends."""
        async with self._locks.setdefault(player, asyncio.Lock()):
            before = await self.of(player)
            yield (entry := before.model_copy(deep=True))
            if entry != before:
                await self._store.commit([], erasable=_rows(player, before, entry))

    async def note_refusal(self, player: str, address: str) -> None:
        async with self.changing(player) as entry:
            entry.refused |= entry.address == address


def _rows(player: str, before: Entry, entry: Entry) -> list[IndexRow]:
    rows = [IndexRow(_ENTRIES, player, entry.model_dump_json().encode() if entry.address or entry.pending else None)]
    if (old := _owner_key(before.address, player)) != (new := _owner_key(entry.address, player)):
        rows += [IndexRow(_OWNERS, old, None)] if before.address else []
        rows += [IndexRow(_OWNERS, new, player.encode())] if entry.address else []
    return rows


def _owner_key(address: str, player: str) -> str:
    return f"{address.lower()} {player}"
