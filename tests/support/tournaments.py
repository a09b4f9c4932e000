"""Tournaments for tests: a director, a field, and players who turn up."""

import asyncio
import io
from contextlib import aclosing

from fairtable_client import Problem
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.people import at_random
from tests.support.platform import until
from tests.support.roles import PASSWORD

SHORT = {"boop": {"max_moves": 4}, "bugrace": {"max_rounds": 1}}


async def account(people, name="Director"):
    client = await people.guest(name)
    await client.create_account(client.id, PASSWORD)
    return client


async def new_tournament(people, count, game="boop", director=None, **settings):
    """The tournament as its director's client, and players whose entrant numbers, and seeds, are 1, 2, 3 and so on."""
    director = director or await account(people)
    tournament = await director.tournaments.create("Club night", game, **{"rest": 0, "options": SHORT[game]} | settings)
    players = [await people.guest(f"Player {number + 1}") for number in range(count)]
    for player in players:
        player.tournament = player.tournaments[tournament.id]
        player.number = (await player.tournament.enter()).my_number
    tournament.director = director
    return tournament, players


async def large_field(people, count, **settings):
    """A started tournament on real boards, seeded by number. Only its last entrant has a client."""
    tournament, _ = await new_tournament(people, 0, in_person=True, **settings)
    await tournament.import_roster("\n".join(["Name", *(f"Entrant {n:03}" for n in range(1, count))]).encode())
    last = await people.guest("Zoë Last")
    last.tournament = last.tournaments[tournament.id]
    await last.tournament.enter()
    await tournament.start()
    return tournament, last


async def reaches(tournament, condition):
    async with asyncio.timeout(90):
        state = await tournament.get()
        while not condition(state):
            state = await tournament.get(state.tag, 20)
        return state


async def table_of(player):
    return (await reaches(player.tournament, lambda state: state.my_match)).my_match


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
    await reaches(winner.tournament, lambda state: state.my_match != match)
    return match


async def play_round(tournament, players, number, winner=min):
    """Each table is won by the entrant number that `winner` picks."""
    await reaches(tournament, lambda state: state.round >= number)
    by_number = {player.number: player for player in players}
    for board in (await tournament.round(number))["boards"]:
        if board["status"] == "playing":
            seats = [seat["number"] for seat in board["seats"]]
            seats.remove(best := winner(seats))
            await beat(by_number[best], *(by_number[other] for other in sorted(seats, reverse=True)))


async def enter_in_order(tournament, round):
    """The results of a round on real boards. The lower entrant number takes the better place."""
    await reaches(tournament, lambda state: state.round >= round)
    for board in (await tournament.round(round))["boards"]:
        if board["status"] == "playing":
            seats = [seat["number"] for seat in board["seats"]]
            await tournament.set_result(round, board["board"], [sorted(seats).index(n) + 1 for n in seats], "Slip")


async def take_part(player, choose=None):
    """Plays every match to which the player is called."""
    async with aclosing(player.tournament.my_matches()) as matches:
        async for match in matches:
            await player.sit(match)
            await player.play(match, choose or at_random(player.number))


async def scores(tournament):
    return {row["number"]: row["points"] for row in (await tournament.standings())["standings"]}


async def refusal(call):
    try:
        await call
    except Problem as problem:
        return problem.reason or problem.code
    raise AssertionError("it was not refused")


async def verified(tournament):
    """Ends the tournament, and gives the verifier's report on its bundle, which must be valid."""
    await tournament.finish()
    await reaches(tournament, lambda state: state.over)
    # Tables that were taken back close a moment later.
    bundle = await until(lambda: bundle_if_ready(tournament))
    report = verify_bundle(io.BytesIO(bundle), await tournament.director.host_key())
    assert report.flaw is None, report.flaw
    assert not (report.seeds.nonces and report.seeds.hosts_word), report.seeds
    return report


async def bundle_if_ready(tournament):
    try:
        return await tournament.bundle()
    except Problem as problem:
        if problem.reason != "not_finished":
            raise


async def seats_in(tournament, round):
    return [[seat["number"] for seat in board["seats"]] for board in (await tournament.round(round))["boards"]]
