"""Guests, accounts and their passwords: signing up, in and out, and checking a token."""

import secrets
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import refuse_if_banned
from fairtable_accounts.identity.passwords import Passwords, check_new_password
from fairtable_accounts.identity.player import (
    ACCOUNT_OPENED,
    PASSWORD_CHANGED,
    PLAYER_CREATED,
    Player,
    PlayerChanges,
)
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.replaced_devices import device_replaced
from fairtable_accounts.identity.roles import GRANTS
from fairtable_accounts.identity.tokens import issue_device_token
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_accounts.site.invitations import Invitations
from fairtable_accounts.site.settings import SiteRepository
from fairtable_domain.devices import hash_of
from fairtable_domain.display_names import tidy_name
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.facts_pb2 import Fact, GuestSignedIn
from fairtable_runtime.asyncutil import now
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord

GUEST_SIGNED_IN = "guest_signed_in"


@dataclass
class SessionsRpc:
    players: PlayerRepository
    passwords: Passwords
    site: SiteRepository
    invitations: Invitations

    async def CreateGuest(self, request: pb.CreateGuestRequest, context: Any) -> pb.CreateGuestResponse:
        if not request.invited:
            self.site.check_guests_open()
        changes, token = _new_player(tidy_name(request.name), request.device)
        await self.players.commit(changes.entries)
        return pb.CreateGuestResponse(player=changes.player.message(), token=token, unnamed=changes.player.unnamed)

    async def CreateAccount(self, request: pb.CreateAccountRequest, context: Any) -> pb.CreateAccountResponse:
        if not request.invitation:
            self.site.check_signups_open()
        username, token = tidy_username(request.username), request.token
        check_new_password(request.password)
        hashed = await self.passwords.hash(request.password)
        async with AsyncExitStack() as locks:
            invitation = None
            if request.invitation:
                await locks.enter_async_context(self.players.lock(GRANTS))
                invitation = await self.invitations.working(request.invitation)
            if token:
                changes = await locks.enter_async_context(
                    self.players.changing(await self.players.by_token(token), token)
                )
            else:
                changes, token = _new_player(username, request.device)
            if changes.player.username:
                raise ApiError("has_account", "you have an account already; sign out to open another")
            changes.add(ACCOUNT_OPENED, username=username, password_hash=hashed)
            if changes.player.unnamed:
                changes.rename(username, by=changes.player.id)
            if invitation:
                await self.invitations.use(invitation, changes)
            await self.players.commit_with_username(changes)
        player = changes.player
        return pb.CreateAccountResponse(player=player.message(), username=username, token=token, roles=player.roles)

    async def Authenticate(self, request: pb.AuthenticateRequest, context: Any) -> pb.AuthenticateResponse:
        player = await self.players.by_token(request.token)
        await refuse_if_banned(self.players, player)
        scoped = (token.message() for token in player.bot_tokens if token.hash == hash_of(request.token))
        return pb.AuthenticateResponse(
            player=player.message(),
            username=player.username,
            roles=sorted(player.roles),
            bot_token=next(scoped, None),
            unnamed=player.unnamed and not player.username,
            temporary_password=bool(player.password_expires_at),
        )

    async def AwaitRecalls(self, request: pb.AwaitRecallsRequest, context: Any) -> pb.AwaitRecallsResponse:
        revoked = await self.players.revocations.since(request.after, seconds_to_hold(context))
        return pb.AwaitRecallsResponse(players=revoked, everyone=revoked is None, next=self.players.revocations.cursor)

    async def SignIn(self, request: pb.SignInRequest, context: Any) -> pb.SignInResponse:
        wrong = ApiError("wrong_password", "the username or the password is wrong")
        checked = await self.players.by_username(request.username) or Player("")
        if not await self.passwords.matches(checked.password_hash, request.password):
            raise wrong
        async with self.players.changing(checked) as changes:
            # The password may have been changed while it was being checked.
            if (player := changes.player).password_hash != checked.password_hash:
                raise wrong
            await refuse_if_banned(self.players, player)
            if 0 < player.password_expires_at < now():
                detail = "this temporary password has expired; ask an admin for another"
                raise ApiError("wrong_password", detail, "password_expired")
            return await sign_in(self.players, changes, request.former_token, request.device)

    async def SignOut(self, request: pb.SignOutRequest, context: Any) -> pb.SignOutResponse:
        try:
            async with self.players.changing(await self.players.by_token(request.token), request.token) as changes:
                changes.revoke_token(hash_of(request.token))
                await self.players.commit(changes.entries)
        except ApiError as error:
            if error.code != "bad_token":
                raise
        return pb.SignOutResponse()

    async def ChangePassword(self, request: pb.ChangePasswordRequest, context: Any) -> pb.ChangePasswordResponse:
        async with self.players.changing(await self.players.by_token(request.token), request.token) as changes:
            if not changes.player.username:
                raise ApiError("no_account", "a guest has no password; POST /api/v1/accounts opens an account")
            check_new_password(request.new_password)
            if not await self.passwords.matches(changes.player.password_hash, request.old_password):
                raise ApiError("wrong_old_password", "the old password is wrong")
            changes.set_password(PASSWORD_CHANGED, await self.passwords.hash(request.new_password))
            changes.revoke_tokens(keep=hash_of(request.token))
            await self.players.commit(changes.entries)
        return pb.ChangePasswordResponse()


async def sign_in(
    players: PlayerRepository, changes: PlayerChanges, former_token: str, device: pb.DeviceKind
) -> pb.SignInResponse:
    """Commits the changes with a new token, for a caller who has proved that the account is theirs."""
    token, player = issue_device_token(changes, device), changes.player
    former = await _holder_of(players, former_token)
    guest = former if former and not former.username and not former.ban else None
    handover = [_handover(guest, player)] if guest else []
    replacement = [device_replaced(former, former_token, player, token)] if former else []
    await players.commit([*changes.entries, *handover, *replacement])
    return pb.SignInResponse(
        from_guest=guest is not None,
        player=player.message(),
        username=player.username,
        token=token,
        roles=sorted(player.roles),
        temporary_password=bool(player.password_expires_at),
    )


async def _holder_of(players: PlayerRepository, token: str) -> Player | None:
    """A token that no longer works hands over nothing, and is no reason to refuse the sign-in."""
    try:
        return await players.by_token(token)
    except ApiError as error:
        if error.code != "bad_token":
            raise
        return None


def _handover(guest: Player, account: Player) -> EventRecord:
    signed_in = GuestSignedIn(guest=guest.id, account=account.message())
    fact = Fact(at=now(), public_at=now(), guest_signed_in=signed_in)
    return EventRecord(f"sign-in {account.id} {account.version}", 1, GUEST_SIGNED_IN, b"", fact)


def _new_player(name: str, device: pb.DeviceKind) -> tuple[PlayerChanges, str]:
    changes = PlayerChanges(Player(f"p{secrets.token_hex(10)}"), now())
    changes.add(PLAYER_CREATED, name=name)
    return changes, issue_device_token(changes, device)
