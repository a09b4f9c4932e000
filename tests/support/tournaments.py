"""Tournaments for tests: a director, a field, and players who turn up."""

import asyncio
from contextlib import aclosing

from fairtable_client import Problem
from tests.support.people import at_random
from tests.support.roles import PASSWORD

SHORT = {"boop": {"max_moves": 4}, "bugrace": {"max_rounds": 1}}


async def account(people, name="Director"):
    client = await people.guest(name)
    await client.create_account(client.id, PASSWORD)
    return client


async def event(people, count, game="boop", director=None, **terms):
    """The director's desk, and players whose entrant numbers, and seeds, are 1, 2, 3 and so on."""
    director = director or await account(people)
    desk = await director.tournaments.create("Club night", game, **{"rest": 0, "options": SHORT[game]} | terms)
    players = [await people.guest(f"Player {number + 1}") for number in range(count)]
    for player in players:
        player.desk = player.tournaments[desk.id]
        player.number = (await player.desk.enter()).my_number
    desk.director = director
    return desk, players


async def reaches(desk, condition):
    async with asyncio.timeout(90):
        tournament = await desk.get()
        while not condition(tournament):
            tournament = await desk.get(tournament.tag, 20)
        return tournament


async def table_of(player):
    return (await reaches(player.desk, lambda tournament: tournament.my_match)).my_match


async def sit_together(players):
    matches = {await table_of(player) for player in players}
    (match,) = matches
    for player in players:
        await player.sit(match)
    return match


async def beat(winner, *losers):
    """At their table. The first loser comes last."""
    match = await sit_together([winner, *losers])
    for loser in losers:
        await loser.resign(match)
    await reaches(winner.desk, lambda tournament: tournament.my_match != match)
    return match


async def play_round(desk, players, number, winner=min):
    """Each table is won by the entrant number that `winner` picks."""
    await reaches(desk, lambda tournament: tournament.round >= number)
    by_number = {player.number: player for player in players}
    for board in (await desk.round(number))["boards"]:
        if board["status"] == "playing":
            seats = [seat["number"] for seat in board["seats"]]
            seats.remove(best := winner(seats))
            await beat(by_number[best], *(by_number[other] for other in sorted(seats, reverse=True)))


async def take_part(player, choose=None):
    """Plays every match to which the player is called."""
    async with aclosing(player.desk.my_matches()) as matches:
        async for match in matches:
            await player.sit(match)
            await player.play(match, choose or at_random(player.number))


async def scores(desk):
    return {row["number"]: row["points"] for row in (await desk.standings())["standings"]}


async def refusal(call):
    try:
        await call
    except Problem as problem:
        return problem.reason or problem.code
    raise AssertionError("it was not refused")
