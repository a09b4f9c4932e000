"""The addresses that a director has given for a tournament's entrants, and what became of the mail to each."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal
from weakref import WeakValueDictionary

from pydantic import BaseModel

from fairtable_proto.v1.tournaments_pb2 import ListInviteesResponse
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.event_store import LAST_KEY
from fairtable_runtime.storage.recorder import ERASABLE

_ROWS, _TOURNAMENTS = ERASABLE + "mail rosters", ERASABLE + "mail roster times"

State = Literal["invalid", "unsent", "queued", "sent", "failed", "refused"]


class RosterRow(BaseModel):
    address: str
    state: State = "unsent"
    link: int = 0
    """Which of the entrant's links was sent."""
    job: str = ""
    at: int = 0
    """When it was queued."""


Rows = dict[int, RosterRow]


class RosterBook:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def changing(self, tournament: str, entrant: int | None = None) -> AsyncIterator[Rows]:
        """All of a tournament's rows, or one entrant's. What is changed is on disk when the block ends."""
        async with self._locks.setdefault(tournament, asyncio.Lock()):
            first = f"{tournament} {entrant or ''}"
            before = dict(await self._store.scan(_ROWS, first, first if entrant else first + LAST_KEY))
            rows = {int(key.split()[1]): RosterRow.model_validate_json(row) for key, row in before.items()}
            yield rows
            after = {f"{tournament} {number}": row.model_dump_json().encode() for number, row in rows.items()}
            changes = [
                IndexRow(_ROWS, key, after.get(key)) for key in before | after if before.get(key) != after.get(key)
            ]
            if changes and (rows or not entrant):
                changes.append(IndexRow(_TOURNAMENTS, tournament, str(now()).encode() if rows else None))
            if changes:
                await self._store.commit([], erasable=changes)

    async def last_changes(self) -> dict[str, int]:
        """By tournament."""
        return {tournament: int(at) for tournament, at in await self._store.scan(_TOURNAMENTS)}

    async def erase_tournament(self, tournament: str) -> None:
        async with self._locks.setdefault(tournament, asyncio.Lock()):
            found = await self._store.scan(_ROWS, f"{tournament} ", f"{tournament} {LAST_KEY}")
            rows = [IndexRow(_ROWS, key, None) for key, _ in found]
            await self._store.commit([], erasable=[*rows, IndexRow(_TOURNAMENTS, tournament, None)])

    async def erase_address(self, address: str) -> None:
        """From every roster."""
        for key, row in await self._store.scan(_ROWS):
            if f'"address":"{address.lower()}"'.encode() in row.lower():
                tournament, entrant = key.split()
                async with self.changing(tournament, int(entrant)) as rows:
                    rows.clear()


def follow_entries(rows: Rows, listing: ListInviteesResponse) -> None:
    """A merged entry's address passes to the entry that is left, if that has none. The others' are dropped."""
    links = {} if listing.over else {invitee.number: invitee.link for invitee in listing.invitees}
    for number in [number for number in rows if number not in links]:
        row, kept = rows.pop(number), listing.merged_into.get(number, 0)
        if kept in links and kept not in rows:
            # The link that was sent now opens that entry.
            row.link, row.state = links[kept], "unsent" if row.state == "queued" else row.state
            rows[kept] = row
