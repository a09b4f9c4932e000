"""The register of players: finding one by id, token or username, and each way in which one changes."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

import orjson

from fairtable_accounts.identity.passwords import Passwords, check_new_password
from fairtable_accounts.identity.player import (
    ACCOUNT_OPENED,
    BANNED,
    PASSWORD_CHANGED,
    PLAYER_CREATED,
    RENAMED,
    ROLE_GRANTED,
    ROLE_REVOKED,
    ROLES,
    TOKEN_ISSUED,
    TOKEN_REVOKED,
    Changes,
    Player,
)
from fairtable_accounts.identity.revocations import RevocationFeed
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_domain.display_names import tidy_name
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_domain.usernames import username_key
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

TOKENS, GRANTS = "tokens", "grants"
USERNAME_CLAIMED = "username_claimed"
_REVOKING = (TOKEN_REVOKED, BANNED, RENAMED, ACCOUNT_OPENED)
_PLAYER_ID = re.compile("[pb][0-9a-f]{20}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (TOKEN_ISSUED, TOKEN_REVOKED):
        owner = entry.stream.encode() if entry.topic == TOKEN_ISSUED else None
        yield IndexRow(TOKENS, orjson.loads(entry.body)["hash"], owner)
    elif entry.topic in (ROLE_GRANTED, ROLE_REVOKED):
        grant = entry.body if entry.topic == ROLE_GRANTED else None
        yield IndexRow(GRANTS, f"{orjson.loads(entry.body)['role']} {entry.stream}", grant)


class Grant(NamedTuple):
    role: str
    holder: Player
    by: Player | None
    """None for the host."""
    at: int


class PlayerRepository:
    def __init__(self, store: EventStore, passwords: Passwords) -> None:
        self._store, self._passwords = store, passwords
        self.revocations = RevocationFeed()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def player(self, id: str) -> Player:
        if id in HOUSE_BOTS:
            return Player(id, name=HOUSE_BOTS[id][1])
        if _PLAYER_ID.fullmatch(id) and (entries := await self._store.read(id)):
            return Player.fold(id, entries)
        raise ApiError("no_such_player", "there is no such player")

    async def owner(self, token: str) -> Player:
        if owner := await self._store.get(TOKENS, hash_of(token)):
            return await self.player(owner.decode())
        raise _bad_token()

    async def ban_on(self, player: Player) -> str:
        """A bot shares its owner's."""
        return player.ban or ((await self.player(player.owner)).ban if player.owner else "")

    async def check_not_banned_or_closed(self, player: Player) -> None:
        if why := await self.ban_on(player):
            raise ApiError("banned", f"this account is banned: {why}", "banned", {"why": why})

    @asynccontextmanager
    async def as_admin(self, by: str, action: str) -> AsyncIterator[None]:
        """`by` is an admin's id, or empty for the host."""
        # One at a time, or two admins could each act after the other had revoked them.
        async with self._lock(GRANTS):
            if by and ("admin" not in (admin := await self.player(by)).roles or admin.ban):
                raise ApiError("forbidden", f"only an admin can {action}")
            yield

    async def find(self, username: str) -> Player:
        if player := await self.by_username(username):
            return player
        raise ApiError("no_such_player", "no account has that username")

    async def grants(self) -> list[Grant]:
        grants = []
        for key, body in await self._store.scan(GRANTS):
            data, holder = orjson.loads(body), await self.player(key.partition(" ")[2])
            grants.append(
                Grant(data["role"], holder, await self.player(data["by"]) if data["by"] else None, data["at"])
            )
        return sorted(grants, key=lambda grant: (grant.role, username_key(grant.holder.username)))

    async def set_role(self, id: str, role: str, held: bool, by: str) -> tuple[Player, bool]:
        """Also tells whether anything changed."""
        async with self.as_admin(by, "grant and revoke roles"):
            if role not in ROLES:
                raise ApiError("invalid", f"there is no such role; choose from {', '.join(ROLES)}")
            async with self.changing(await self.player(id)) as changes:
                if not changes.player.password_hash:
                    raise ApiError("no_account", "only a person's account can hold a role; a guest must open one first")
                if changed := held != (role in changes.player.roles):
                    changes.add(ROLE_GRANTED if held else ROLE_REVOKED, role=role, by=by or None)
                    await self.commit(changes.entries)
                return changes.player, changed

    async def create_guest(self, name: str) -> tuple[Player, str]:
        changes, token = _newcomer(tidy_name(name))
        await self.commit(changes.entries)
        return changes.player, token

    async def open_account(self, token: str, username: str, password: str) -> tuple[Player, str]:
        username = tidy_username(username)
        check_new_password(password)
        hashed = await self._passwords.hash(password)
        if not token:
            changes, token = _newcomer(username)
            return await self.claim(changes, username, hashed), token
        async with self.changing(await self.owner(token), token) as changes:
            if changes.player.username:
                raise ApiError("has_account", "you have an account already; sign out to open another")
            return await self.claim(changes, username, hashed), token

    async def sign_in(self, username: str, password: str) -> tuple[Player, str]:
        player = await self.by_username(username) or Player("")
        if await self._passwords.matches(player.password_hash, password):
            async with self.changing(player) as changes:
                # The password may have been changed while it was being checked.
                if changes.player.password_hash == player.password_hash:
                    await self.check_not_banned_or_closed(changes.player)
                    if 0 < player.password_expires_at < now():
                        detail = "this temporary password has expired; ask an admin for another"
                        raise ApiError("wrong_password", detail, "password_expired")
                    token = issue_token(changes)
                    await self.commit(changes.entries)
                    return changes.player, token
        raise ApiError("wrong_password", "the username or the password is wrong")

    async def sign_out(self, token: str) -> None:
        try:
            async with self.changing(await self.owner(token), token) as changes:
                changes.add(TOKEN_REVOKED, hash=hash_of(token))
                await self.commit(changes.entries)
        except ApiError as error:
            if error.code != "bad_token":
                raise

    async def change_password(self, token: str, old: str, new: str) -> None:
        async with self.changing(await self.owner(token), token) as changes:
            if not changes.player.username:
                raise ApiError("no_account", "a guest has no password; POST /api/v1/accounts opens an account")
            check_new_password(new)
            if not await self._passwords.matches(changes.player.password_hash, old):
                raise ApiError("wrong_old_password", "the old password is wrong")
            changes.add(PASSWORD_CHANGED, password_hash=await self._passwords.hash(new))
            changes.revoke_tokens(keep=hash_of(token))
            await self.commit(changes.entries)

    async def by_username(self, username: str) -> Player | None:
        claims = await self._store.read(_claims_to(username))
        player = await self.player(orjson.loads(claims[0].body)["player"]) if claims else None
        # A claim outlasts a renaming and a closing, so that nobody can pass for its former holder.
        return player if player and username_key(player.username) == username_key(username) else None

    async def claim(self, changes: Changes, username: str, password_hash: str) -> Player:
        changes.add(ACCOUNT_OPENED, username=username, password_hash=password_hash)
        await self.commit_with_username(changes)
        return changes.player

    async def commit_with_username(self, changes: Changes) -> None:
        claims, claim = _claims_to(changes.player.username), orjson.dumps({"player": changes.player.id})
        async with self._lock(claims):
            if (earlier := await self._store.read(claims)) and earlier[0].body != claim:
                raise ApiError("username_taken", "that username is taken; choose another, or sign in")
            await self.commit(([] if earlier else [EventRecord(claims, 1, USERNAME_CLAIMED, claim)]) + changes.entries)

    async def commit(self, entries: Sequence[EventRecord], dependants: Sequence[Player] = ()) -> None:
        async def commit_and_notify() -> None:
            await self._store.commit(entries)
            revoked = {entry.stream for entry in entries if entry.topic in _REVOKING}
            self.revocations.add(revoked | {player.id for player in dependants})

        # A caller who gives up does not stop the commit, so must not stop the news of it.
        await asyncio.shield(commit_and_notify())

    @asynccontextmanager
    async def changing(self, player: Player, token: str | None = None) -> AsyncIterator[Changes]:
        """Holds the player's lock and reads them afresh. The token that asks must still work by then."""
        async with self._lock(player.id):
            player = await self.player(player.id)
            if token is not None and hash_of(token) not in player.tokens:
                raise _bad_token()
            if player.closed:
                raise ApiError("no_such_player", "that account is closed")
            yield Changes(player, now())

    def _lock(self, stream: str) -> asyncio.Lock:
        return self._locks.setdefault(stream, asyncio.Lock())


def _newcomer(name: str) -> tuple[Changes, str]:
    changes = Changes(Player(f"p{secrets.token_hex(10)}"), now())
    changes.add(PLAYER_CREATED, name=name)
    return changes, issue_token(changes)


def issue_token(changes: Changes, **about: object) -> str:
    token = f"ft_{secrets.token_urlsafe(32)}"
    changes.add(TOKEN_ISSUED, hash=hash_of(token), **about)
    return token


def hash_of(token: str) -> str:
    """A token is 256 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(token.encode()).hexdigest()


def _claims_to(username: str) -> str:
    """A stream of its own, so that the store itself refuses a second claim."""
    return f"username {username_key(username)}"


def _bad_token() -> ApiError:
    return ApiError("bad_token", "this token is not known here; sign in, or POST /api/v1/guests for a new one")
