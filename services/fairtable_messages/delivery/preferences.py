"""Which notices each player wants by which way, and in what language and time zone."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import get_args
from weakref import WeakValueDictionary
from zoneinfo import available_timezones

from pydantic import BaseModel

from fairtable_api.delivery import NoticePreferences, PreferenceChanges, Way
from fairtable_api.inbox import NoticeKind
from fairtable_pictures.messages import MESSAGES
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

TABLE = ERASABLE + "notice preferences"
KINDS: tuple[NoticeKind, ...] = get_args(NoticeKind)

_time_zones = cache(available_timezones)


class Preferences(BaseModel):
    """Only what was turned off is kept, so a kind that a later release adds comes to everyone."""

    off: dict[Way, set[str]] = {"push": set(), "email": set()}
    language: str = "en"
    time_zone: str = "UTC"

    def wants(self, way: Way, kind: NoticeKind) -> bool:
        return kind not in self.off[way]

    def changed(self, changes: PreferenceChanges) -> "Preferences":
        def off(way: Way, choices: dict[NoticeKind, bool]) -> set[str]:
            return {kind for kind in KINDS if not choices.get(kind, self.wants(way, kind))}

        given = changes.model_dump(include={"language", "time_zone"}, exclude_none=True)
        ways = {"push": off("push", changes.push), "email": off("email", changes.email)}
        return self.model_copy(update=given | {"off": ways})

    def view(self) -> NoticePreferences:
        return NoticePreferences(
            push={kind: self.wants("push", kind) for kind in KINDS},
            email={kind: self.wants("email", kind) for kind in KINDS},
            language=self.language if "language" in self.model_fields_set else None,
            time_zone=self.time_zone if "time_zone" in self.model_fields_set else None,
        )


class PreferenceStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, player: str) -> Preferences:
        return (await self.of_many([player]))[player]

    async def of_many(self, players: Sequence[str]) -> dict[str, Preferences]:
        rows = await self._store.get_many(TABLE, players)
        return {player: Preferences.model_validate_json(rows.get(player, b"{}")) for player in players}

    async def change(self, player: str, changes: PreferenceChanges) -> Preferences:
        if changes.language and changes.language not in MESSAGES:
            raise ApiError("invalid", f"language: the site speaks {', '.join(MESSAGES)}")
        if changes.time_zone and changes.time_zone not in await asyncio.to_thread(_time_zones):
            raise ApiError("invalid", "time_zone: give a name from the IANA database, such as Europe/Berlin")
        async with self._locks.setdefault(player, asyncio.Lock()):
            preferences = (await self.of(player)).changed(changes)
            row = IndexRow(TABLE, player, preferences.model_dump_json(exclude_unset=True).encode())
            await self._store.commit([], erasable=[row])
        return preferences

    async def hand_over(self, guest: str, account: str) -> None:
        """An account that has preferences of its own keeps them."""
        async with self._locks.setdefault(account, asyncio.Lock()):
            rows = await self._store.get_many(TABLE, [guest, account])
            if guest in rows and account not in rows:
                await self._store.commit([], erasable=[IndexRow(TABLE, account, rows[guest])])

    async def erase(self, player: str) -> None:
        await self._store.commit([], erasable=[IndexRow(TABLE, player, None)])
