"""The secret in the address of a player's own calendar. It reads that calendar, and can do nothing else."""

import asyncio
import secrets
from collections.abc import Iterator

import orjson

from fairtable_domain.devices import hash_of
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

TOPIC, OWNERS = "calendar_secret_set", "calendars"


def rows(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == TOPIC:
        change = orjson.loads(entry.body)
        if change["replaces"]:
            yield IndexRow(OWNERS, hash_of(change["replaces"]), None)
        if change["secret"]:
            yield IndexRow(OWNERS, hash_of(change["secret"]), change["player"].encode())


class CalendarAddresses:
    def __init__(self, store: EventStore) -> None:
        self._store, self._changing = store, asyncio.Lock()

    async def owner_of(self, secret: str) -> str:
        """Empty if it is nobody's."""
        return (await self._store.get(OWNERS, hash_of(secret)) or b"").decode()

    async def secret_of(self, player: str) -> str:
        return (await self._latest(player))[1]

    async def replace(self, player: str, renew: bool) -> str:
        secret = secrets.token_urlsafe(24) if renew else ""
        async with self._changing:
            version, earlier = await self._latest(player)
            if secret or earlier:
                await self._store.commit([_record(player, version + 1, secret, earlier)])
        return secret

    async def pass_on(self, guest: str, account: str) -> None:
        """The guest's calendar goes on working, unless the account has one of its own."""
        async with self._changing:
            (version, secret), (own_version, own) = await self._latest(guest), await self._latest(account)
            if secret:
                ended = _record(guest, version + 1, "", secret if own else "")
                await self._store.commit([ended] if own else [ended, _record(account, own_version + 1, secret, "")])

    async def _latest(self, player: str) -> tuple[int, str]:
        found = await self._store.read(f"calendar {player}", limit=1, desc=True)
        return (found[0].version, orjson.loads(found[0].body)["secret"]) if found else (0, "")


def _record(player: str, version: int, secret: str, replaces: str) -> EventRecord:
    body = orjson.dumps({"player": player, "secret": secret, "replaces": replaces})
    return EventRecord(f"calendar {player}", version, TOPIC, body)
