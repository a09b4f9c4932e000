"""Messages, and what hangs on them. All of it is in erasable rows, and follows from no event."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from typing import Literal
from weakref import WeakValueDictionary

from pydantic import BaseModel

from fairtable_api.chat import ChatMessage
from fairtable_api.common import Player
from fairtable_messages.chat.rooms import Room
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

KEPT_MS = 30 * 24 * 3600 * 1000

MESSAGES = ERASABLE + "chat messages"
"""By room and id."""
AUTHORS = ERASABLE + "chat authors"
"""Keys alone: player, room and id."""
REPORTS = ERASABLE + "chat reports"
"""Those that wait, by scope, id and room: who first reported it."""
ROOMS = ERASABLE + "chat rooms"
"""By room: the last id that it gave out."""
MARKS = ERASABLE + "chat marks"
"""By room and member."""
AGES = ERASABLE + "chat ages"
"""Keys alone: id and room. One stays when its message is deleted, since a room expires with its last id."""


class Message(ChatMessage):
    """Its id is the time at which it was written, raised if need be to follow the one before."""

    key: str
    scope: str
    """Whose moderators get a report of it."""
    report: Literal["waiting", "dismissed"] | None = None
    reporters: Sequence[str] = ()
    """Their member keys."""

    @property
    def deleted(self) -> bool:
        """Only a message whose report waits is kept without its text."""
        return not self.text

    def view(self) -> ChatMessage:
        return ChatMessage.model_construct(**{name: getattr(self, name) for name in ChatMessage.model_fields})

    def rows(self) -> list[IndexRow]:
        return [
            IndexRow(MESSAGES, _key(self.room, self.id), self.model_dump_json().encode()),
            IndexRow(AUTHORS, f"{self.author.id} {_key(self.room, self.id)}", b""),
        ]

    def passed_to(self, author: Player) -> list[IndexRow]:
        former = IndexRow(AUTHORS, f"{self.author.id} {_key(self.room, self.id)}", None)
        return [former, *self.model_copy(update={"author": author}).rows()]

    def report_row(self, first_reporter: str | None) -> IndexRow:
        value = first_reporter.encode() if first_reporter else None
        return IndexRow(REPORTS, f"{self.scope} {self.id:015} {self.room}", value)

    def removal(self) -> list[IndexRow]:
        return [*(row._replace(value=None) for row in self.rows()), self.report_row(None)]


class Mark(BaseModel):
    """What one member has done with one room."""

    read: int = 0
    muted: bool = False

    def row(self, room: str, member: str) -> IndexRow:
        return IndexRow(MARKS, f"{room} {member}", self.model_dump_json().encode())


def _key(room: str, id: int) -> str:
    return f"{room} {id:015}"


def _oldest_kept() -> int:
    return max(0, now() - KEPT_MS)


def age_row(room: str, id: int, value: bytes | None = b"") -> IndexRow:
    return IndexRow(AGES, f"{id:015} {room}", value)


class MessageStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, room: str) -> asyncio.Lock:
        """Held from reading a room's rows until the commit that changes them."""
        return self._locks.setdefault(room, asyncio.Lock())

    async def commit(self, rows: Sequence[IndexRow], events: Sequence[EventRecord] = ()) -> None:
        await self._store.commit(events, erasable=rows)

    async def last_id(self, room: str) -> int:
        return int(await self._store.get(ROOMS, room) or 0)

    async def next_id(self, room: Room) -> tuple[int, list[IndexRow]]:
        """With the rows that note it as given out."""
        id = max(now(), await self.last_id(room.id) + 1)
        return id, [IndexRow(ROOMS, room.id, b"%d" % id), age_row(room.id, id)]

    async def in_room(self, room: str, after: int = 0) -> list[Message]:
        """Oldest first. What has expired is left out, though it may not have been erased yet."""
        rows = await self._store.scan(MESSAGES, _key(room, max(after + 1, _oldest_kept())), f"{room} {LAST_KEY}")
        return [Message.model_validate_json(value) for _, value in rows]

    async def get(self, room: str, id: int) -> Message | None:
        value = await self._store.get(MESSAGES, _key(room, id))
        return Message.model_validate_json(value) if value else None

    async def get_many(self, ids: Iterable[tuple[str, int]]) -> list[Message]:
        keys = [_key(room, id) for room, id in ids]
        found = await self._store.get_many(MESSAGES, keys) if keys else {}
        return [Message.model_validate_json(found[key]) for key in keys if key in found]

    async def ids_by(self, player: str) -> dict[str, list[tuple[str, int]]]:
        """Of what the player has written, by room."""
        by_room: dict[str, list[tuple[str, int]]] = {}
        for key, _ in await self._store.scan(AUTHORS, f"{player} ", f"{player} {LAST_KEY}"):
            _, room, id = key.split()
            by_room.setdefault(room, []).append((room, int(id)))
        return by_room

    async def reported_to(self, scope: str) -> dict[tuple[str, int], str]:
        """By room and id, oldest first: who first reported it."""
        rows = await self._store.scan(REPORTS, f"{scope} {_oldest_kept():015}", f"{scope} {LAST_KEY}")
        return {(key.split()[2], int(key.split()[1])): reporter.decode() for key, reporter in rows}

    async def used_among(self, subjects: Collection[Room]) -> list[Room]:
        """The tables that have been written at, and the tournaments that have in their room or on a line."""
        used = await self._store.get_many(ROOMS, [room.id for room in subjects])
        return [
            room
            for room in subjects
            if room.id in used or (room.kind == "tournament" and await self.last_ids_of_lines(room.id))
        ]

    async def last_ids_of_lines(self, tournament: str) -> dict[str, int]:
        rows = await self._store.scan(ROOMS, f"{tournament}-", f"{tournament}-{LAST_KEY}")
        return {room: int(last) for room, last in rows}

    async def marks(self, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], Mark]:
        """By room and member, for each that is asked for."""
        found = await self._store.get_many(MARKS, [" ".join(pair) for pair in pairs]) if pairs else {}
        return {pair: Mark.model_validate_json(found.get(" ".join(pair), b"{}")) for pair in pairs}

    async def mark(self, room: str, member: str) -> Mark:
        return (await self.marks([(room, member)]))[room, member]

    async def muting(self, room: str) -> set[str]:
        rows = await self._store.scan(MARKS, f"{room} ", f"{room} {LAST_KEY}")
        return {key.split()[1] for key, mark in rows if Mark.model_validate_json(mark).muted}

    async def erase_expired(self) -> None:
        while due := await self._store.scan(AGES, high=f"{_oldest_kept():015}", limit=100):
            await asyncio.gather(*(self._expire(key.split()[1], int(key.split()[0])) for key, _ in due))

    async def _expire(self, room: str, id: int) -> None:
        async with self.lock(room):
            message = await self.get(room, id)
            rows = [age_row(room, id, None), *(message.removal() if message else ())]
            if await self.last_id(room) == id:
                marks = await self._store.scan(MARKS, f"{room} ", f"{room} {LAST_KEY}")
                rows += [IndexRow(ROOMS, room, None), *(IndexRow(MARKS, key, None) for key, _ in marks)]
            await self.commit(rows)
