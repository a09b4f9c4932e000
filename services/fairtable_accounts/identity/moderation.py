"""Bans, renamings and password resets. Each event says who did it: an admin's id, or null for the host."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import ban_reason
from fairtable_accounts.identity.passwords import Passwords, readable_secret
from fairtable_accounts.identity.player import BANNED, PASSWORD_RESET, UNBANNED, PlayerChanges
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.roles import as_admin
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_accounts.site.invitations import Invitations
from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError

LONGEST_REASON = 1000
TEMPORARY_PASSWORD_MS = 24 * 3600 * 1000


@dataclass
class ModerationRpc:
    players: PlayerRepository
    passwords: Passwords
    invitations: Invitations

    async def SetBan(self, request: pb.SetBanRequest, context: Any) -> pb.SetBanResponse:
        async with self._moderating(request.player, request.by, "ban a player") as changes:
            if request.player == request.by:
                raise ApiError("forbidden", "you cannot ban yourself", "yourself")
            if len(why := tidy_text(request.why) if request.banned else "") > LONGEST_REASON:
                raise ApiError("invalid", f"a reason has at most {LONGEST_REASON} characters")
            if not request.banned and not changes.player.ban and await ban_reason(self.players, changes.player):
                raise ApiError("not_now", "this bot's owner is banned; lift that ban", "owner_banned")
            if why == changes.player.ban:
                return pb.SetBanResponse(changed=False)
            bots = await self.players.bots_of(request.player)
            if request.banned:
                changes.bar(BANNED, bots, why=why, by=request.by or None)
            else:
                changes.add(UNBANNED, by=request.by or None)
                if "admin" in changes.player.roles:
                    await self.invitations.end_admin_links(changes)
            await self.players.commit(changes.entries, also_revoke=bots)
        return pb.SetBanResponse(changed=True)

    async def Rename(self, request: pb.RenameRequest, context: Any) -> pb.RenameResponse:
        async with self._moderating(request.player, request.by, "rename a player") as changes:
            before = changes.player
            if request.HasField("username") and not before.username:
                raise ApiError("no_account", "a guest has a name but no username")
            name = tidy_name(request.name) if request.HasField("name") else before.name
            username = tidy_username(request.username) if request.HasField("username") else before.username
            if (name, username) != (before.name, before.username):
                changes.rename(name, request.by or None, username, imposed=name != before.name)
                if username:
                    await self.players.commit_with_username(changes)
                else:
                    await self.players.commit(changes.entries)
        return pb.RenameResponse(player=changes.player.message(), username=username, changed=bool(changes.entries))

    async def ResetPassword(self, request: pb.ResetPasswordRequest, context: Any) -> pb.ResetPasswordResponse:
        async with self._moderating(request.player, request.by, "reset a password") as changes:
            if request.player == request.by:
                raise ApiError("forbidden", "change your own password with the old one", "yourself")
            if not changes.player.password_hash:
                raise ApiError("no_account", "a guest or a bot has no password")
            password = readable_secret()
            hashed, expires_at = await self.passwords.hash(password), now() + TEMPORARY_PASSWORD_MS
            changes.set_password(PASSWORD_RESET, hashed, expires_at=expires_at, by=request.by or None)
            changes.revoke_tokens()
            await self.players.commit(changes.entries)
        return pb.ResetPasswordResponse(password=password, expires_at=expires_at)

    @asynccontextmanager
    async def _moderating(self, id: str, by: str, action: str) -> AsyncIterator[PlayerChanges]:
        async with as_admin(self.players, by, action):
            if id in HOUSE_BOTS:
                raise ApiError("forbidden", "the house's bots have no account")
            async with self.players.changing(await self.players.by_id(id)) as changes:
                yield changes
