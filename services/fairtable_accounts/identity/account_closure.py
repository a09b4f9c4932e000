"""Closing an account: the player and their bots, in one commit."""

from contextlib import AsyncExitStack

from fairtable_accounts.identity.bot_accounts import Kennel
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import ACCOUNT_CLOSED, ROLE_REVOKED
from fairtable_accounts.identity.players import Register
from fairtable_runtime.rpc.errors import Refused


async def close_account(register: Register, kennel: Kennel, passwords: Passwords, token: str, password: str) -> None:
    async with AsyncExitStack() as held:
        own = await held.enter_async_context(register.changing(await register.owner(token), token))
        player = own.player
        if player.owner:
            raise Refused("forbidden", "a bot is closed with its owner's account")
        await register.check_welcome(player)
        if player.password_hash and not await passwords.matches(player.password_hash, password):
            raise Refused("wrong_old_password", "the password is wrong")
        bots = [await held.enter_async_context(register.changing(bot)) for bot in await kennel.bots_of(player.id)]
        for changes in (own, *bots):
            changes.revoke_tokens()
            for role in sorted(changes.player.roles):
                changes.add(ROLE_REVOKED, role=role, by=player.id)
            changes.add(ACCOUNT_CLOSED, by=player.id)
        await register.commit([entry for changes in (own, *bots) for entry in changes.entries])
