"""Queues while a service hangs or dies."""

import asyncio
import signal

from tests.support.people import People
from tests.support.rated import rated_win
from tests.support.roles import member


async def queue_together(players, seconds):
    (match,) = set(await asyncio.gather(*(p.find_match("boop", None, {"per_move": seconds}) for p in players)))
    return await players[0].match(match)


async def test_a_queue_pairs_by_rating_and_goes_on_without_the_accounts_service(own_platform):
    platform = own_platform("--no-limits", FAIRTABLE_WIDEN_SECONDS="3600")
    async with People(platform.url) as people:
        strong, weak, newcomer = [await member(platform, people) for _ in range(3)]
        for _ in range(3):
            await rated_win(platform, strong, weak)
        await strong.join_queue("boop", None, {"per_move": 60})
        assert (await weak.join_queue("boop", None, {"per_move": 60})).waiting == 2
        await queue_together([strong, newcomer], 60)
        assert (await weak.ticket()).status == "waiting"

        platform.signal("accounts", signal.SIGSTOP)
        try:
            assert (await queue_together([strong, weak], 61)).rated
        finally:
            platform.signal("accounts", signal.SIGCONT)


async def find_together(players, *queue):
    (match,) = set(await asyncio.gather(*(player.find_match(*queue) for player in players)))
    return match


async def test_matchmaking_dying_between_grouping_and_the_table_opening_makes_one_table(own_platform):
    platform = own_platform()
    async with People(platform.url) as people:
        players, bystander = await people.guests(2), await people.guest()
        await bystander.join_queue("bugrace")
        # A stopped engine holds the moment open: the players are grouped, and there is no table.
        platform.signal("engine-boop-0", signal.SIGSTOP)
        await players[0].join_queue("boop")
        grouped = await players[1].join_queue("boop")
        assert (grouped.status, grouped.waiting, grouped.match) == ("waiting", 0, None)
        await platform.kill("matchmaking")
        await platform.kill("engine-boop-0")

        match = await find_together(players, "boop")
        await platform.kill("matchmaking")
        assert [table.id for table in await players[0].my_tables()] == [match]
        assert [table.id for table in await bystander.tables()] == [match]
        assert (await bystander.ticket()).status == "waiting"
