"""Tournaments with dated rounds, and players who agree on their times."""

from fairtable_runtime.asyncutil import now
from tests.support.tournaments import new_tournament, reaches

MINUTE, HOUR, DAY, WEEK = 60_000, 3_600_000, 86_400_000, 604_800_000


async def new_league(people, count, weeks=1, **settings):
    """It has begun. Each round starts a week after the last, and has six days."""
    tournament, players = await new_tournament(people, count, rounds=weeks, **settings)
    first = tournament.first = now()
    await tournament.set_dates({n + 1: (first + n * WEEK, first + n * WEEK + 6 * DAY) for n in range(weeks)})
    await tournament.start()
    return tournament, players


async def jump_to(clock, time):
    await clock.jump((time - now()) / 1000)


async def arrangement_of(player, status=None):
    def holds(state):
        return state.my_arrangement and status in (None, state.my_arrangement["status"])

    return (await reaches(player.tournament, holds)).my_arrangement


async def board_of(player):
    arrangement = await arrangement_of(player)
    return arrangement["round"], arrangement["board"]


async def propose(player, time):
    """Gives the proposal's id."""
    return (await player.tournament.propose_time(*await board_of(player), time)).my_arrangement["proposal"]["id"]


async def agree(proposer, other, time):
    proposal = await propose(proposer, time)
    await other.tournament.accept_time(*await board_of(other), proposal)
    return proposal


async def pairs_in(tournament, players, round):
    await reaches(tournament, lambda state: state.round >= round)
    boards = (await tournament.round(round))["boards"]
    return [[players[seat["number"] - 1] for seat in board["seats"]] for board in boards]


async def places_in(tournament, round):
    return [[seat["place"] for seat in board["seats"]] for board in (await tournament.round(round))["boards"]]
