"""A tournament in which nothing happens costs nothing. Work is counted, never timed."""

from unittest.mock import patch

import pytest

from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.scheduler import LONGEST_RETRY, Scheduler
from tests.support.platform import until
from tests.support.tournaments import beat, new_tournament, play_round, reaches, table_of


@pytest.fixture
def passes():
    with patch.object(Scheduler, "_pass", autospec=True, side_effect=Scheduler._pass) as counted:
        yield counted


async def falls_quiet(clock, passes):
    """For ten seconds. What came before may leave a retry or two, if the machine is slow."""
    for _ in range(5):
        passes.reset_mock()
        await clock.advance(10)
        if not passes.called:
            return True
    return False


async def test_a_waiting_bracket_is_not_looked_at_until_its_rest_is_over(people, clock, passes):
    tournament, players = await new_tournament(people, 4, format="double_knockout", rest=600)
    await tournament.start()
    await play_round(tournament, players, 1)
    assert await falls_quiet(clock, passes)
    await clock.jump(500)
    assert passes.call_count == 0
    await clock.jump(100)
    await reaches(tournament, lambda state: state.round == 2)


async def test_an_arena_wakes_for_a_rested_player_and_for_its_end(people, clock, passes):
    tournament, players = await new_tournament(people, 2, format="arena", rest=100, duration=600, seating=3600)
    await tournament.start()
    await beat(*players)
    assert await falls_quiet(clock, passes)
    await clock.jump(100)
    await beat(*players)
    await players[0].tournament.withdraw(1)
    await clock.jump(200)
    await clock.advance(2)
    await clock.jump(400)
    await reaches(tournament, lambda state: state.status == "finished")


async def test_an_undelivered_order_is_repeated_ever_more_slowly_until_it_is_delivered(people, clock):
    tournament, players = await new_tournament(people, 2)
    await tournament.start()
    match = await table_of(players[0])
    with patch.object(EngineClient, "close", side_effect=ApiError("unavailable", "it is away")) as close:
        await tournament.unpublish("Wrong field")
        await until(lambda: close.call_count)
        await clock.advance(15)
        close.reset_mock()
        await clock.advance(4 * LONGEST_RETRY)
        assert 2 <= close.call_count <= 4
    await clock.advance(2 * LONGEST_RETRY)

    async def closed():
        return (await players[0].match(match)).status == "abandoned"

    await until(closed)
