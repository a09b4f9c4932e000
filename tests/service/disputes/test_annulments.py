"""What a ruling or a director takes out of a tournament, or puts back, is the same in the game's own record."""

import pytest

from fairtable_record import verify
from tests.support.cases import appealed, ruled, won_by
from tests.support.platform import until
from tests.support.rated import rated_win
from tests.support.roles import member
from tests.support.tournaments import (
    account,
    beat,
    new_tournament,
    reaches,
    refusal,
    scores,
    sit_together,
    table_of,
    verified,
)


async def rated_tournament(platform, people, count, **settings):
    """With an arbiter, whose rulings its director hears on appeal."""
    director = await member(platform, people, "Director", "organiser")
    tournament, players = await new_tournament(people, count, director=director, **settings)
    arbiter = await account(people, "Arbiter")
    await tournament.appoint(arbiter.id, "arbiter")
    await tournament.start()
    return tournament, players, arbiter


async def is_annulled(viewer, match):
    frame = await viewer.match(match)
    return (frame.places, frame.reason) == (None, "ruling")


async def counts(player, matches):
    """Waits until just these matches have a result in the player's rating, past matches and archive."""

    async def agreed():
        rating = (await player.ratings.of(player.id)).get("boop")
        rated = {point.match for point in rating.history} if rating else set()
        past = {match.id async for match in player.past_matches(player.id) if match.places}
        archived = {match.id async for match in player.archive.search(player=player.id) if match.places}
        return rated == past == archived == set(matches)

    await until(agreed, 20)


async def test_a_finished_final_is_annulled_in_its_own_record_when_its_semi_final_is_reversed_again(platform, people):
    tournament, (first, second, third, fourth), arbiter = await rated_tournament(platform, people, 4, format="knockout")
    semifinal, other = await beat(first, fourth), await beat(second, third)
    await sit_together([first, second])
    frame = await first.match(semifinal)
    case = await ruled(arbiter, fourth, semifinal, "result", places=won_by(frame, fourth), branch="replay")
    await table_of(fourth)
    final = await beat(fourth, second)
    await counts(fourth, [semifinal, final])

    await appealed(tournament.director, first, case, "result", places=won_by(frame, first), branch="replay")
    await until(lambda: is_annulled(fourth, final))
    assert (await fourth.match(final)).ruling["by"] == "Director"
    await counts(second, [other])
    await beat(first, second)
    await verified(tournament)


@pytest.mark.parametrize(
    ("format", "finished"),
    [
        ("swiss", False),
        ("knockout", True),
        pytest.param("swiss", True, marks=pytest.mark.system),
        pytest.param("knockout", False, marks=pytest.mark.system),
    ],
)
async def test_an_appeal_against_a_replay_makes_the_first_game_count_again(platform, people, format, finished):
    tournament, (winner, loser), arbiter = await rated_tournament(platform, people, 2, format=format, rounds=1)
    match = await beat(winner, loser)
    places = (await winner.match(match)).places
    case = await ruled(arbiter, loser, match, "replay")
    replay = await (beat(loser, winner) if finished else table_of(loser))
    await until(lambda: loser.tournament.labels(replay))

    await winner.cases.appeal(case["id"], "I won it fairly.")
    assert (await tournament.director.cases.consequences(case["id"], "result", places))["replay"] == replay
    await tournament.director.cases.rule(case["id"], "result", "They did.", places=places)
    await until(lambda: is_annulled(loser, replay))
    assert (await reaches(loser.tournament, lambda state: state.over)).my_match is None
    assert await scores(tournament) == {1: 1, 2: 0}
    await counts(winner, [match])
    assert (await tournament.labels(replay))[replay]["series"] is None
    assert await refusal(ruled(arbiter, loser, replay, "annul")) in ("superseded", "not_seated")
    await verified(tournament)


async def test_an_appeal_against_a_casual_replay_annuls_its_table_for_good(platform, people):
    arbiter, admin = [await member(platform, people, role, role) for role in ("arbiter", "admin")]
    for finished in (False, True):
        winner, loser = await people.guests(2)
        match = await rated_win(platform, winner, loser)
        case = await ruled(arbiter, loser, match, "replay")
        await loser.sit(replay := (await loser.match(match)).next)
        if finished:
            await winner.sit(replay)
            await winner.resign(replay)

        await appealed(admin, winner, case, "result", places=[1, 2])
        assert await is_annulled(loser, replay) and (await loser.match(match)).next is None
        assert verify(await loser.record(replay)).fault is None
        await counts(winner, [match])
        await until(lambda loser=loser: _has_no_table(loser))
    assert await refusal(ruled(arbiter, loser, replay, "result", places=[2, 1])) == "superseded"


async def _has_no_table(player):
    return not await player.my_tables()


async def test_a_result_that_the_bracket_does_not_follow_is_noted_until_they_agree_again(platform, people):
    tournament, (first, second, third, fourth), arbiter = await rated_tournament(platform, people, 4, format="knockout")
    semifinal = await beat(first, fourth)
    await beat(second, third)
    await table_of(first)
    frame, public = await first.match(semifinal), people.onlooker().tournaments[tournament.id]

    async def notes():
        labels = await people.http("GET", f"tournaments/{tournament.id}/labels?match={semifinal}")
        in_pairings = [board["overruled"] for board in (await public.round(1))["boards"] if board["overruled"]]
        return [
            in_pairings,
            [note for tie in await public.bracket() for note in tie["overruled"]],
            labels.body["overruled"],
        ]

    case = await ruled(arbiter, fourth, semifinal, "result", places=won_by(frame, fourth), branch="stand")
    seats = [{"number": 1, "name": "Player 1"}, {"number": 4, "name": "Player 4"}]
    await until(lambda: _equals(notes, [[{"match": semifinal, "seats": seats, "places": [2, 1]}]] * 3), 20)
    await appealed(tournament.director, first, case, "result", places=won_by(frame, first))
    await until(lambda: _equals(notes, [[], [], []]), 20)


async def _equals(read, expected):
    return await read() == expected


async def test_a_forfeit_that_a_director_takes_back_is_annulled_in_its_own_record(people, clock):
    clock.freeze()
    tournament, (came, _) = await new_tournament(people, 2, rounds=1, seating=2)
    await tournament.start()
    await came.sit(match := await table_of(came))
    await clock.advance(2)
    await reaches(tournament, lambda state: state.over)
    assert [row.places async for row in came.archive.search(player=came.id)] == [[1, 2]]

    await tournament.set_result(1, 1, [2, 1], "They played it on a real board.")
    await until(lambda: is_annulled(came, match))
    assert (await came.match(match)).closed["reason"] == "result_entered"
    await counts(came, [])
    await verified(tournament)


async def test_a_ruling_on_a_finished_delayed_match_changes_nothing_for_the_public_until_the_delay_is_over(
    platform, people, clock
):
    arbiter, (winner, loser) = await member(platform, people, "Arbiter", "arbiter"), await people.guests(2)
    match, public = await rated_win(platform, winner, loser, spectator_delay_ms=60_000), people.onlooker()
    await clock.jump(61)
    record = await public.record(match)
    await ruled(arbiter, loser, match, "result", places=[2, 1])
    later, _ = await people.table()
    await until(public.tables)
    assert [table.id for table in await public.tables()] == [later]
    assert await public.record(match) == record
    await clock.jump(61)
    assert await public.record(match) == await loser.record(match) != record
