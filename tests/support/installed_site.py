"""The visit that `.ci/installs` pays to a site from the wheel. Its argument is the folder of the installs."""

import asyncio
import os
import sys
from pathlib import Path

from tests.support.bots import challenge, sample_bot
from tests.support.example_in_browser import play_four_in_a_row
from tests.support.people import People, at_random
from tests.support.platform import Platform
from tests.support.tournaments import account, reaches, take_part

MOST_SECONDS = 240


async def visit(url):
    async with asyncio.timeout(MOST_SECONDS), People(url) as people:
        await play_four_in_a_row(url)
        print("installs: the example was played in a browser")
        await hold_a_tournament(people)
        print("installs: the sample bot played in a tournament of it")


async def hold_a_tournament(people):
    """The sample bot has only the small package, and so not the rules of the game that it plays."""
    director, players = await account(people), await people.guests(3)
    tournament = await director.tournaments.create("Cup", "four-in-a-row", rounds=2, rest=0, bots=True)
    for player in players:
        player.tournament = player.tournaments[tournament.id]
        player.number = (await player.tournament.enter()).my_number
    async with sample_bot(people, tournament, "client/bin/python") as bot:
        await tournament.start()
        await asyncio.gather(*map(take_part, players))
        await reaches(tournament, lambda state: state.over)
        race = await challenge(director, bot, "bugrace", {"max_rounds": 1})
        await director.play(race, at_random(1))
    rows = (await tournament.standings())["standings"]
    assert [[cell["kind"] for cell in row["cells"]] for row in rows] == [["played"] * 2] * 4, rows
    await tournament.sign_off()
    Path("bundle.jsonl").write_bytes(await tournament.bundle())
    Path("bugrace.jsonl").write_bytes(await director.record(race))
    Path("key.txt").write_text(await director.host_key())


def main(folder):
    os.chdir(folder)
    site = Platform(folder / "data", "--no-limits", FAIRTABLE_NICE="1")
    site.command = [str(folder / "platform/bin/fairtable")]
    try:
        asyncio.run(visit(site.start().url))
    finally:
        site.stop()
    site.assert_no_fault()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
