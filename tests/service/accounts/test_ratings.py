"""Ratings and the queues that use them."""

import asyncio

from fairtable_api.ratings import Leaderboard, Ratings
from fairtable_runtime.asyncutil import now
from tests.support.platform import until
from tests.support.rated import rated_win
from tests.support.roles import member


async def queue_together(players, seconds):
    (match,) = set(await asyncio.gather(*(p.find_match("boop", None, {"per_move": seconds}) for p in players)))
    return await players[0].match(match)


async def changes(reader, player):
    return [match.rating_change async for match in reader.past_matches(player.id)]


async def test_a_queue_is_rated_only_between_accounts(platform, people):
    winner, loser = [await member(platform, people, name) for name in ("Orange", "Grey")]
    for rival, rated in ((await people.guest(), False), (loser, True)):
        match = await queue_together([winner, rival], 2001)
        assert match.rated is rated
        await rival.resign(match.id)
    won, lost = [(await winner.ratings.of(player.id))["boop"] for player in (winner, loser)]
    assert (won.rating, won.games, won.provisional, lost.rating) == (1566, 1, True, 1434)
    assert [(point.match, point.rating, point.change) for point in won.history] == [(match.id, 1566, 66)]
    assert await changes(loser, winner) == [66, None]


async def test_the_leaderboard_reads_the_same_in_pages_of_any_size(platform, people):
    first, second, third = await people.guests(3)
    await rated_win(platform, first, second)
    await rated_win(platform, first, third)
    whole = [leader async for leader in first.ratings.leaders("boop")]
    assert [leader async for leader in first.ratings.leaders("boop", page=2)] == whole
    assert [leader.rank for leader in whole] == list(range(1, len(whole) + 1))
    ours = [first.id, third.id, second.id]
    assert [leader.id for leader in whole if leader.id in ours] == ours
    for model, route in ((Leaderboard, "ratings/boop"), (Ratings, f"players/{first.id}/ratings")):
        body = (await people.http("GET", route)).body
        assert model.model_validate(body).model_dump() == body


async def test_a_private_match_counts_but_its_id_is_kept_from_others(platform, people):
    winner, loser = await people.guests(2)
    match = await rated_win(platform, winner, loser, private=True)
    for reader, shown in ((winner, match), (people.onlooker(), None)):
        (point,) = (await reader.ratings.of(winner.id))["boop"].history
        assert (point.match, point.rating) == (shown, 1566)


async def test_a_bad_question_about_ratings_is_refused(people):
    for route, refusal in {
        "ratings/go": (404, "not_found"),
        "ratings/boop?after=top": (422, "invalid"),
        "ratings/boop?limit=101": (422, "invalid"),
        "players/nobody/ratings": (404, "no_such_player"),
    }.items():
        assert (await people.http("GET", route)).refusal == refusal


async def test_a_delayed_match_moves_no_rating_until_it_is_public_even_across_a_restart(platform, people, clock):
    clock.freeze()
    winner, loser, hidden, rival = await people.guests(4)
    await rated_win(platform, hidden, rival, spectator_delay_ms=3_600_000)
    match = await rated_win(platform, winner, loser, spectator_delay_ms=3000)
    public_at = (await anext(winner.past_matches(winner.id))).ended_at + 3000
    await platform.restart("accounts")
    assert await rival.ratings.of(winner.id) == {}
    await clock.jump(3)
    ratings = await until(lambda: rival.ratings.of(winner.id))
    assert now() >= public_at
    assert [point.match for point in ratings["boop"].history] == [match]
    assert [leader.id async for leader in rival.ratings.leaders("boop")] == [winner.id, loser.id]
    assert (await hidden.ratings.of(hidden.id), await changes(hidden, hidden)) == ({}, [None])
