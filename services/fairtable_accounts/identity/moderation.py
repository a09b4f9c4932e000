"""What an admin, or the host, may do to a player. Each event says who did it: an admin's id, or null for the host."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fairtable_accounts.identity.bot_accounts import BotAccounts
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import BANNED, PASSWORD_RESET, RENAMED, UNBANNED, Changes, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError

LONGEST_REASON = 1000
TEMPORARY_PASSWORD_MS = 24 * 3600 * 1000
# It is read out at a desk, so it has none that look alike.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Moderation:
    def __init__(self, players: PlayerRepository, bots: BotAccounts, passwords: Passwords) -> None:
        self._players, self._bots, self._passwords = players, bots, passwords

    async def set_ban(self, id: str, banned: bool, why: str, by: str) -> bool:
        """Tokens are refused, not revoked, so that a guest can come back too. Tells whether anything changed."""
        async with self._changing(id, by, "ban a player") as changes:
            if id == by:
                raise ApiError("forbidden", "you cannot ban yourself", "yourself")
            if len(why := tidy_text(why) if banned else "") > LONGEST_REASON:
                raise ApiError("invalid", f"a reason has at most {LONGEST_REASON} characters")
            if not banned and not changes.player.ban and await self._players.ban_on(changes.player):
                raise ApiError("not_now", "this bot's owner is banned; lift that ban", "owner_banned")
            if why == changes.player.ban:
                return False
            if banned:
                changes.add(BANNED, why=why, by=by or None)
            else:
                changes.add(UNBANNED, by=by or None)
            await self._players.commit(changes.entries, dependants=await self._bots.bots_of(id))
            return True

    async def rename(self, id: str, name: str | None, username: str | None, by: str) -> Player:
        async with self._changing(id, by, "rename a player") as changes:
            before = changes.player
            if username is not None and not before.username:
                raise ApiError("no_account", "a guest has a name but no username")
            name = before.name if name is None else tidy_name(name)
            username = before.username if username is None else tidy_username(username)
            if (name, username) != (before.name, before.username):
                changes.add(RENAMED, name=name, username=username, by=by or None)
                if username:
                    await self._players.commit_with_username(changes)
                else:
                    await self._players.commit(changes.entries)
            return changes.player

    async def reset_password(self, id: str, by: str) -> tuple[str, int]:
        """The temporary password, and when it expires."""
        async with self._changing(id, by, "reset a password") as changes:
            if id == by:
                raise ApiError("forbidden", "change your own password with the old one", "yourself")
            if not changes.player.password_hash:
                raise ApiError("no_account", "a guest or a bot has no password")
            password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
            hashed, expires_at = await self._passwords.hash(password), now() + TEMPORARY_PASSWORD_MS
            changes.add(PASSWORD_RESET, password_hash=hashed, expires_at=expires_at, by=by or None)
            changes.revoke_tokens()
            await self._players.commit(changes.entries)
            return password, expires_at

    @asynccontextmanager
    async def _changing(self, id: str, by: str, action: str) -> AsyncIterator[Changes]:
        async with self._players.as_admin(by, action):
            if id in HOUSE_BOTS:
                raise ApiError("forbidden", "the house's bots have no account")
            async with self._players.changing(await self._players.player(id)) as changes:
                yield changes
