"""Closing an account: the player and their bots, in one commit."""

from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import refuse_if_banned
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import ACCOUNT_CLOSED, ROLE_REVOKED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.roles import GRANTS, refuse_last_admin
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore


@dataclass
class AccountClosureRpc:
    store: EventStore
    players: PlayerRepository
    passwords: Passwords

    async def CloseAccount(self, request: pb.CloseAccountRequest, context: Any) -> pb.CloseAccountResponse:
        players, token = self.players, request.token
        async with AsyncExitStack() as locks:
            if "admin" in (caller := await players.by_token(token)).roles:
                await locks.enter_async_context(players.lock(GRANTS))
            own = await locks.enter_async_context(players.changing(caller, token))
            player = own.player
            if player.owner:
                raise ApiError("forbidden", "a bot is closed with its owner's account")
            await refuse_if_banned(players, player)
            if player.password_hash and not await self.passwords.matches(player.password_hash, request.password):
                raise ApiError("wrong_old_password", "the password is wrong")
            await refuse_last_admin(self.store, players, player)
            bots = [await locks.enter_async_context(players.changing(bot)) for bot in await players.bots_of(player.id)]
            for changes in (own, *bots):
                changes.revoke_tokens()
                for role in sorted(changes.player.roles):
                    changes.add(ROLE_REVOKED, role=role, by=player.id)
                changes.bar(ACCOUNT_CLOSED, by=player.id)
            await players.commit([entry for changes in (own, *bots) for entry in changes.entries])
        return pb.CloseAccountResponse()
