"""Closing an account: the player and their bots, in one commit."""

from contextlib import AsyncExitStack

from fairtable_accounts.identity.bot_accounts import BotAccounts
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import ACCOUNT_CLOSED, ROLE_REVOKED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_runtime.rpc.errors import ApiError


async def close_account(
    players: PlayerRepository, bots: BotAccounts, passwords: Passwords, token: str, password: str
) -> None:
    async with AsyncExitStack() as held:
        own = await held.enter_async_context(players.changing(await players.owner(token), token))
        player = own.player
        if player.owner:
            raise ApiError("forbidden", "a bot is closed with its owner's account")
        await players.check_not_banned_or_closed(player)
        if player.password_hash and not await passwords.matches(player.password_hash, password):
            raise ApiError("wrong_old_password", "the password is wrong")
        owned = [await held.enter_async_context(players.changing(bot)) for bot in await bots.bots_of(player.id)]
        for changes in (own, *owned):
            changes.revoke_tokens()
            for role in sorted(changes.player.roles):
                changes.add(ROLE_REVOKED, role=role, by=player.id)
            changes.add(ACCOUNT_CLOSED, by=player.id)
        await players.commit([entry for changes in (own, *owned) for entry in changes.entries])
