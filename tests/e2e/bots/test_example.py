import asyncio

from tests.support.bots import SAMPLE, challenge, sample_bot
from tests.support.people import at_random
from tests.support.tournaments import new_tournament, reaches, take_part


async def test_the_example_in_the_docs_is_short_and_plays_a_tournament_and_both_games(people):
    assert len(SAMPLE.splitlines()) < 25
    tournament, (person,) = await new_tournament(people, 1, bots=True, check_in=True, rounds=2)
    await person.tournament.check_in(person.number)
    async with sample_bot(people, tournament) as bot:
        await tournament.start()
        await take_part(person)
        matches = [await challenge(person, bot), await challenge(person, bot, "bugrace", {"max_rounds": 1})]
        endings = await asyncio.gather(*(person.play(match, at_random(2)) for match in matches))
    assert [(last.reason, last.bots) for last in endings] == [("rules", [False, True])] * 2
    await reaches(tournament, lambda state: state.over)
    rows = (await tournament.standings())["standings"]
    assert [[cell["kind"] for cell in row["cells"]] for row in rows] == [["played"] * 2] * 2
