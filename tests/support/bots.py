"""Bot accounts for tests."""

import asyncio
import os
import re
import secrets
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fairtable_client import Problem
from tests.support.people import at_random
from tests.support.tournaments import account

SHORT = {"max_moves": 6}
_GUIDE = Path(__file__).parents[2] / "docs/developers/bots.md"
SAMPLE = re.search(r"```python\n(.*?)```", _GUIDE.read_text(), re.DOTALL)[1]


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


@asynccontextmanager
async def sample_bot(people, tournament, python=sys.executable):
    """The program in the docs, with a token of the default scopes. It has entered the tournament."""
    bot = await new_bot(people)
    issued = await people.http("POST", f"me/bots/{bot.id}/tokens", bot.owner, {"label": "Default"})
    environment = os.environ | {"FAIRTABLE_SERVER": people.url, "FAIRTABLE_TOKEN": issued.body["token"]}
    process = await asyncio.create_subprocess_exec(
        python, "-c", SAMPLE, tournament.id, env=environment, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert (await process.stdout.readline()).startswith(b"Entered")
        yield bot
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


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
