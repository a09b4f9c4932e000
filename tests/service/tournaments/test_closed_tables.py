"""A table that its tournament takes back tells its players why, and counts as no game."""

import asyncio

import pytest

from fairtable_cli.commands.play import why_closed
from fairtable_cli.output import record_report
from fairtable_record import verify
from tests.support.people import at_random
from tests.support.platform import until
from tests.support.tournaments import beat, new_tournament, table_of, verified


async def closed(player, match):
    async def frame_if_closed():
        return frame if (frame := await player.match(match)).closed and frame.complete else None

    return await until(frame_if_closed)


@pytest.mark.parametrize("game", ["boop", "bugrace"])
@pytest.mark.parametrize("sitting", [0, 1, 2])
async def test_everyone_at_the_table_is_told_why_and_no_game_is_counted(people, game, sitting):
    tournament, players = await new_tournament(people, 2, game, rounds=1, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    match = await table_of(players[0])
    for player in players[:sitting]:
        await player.sit(match)
    assert "closed" not in await players[0]._connection.json("GET", f"matches/{match}")
    await tournament.unpublish("Wrong pairs")
    await closed(players[0], match)
    for player in players:
        # The released client sits only if `you` is null, so this is also what keeps its loop going.
        assert (await player.match(match)).you == await player.sit(match)
        last = await player.play(match, at_random(1))
        assert last.closed == {"reason": "unpublished", "why": "Wrong pairs"}
        assert await why_closed(player, last) == "The director took back this round: Wrong pairs"
    assert not any(frame.ruling for frame in (await players[0].replay(match)).frames)
    told = record_report.result_of(verify(await players[0].record(match)).history[-1])
    assert told == "none, on the host's word. The director took back this round: Wrong pairs"

    await tournament.pair(), await tournament.publish()
    played = await beat(*players)
    await verified(tournament)
    assert [past.id async for past in players[0].past_matches(players[0].id)] == [played]
    assert [row.id async for row in players[0].archive.search(tournament=tournament.id)] == [played]


async def test_a_waiting_player_learns_that_the_opponent_has_left(people):
    tournament, (stays, leaves) = await new_tournament(people, 2, rounds=1, seating=3600)
    await tournament.start()
    await stays.sit(match := await table_of(stays))
    playing = asyncio.create_task(stays.play(match, at_random(1)))
    await leaves.tournament.withdraw(2)
    last = await playing
    assert await why_closed(stays, last) == "Your opponent has left the tournament; you win by forfeit."
    assert await why_closed(leaves, last) == "You are out of the tournament, so this game is forfeited."


async def test_a_table_may_close_between_looking_at_it_and_sitting_down(people):
    tournament, (player, _) = await new_tournament(people, 2, rounds=1, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    match, look = await table_of(player), player.match

    async def look_then_close(match):
        player.match, frame = look, await look(match)
        await tournament.unpublish()
        await closed(player, match)
        return frame

    player.match = look_then_close
    assert await player.sit(match) == (await look(match)).reserved.index(player.id)
