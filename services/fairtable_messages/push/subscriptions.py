"""Each player's subscriptions, one for a device. They are kept only in rows that can be erased."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from pydantic import BaseModel, Field, RootModel

from fairtable_api.push import ExportedSubscription
from fairtable_runtime.storage import EventStore, IndexRow, Tracking
from fairtable_runtime.storage.recorder import ERASABLE

BY_PLAYER, BY_ENDPOINT = ERASABLE + "push subscriptions", ERASABLE + "push endpoints"
MOST_FOR_A_PLAYER = 10


class Subscription(BaseModel, frozen=True):
    device: str
    endpoint: str = Field(repr=False)
    p256dh: str = Field(repr=False)
    auth: str = Field(repr=False)
    browser: str
    system: str
    subscribed_at: int


Stored = RootModel[list[Subscription]]


class Edit:
    """The changes that one commit makes."""

    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._before: dict[str, list[Subscription]] = {}
        self._after: dict[str, list[Subscription]] = {}

    async def of(self, player: str) -> list[Subscription]:
        if player not in self._before:
            stored = await self._store.get(BY_PLAYER, player)
            self._before[player] = self._after[player] = Stored.model_validate_json(stored or b"[]").root
        return self._after[player]

    async def add(self, player: str, new: Subscription) -> None:
        """The oldest gives way, since it is most likely a browser that is no longer used."""
        kept = [old for old in await self.of(player) if old.device != new.device and old.endpoint != new.endpoint]
        self._after[player] = [*kept, new][-MOST_FOR_A_PLAYER:]

    async def remove(self, player: str, device: str) -> None:
        self._after[player] = [each for each in await self.of(player) if each.device != device]

    async def remove_endpoint(self, endpoint: str) -> None:
        if holder := await self._store.get(BY_ENDPOINT, _key_of(endpoint)):
            player = holder.decode()
            self._after[player] = [each for each in await self.of(player) if each.endpoint != endpoint]

    def rows(self) -> list[IndexRow]:
        changed = {player: after for player, after in self._after.items() if after != self._before[player]}
        holders: dict[str, bytes | None] = {old.endpoint: None for player in changed for old in self._before[player]}
        holders |= {new.endpoint: player.encode() for player, after in changed.items() for new in after}
        return [IndexRow(BY_ENDPOINT, _key_of(endpoint), holder) for endpoint, holder in holders.items()] + [
            IndexRow(BY_PLAYER, player, Stored(after).model_dump_json().encode() if after else None)
            for player, after in changed.items()
        ]


class Subscriptions:
    def __init__(self, store: EventStore) -> None:
        self._store, self._writing = store, asyncio.Lock()

    async def of_many(self, players: Sequence[str]) -> dict[str, list[Subscription]]:
        rows = await self._store.get_many(BY_PLAYER, players)
        return {player: Stored.model_validate_json(stored).root for player, stored in rows.items()}

    async def of(self, player: str) -> list[Subscription]:
        return (await self.of_many([player])).get(player, [])

    async def find(self, player: str, device: str) -> Subscription | None:
        return next((each for each in await self.of(player) if each.device == device), None)

    @asynccontextmanager
    async def editing(self, position: Tracking | None = None) -> AsyncIterator[Edit]:
        async with self._writing:
            yield (edit := Edit(self._store))
            if (rows := edit.rows()) or position:
                await self._store.commit([], position, rows)

    async def export(self, player: str) -> RootModel[list[ExportedSubscription]]:
        return RootModel[list[ExportedSubscription]].model_validate(await self.of(player), from_attributes=True)

    async def erase(self, player: str) -> None:
        async with self.editing() as edit:
            for each in await edit.of(player):
                await edit.remove(player, each.device)


def _key_of(endpoint: str) -> str:
    return hashlib.sha256(endpoint.encode()).hexdigest()
