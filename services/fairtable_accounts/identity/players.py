"""Players in the store: finding one by id, token or username, and committing changes to one."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import orjson

from fairtable_accounts.identity.player import (
    ACCOUNT_CLOSED,
    ACCOUNT_OPENED,
    BANNED,
    PLAYER_CREATED,
    RENAMED,
    TOKEN_ISSUED,
    TOKEN_REVOKED,
    Player,
    PlayerChanges,
)
from fairtable_accounts.identity.tokens import bad_token
from fairtable_domain.devices import hash_of
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_domain.usernames import username_key
from fairtable_runtime.asyncutil import now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

TOKENS, OWNED_BOTS = "tokens", "owned_bots"
USERNAME_CLAIMED = "username_claimed"
_REVOKING = (TOKEN_REVOKED, BANNED, RENAMED, ACCOUNT_OPENED)
"""After these, what a gateway has cached about the player's tokens is wrong."""
_PLAYER_ID = re.compile("[pb][0-9a-f]{20}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (TOKEN_ISSUED, TOKEN_REVOKED):
        holder = entry.stream.encode() if entry.topic == TOKEN_ISSUED else None
        yield IndexRow(TOKENS, orjson.loads(entry.body)["hash"], holder)
    elif entry.topic == PLAYER_CREATED and (owner := orjson.loads(entry.body).get("owner")):
        yield IndexRow(OWNED_BOTS, f"{owner} {entry.stream}", b"")


class PlayerRepository:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self.revocations, self.renamed = ChangeFeed(), ChangeFeed()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def by_id(self, id: str) -> Player:
        if id in HOUSE_BOTS:
            return Player(id, name=HOUSE_BOTS[id][1])
        if _PLAYER_ID.fullmatch(id) and (entries := await self._store.read(id)):
            return Player.fold(id, entries)
        raise ApiError("no_such_player", "there is no such player")

    async def by_token(self, token: str) -> Player:
        if holder := await self._store.get(TOKENS, hash_of(token)):
            return await self.by_id(holder.decode())
        raise bad_token()

    async def by_username(self, username: str) -> Player | None:
        claims = await self._store.read(_claims_to(username))
        player = await self.by_id(orjson.loads(claims[0].body)["player"]) if claims else None
        # A claim outlasts a renaming and a closing, so that nobody can pass for its former holder.
        return player if player and username_key(player.username) == username_key(username) else None

    async def bots_of(self, owner: str) -> list[Player]:
        rows = await self._store.scan(OWNED_BOTS, f"{owner} ", f"{owner} {LAST_KEY}")
        return sorted([await self.by_id(key.partition(" ")[2]) for key, _ in rows], key=lambda bot: bot.since)

    @asynccontextmanager
    async def changing(self, player: Player, token: str | None = None) -> AsyncIterator[PlayerChanges]:
        """Holds the player's lock and reads them afresh. The token that asks must still work by then."""
        async with self.lock(player.id):
            player = await self.by_id(player.id)
            if token is not None and hash_of(token) not in player.tokens:
                raise bad_token()
            if player.closed:
                raise ApiError("no_such_player", "that account is closed")
            yield PlayerChanges(player, now())

    async def commit(self, entries: Sequence[EventRecord], also_revoke: Sequence[Player] = ()) -> None:
        async def commit_and_notify() -> None:
            await self._store.commit(entries)
            self.renamed.add(entry.stream for entry in entries if entry.topic in (RENAMED, ACCOUNT_CLOSED))
            revoked = {entry.stream for entry in entries if entry.topic in _REVOKING}
            self.revocations.add(revoked | {player.id for player in also_revoke})

        # A caller who gives up does not stop the commit, so must not stop the gateways being told of it.
        await asyncio.shield(commit_and_notify())

    async def commit_with_username(self, changes: PlayerChanges) -> None:
        claims, claim = _claims_to(changes.player.username), orjson.dumps({"player": changes.player.id})
        async with self.lock(claims):
            if (earlier := await self._store.read(claims)) and earlier[0].body != claim:
                raise ApiError("username_taken", "that username is taken; choose another, or sign in")
            await self.commit(([] if earlier else [EventRecord(claims, 1, USERNAME_CLAIMED, claim)]) + changes.entries)

    def lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())


def _claims_to(username: str) -> str:
    """A stream of its own, so that the store itself refuses a second claim."""
    return f"username {username_key(username)}"
