"""Standings, brackets and ratings follow a ruling."""

from tests.support.cases import ruled, wait_for_rulings, won_by
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import (
    account,
    beat,
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    sit_together,
    table_of,
)


async def test_a_result_is_corrected_after_the_next_round_has_started_and_the_pairings_stand(people):
    tournament, players = await new_tournament(people, 4, rounds=2)
    await tournament.start()
    match = await beat(players[0], players[2])
    await beat(players[1], players[3])
    await reaches(tournament, lambda state: state.round == 2)
    paired = [board["match"] for board in (await tournament.round(2))["boards"]]
    cases, places = tournament.director.cases, won_by(await players[0].match(match), players[2])
    case = (await players[2].cases.open(match, "result", "I was told to resign."))["id"]
    assert await refusal(cases.rule(case, "result", "They were.", places=places)) == "consequences_unseen"

    foreseen = await cases.consequences(case, "result", places)
    assert foreseen["later_rounds"] == 1
    assert {shift["number"]: shift["points"] for shift in foreseen["shifts"]}.items() >= {1: [1, 0], 3: [0, 1]}.items()
    assert {type(points) for shift in foreseen["shifts"] for points in shift["points"]} == {int}
    assert await scores(tournament) == {1: 1, 2: 1, 3: 0, 4: 0}
    await cases.rule(case, "result", "They were.", places=places, foreseen=foreseen["token"])
    await wait_for_rulings(tournament)
    assert await scores(tournament) == {1: 0, 2: 1, 3: 1, 4: 0}
    assert [board["match"] for board in (await tournament.round(2))["boards"]] == paired


async def test_a_corrected_tournament_ends_like_one_that_was_right_from_the_start(platform, people):
    organiser, endings = await member(platform, people, "Organiser", "organiser"), []
    for wrong_at_first in (True, False):
        tournament, players = await new_tournament(people, 4, director=organiser, format="round_robin")
        await tournament.start()
        await play_round(
            tournament, players, 1, lambda seats, w=wrong_at_first: max(seats) if w and 1 in seats else min(seats)
        )
        for number in (2, 3):
            await play_round(tournament, players, number)
        if wrong_at_first:
            match = (await tournament.round(1))["boards"][0]["match"]
            await ruled(organiser, players[0], match, "result", places=won_by(await organiser.match(match), players[0]))
            await wait_for_rulings(tournament)

        async def rated(players=players):
            ratings = [(await player.ratings.of(player.id)).get("boop") for player in players]
            settled = all(rating and rating.games == 3 for rating in ratings)
            return settled and all(point.change > 0 for point in ratings[0].history) and ratings

        ratings = [(rating.rating, rating.deviation) for rating in await until(rated)]
        rows = (await tournament.standings())["standings"]
        endings.append((ratings, [(row["number"], row["rank"], row["points"], row["tiebreaks"]) for row in rows]))
    assert endings[0] == endings[1]


async def test_standings_stay_provisional_while_a_dispute_is_open_and_a_ruling_reopens_them(people):
    tournament, (first, second) = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    match = await sit_together([first, second])
    case = (await second.cases.open(match, "conduct", "They had help.", stop_clocks=False))["id"]
    await beat(first, second)
    await reaches(tournament, lambda state: state.status == "finished")
    assert await refusal(tournament.sign_off()) == "cases_open"
    assert not (await tournament.standings())["final"]
    arbiter = await account(people)
    await tournament.appoint(arbiter.id, "arbiter")
    await arbiter.cases.rule(case, "dismiss", "No sign of it.")
    assert (await tournament.sign_off()).status == "final"

    await second.cases.appeal(case, "Look again.")
    assert await refusal(arbiter.cases.rule(case, "annul", "Mine again.")) == "forbidden"
    assert (await tournament.director.cases.consequences(case, "annul"))["reopens"]
    await tournament.director.cases.rule(case, "annul", "They did.")
    await reaches(tournament, lambda state: state.status == "finished")
    assert await scores(tournament) == {1: 0, 2: 0}
    assert (await tournament.sign_off()).status == "final"


async def test_a_replay_waits_until_its_players_are_free_and_the_next_round_waits_for_it(people):
    tournament, players = await new_tournament(people, 2, rounds=3)
    await tournament.start()
    first = await beat(*players)
    second = await sit_together(players)
    await ruled(tournament.director, players[1], first, "replay")
    await wait_for_rulings(tournament)
    assert (await table_of(players[0]), await scores(tournament)) == (second, {1: 0, 2: 0})
    await beat(*players)
    replay = await sit_together(players)
    assert ((await players[0].match(replay)).round, (await tournament.get()).round) == (1, 2)
    assert await refusal(ruled(tournament.director, players[0], first, "annul")) == "superseded"
    await beat(*reversed(players))
    await reaches(tournament, lambda state: state.round == 3)
    assert await scores(tournament) == {1: 1, 2: 1}


async def test_someone_wrongly_forfeited_gets_a_replay(people, clock):
    tournament, (came, late) = await new_tournament(people, 2, rounds=1, seating=30)
    await tournament.start()
    await came.sit(match := await table_of(came))
    await clock.advance(30)
    await reaches(tournament, lambda state: state.over)
    await tournament.amend(seating=120)
    await ruled(tournament.director, late, match, "replay")
    await wait_for_rulings(tournament)
    await beat(late, came)
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 0, 2: 1}


async def test_in_a_bracket_the_arbiter_chooses_between_replaying_the_branch_and_letting_it_stand(people):
    for branch, champion in [("stand", 1), ("replay", 4)]:
        tournament, (first, second, third, fourth) = await new_tournament(people, 4, format="knockout")
        await tournament.start()
        semifinal = await beat(first, fourth)
        await beat(second, third)
        final = await sit_together([first, second])
        cases, places = tournament.director.cases, won_by(await first.match(semifinal), fourth)
        case = (await fourth.cases.open(semifinal, "result", "I won that."))["id"]
        foreseen = await cases.consequences(case, "result", places)
        assert [(later["match"], later["running"]) for later in foreseen["dependents"]] == [(final, True)]
        ruling = {"places": places, "foreseen": foreseen["token"]}
        assert await refusal(cases.rule(case, "result", "They did.", **ruling)) == "branch_needed"
        await cases.rule(case, "result", "They did.", branch=branch, **ruling)
        await wait_for_rulings(tournament, 1 if branch == "stand" else 2)

        assert (await first.match(final)).status == ("playing" if branch == "stand" else "over")
        await beat(first if branch == "stand" else fourth, second)
        await reaches(tournament, lambda state: state.over)
        assert (await tournament.standings())["standings"][0]["number"] == champion
