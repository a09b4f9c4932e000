"""A large event, with `kill -9` of its service in every round."""

import asyncio
import random

import pytest

from tests.support.people import People
from tests.support.tournaments import new_tournament, reaches, scores, take_part

ROUNDS = 5


@pytest.mark.parametrize(("game", "tables", "points"), [("boop", 16, 1), ("bugrace", 8, 11)])
async def test_a_swiss_of_32_finishes_although_the_service_is_killed_in_every_round(own_platform, game, tables, points):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        tournament, players = await new_tournament(people, 32, game, rounds=ROUNDS)
        dice, killed, played = random.Random(game), [asyncio.Event() for _ in range(ROUNDS)], set()

        async def choose(frame):
            played.add((frame.round, frame.id))
            # Odd rounds end while the service is down. Even ones lose it as it pairs and opens their tables.
            await killed[frame.round - 1].wait()
            return dice.choice(frame.legal)

        async def strike():
            for number in range(1, ROUNDS + 1):
                await reaches(tournament, lambda state, number=number: state.round == number)
                if number % 2:
                    await asyncio.gather(
                        *(reaches(player.tournament, lambda seen: seen.my_match) for player in players)
                    )
                await platform.kill("tournaments")
                killed[number - 1].set()

        await tournament.start()
        await asyncio.gather(strike(), *(take_part(player, choose) for player in players))

        assert ((last := await tournament.get()).status, last.round) == ("finished", ROUNDS)
        rounds = [await tournament.round(number) for number in range(1, ROUNDS + 1)]
        assert played == {(board["round"], board["match"]) for round in rounds for board in round["boards"]}
        assert [len(round["boards"]) for round in rounds] == [tables] * ROUNDS
        assert sum((await scores(tournament)).values()) == pytest.approx(ROUNDS * tables * points, abs=0.01)
        assert await people.onlooker().tables() == []
        assert platform.log.read_text().count("tournaments was ended by signal 9") == ROUNDS
