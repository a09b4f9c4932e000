import asyncio
import os
import re
import sys
from pathlib import Path

from tests.support.bots import challenge, new_bot
from tests.support.people import at_random

EXAMPLE = re.search(
    r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/developers/bots.md").read_text(), re.DOTALL
)[1]


async def test_the_example_in_the_docs_is_short_and_plays_both_games(people):
    assert len(EXAMPLE.splitlines()) < 20
    bot, person = await new_bot(people), await people.guest()
    environment = os.environ | {"FAIRTABLE_SERVER": people.url, "FAIRTABLE_TOKEN": bot.token}
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", EXAMPLE, env=environment)
    try:
        matches = [await challenge(person, bot), await challenge(person, bot, "bugrace", {"max_rounds": 1})]
        endings = await asyncio.gather(*(person.play(match, at_random(2)) for match in matches))
        assert [(last.reason, last.bots) for last in endings] == [("rules", [False, True])] * 2
    finally:
        process.terminate()
        await process.wait()
