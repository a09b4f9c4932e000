"""Bot accounts for tests."""

import asyncio
import secrets
from contextlib import asynccontextmanager, suppress

from fairtable_client import Problem
from tests.support.people import at_random
from tests.support.tournaments import account

SHORT = {"max_moves": 6}


async def new_bot(people, *scopes):
    owner = await account(people, "Owner")
    id = await owner.bots.create(f"bot-{secrets.token_hex(4)}")
    issued = await owner.bots.issue_token(id, "laptop", *([scopes] if scopes else []))
    bot = people.onlooker(issued["token"])
    bot.id, bot.owner, bot.token_id = id, owner, issued["id"]
    return bot


@asynccontextmanager
async def serving(bot, **how):
    task = asyncio.create_task(bot.serve(at_random(1), **how))
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError, Problem):
            await task


async def challenge(person, bot, game="boop", options=SHORT):
    match = await person.create_match(game, options=options, reserved=[person.id, bot.id])
    await person.sit(match)
    return match


async def against(people, game, levels, **settings):
    player = await people.guest("Person")
    match = await player.create_match(game, len(levels) + 1, **settings)
    for seat, level in enumerate(levels, 1):
        await player.seat_bot(match, level, seat)
        await player.seat_bot(match, level, seat)
    await player.sit(match)
    return match, player
