"""Closing an account: the player and their bots, in one commit."""

from contextlib import AsyncExitStack

from fairtable_accounts.identity.bot_accounts import BotAccounts
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import ACCOUNT_CLOSED, ROLE_REVOKED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_runtime.rpc.errors import ApiError


async def close_account(
    register: PlayerRepository, kennel: BotAccounts, passwords: Passwords, token: str, password: str
) -> None:
    async with AsyncExitStack() as held:
        own = await held.enter_async_context(register.changing(await register.owner(token), token))
        player = own.player
        if player.owner:
            raise ApiError("forbidden", "a bot is closed with its owner's account")
        await register.check_not_banned_or_closed(player)
        if player.password_hash and not await passwords.matches(player.password_hash, password):
            raise ApiError("wrong_old_password", "the password is wrong")
        bots = [await held.enter_async_context(register.changing(bot)) for bot in await kennel.bots_of(player.id)]
        for changes in (own, *bots):
            changes.revoke_tokens()
            for role in sorted(changes.player.roles):
                changes.add(ROLE_REVOKED, role=role, by=player.id)
            changes.add(ACCOUNT_CLOSED, by=player.id)
        await register.commit([entry for changes in (own, *bots) for entry in changes.entries])
