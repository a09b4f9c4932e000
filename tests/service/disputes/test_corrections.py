"""Standings, brackets and ratings follow a ruling."""

from tests.support.cases import minuted, ruled, won_by
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import account, beat, event, play_round, reaches, refusal, scores, sit_together, table_of


async def test_a_result_is_corrected_after_the_next_round_has_started_and_the_pairings_stand(people):
    desk, players = await event(people, 4, rounds=2)
    await desk.start()
    match = await beat(players[0], players[2])
    await beat(players[1], players[3])
    await reaches(desk, lambda tournament: tournament.round == 2)
    paired = [board["match"] for board in (await desk.round(2))["boards"]]
    cases, places = desk.director.cases, won_by(await players[0].match(match), players[2])
    case = (await players[2].cases.open(match, "result", "I was told to resign."))["id"]
    assert await refusal(cases.rule(case, "result", "They were.", places=places)) == "consequences_unseen"

    foreseen = await cases.consequences(case, "result", places)
    assert foreseen["later_rounds"] == 1
    assert {shift["number"]: shift["points"] for shift in foreseen["shifts"]}.items() >= {1: [1, 0], 3: [0, 1]}.items()
    assert {type(points) for shift in foreseen["shifts"] for points in shift["points"]} == {int}
    assert await scores(desk) == {1: 1, 2: 1, 3: 0, 4: 0}
    await cases.rule(case, "result", "They were.", places=places, foreseen=foreseen["token"])
    await minuted(desk)
    assert await scores(desk) == {1: 0, 2: 1, 3: 1, 4: 0}
    assert [board["match"] for board in (await desk.round(2))["boards"]] == paired


async def test_a_corrected_event_ends_like_one_that_was_right_from_the_start(platform, people):
    organiser, endings = await member(platform, people, "Organiser", "organiser"), []
    for wrong_at_first in (True, False):
        desk, players = await event(people, 4, director=organiser, format="round_robin")
        await desk.start()
        await play_round(
            desk, players, 1, lambda seats, w=wrong_at_first: max(seats) if w and 1 in seats else min(seats)
        )
        for number in (2, 3):
            await play_round(desk, players, number)
        if wrong_at_first:
            match = (await desk.round(1))["boards"][0]["match"]
            await ruled(organiser, players[0], match, "result", places=won_by(await organiser.match(match), players[0]))
            await minuted(desk)

        async def rated(players=players):
            ratings = [(await player.ratings.of(player.id)).get("boop") for player in players]
            settled = all(rating and rating.games == 3 for rating in ratings)
            return settled and all(point.change > 0 for point in ratings[0].history) and ratings

        ratings = [(rating.rating, rating.deviation) for rating in await until(rated)]
        rows = (await desk.standings())["standings"]
        endings.append((ratings, [(row["number"], row["rank"], row["points"], row["tiebreaks"]) for row in rows]))
    assert endings[0] == endings[1]


async def test_standings_stay_provisional_while_a_dispute_is_open_and_a_ruling_reopens_them(people):
    desk, (first, second) = await event(people, 2, rounds=1)
    await desk.start()
    match = await sit_together([first, second])
    case = (await second.cases.open(match, "conduct", "They had help.", stop_clocks=False))["id"]
    await beat(first, second)
    await reaches(desk, lambda tournament: tournament.status == "finished")
    assert await refusal(desk.sign_off()) == "cases_open"
    assert not (await desk.standings())["final"]
    arbiter = await account(people)
    await desk.appoint(arbiter.id, "arbiter")
    await arbiter.cases.rule(case, "dismiss", "No sign of it.")
    assert (await desk.sign_off()).status == "final"

    await second.cases.appeal(case, "Look again.")
    assert await refusal(arbiter.cases.rule(case, "annul", "Mine again.")) == "forbidden"
    assert (await desk.director.cases.consequences(case, "annul"))["reopens"]
    await desk.director.cases.rule(case, "annul", "They did.")
    await reaches(desk, lambda tournament: tournament.status == "finished")
    assert await scores(desk) == {1: 0, 2: 0}
    assert (await desk.sign_off()).status == "final"


async def test_a_replay_waits_until_its_players_are_free_and_the_next_round_waits_for_it(people):
    desk, players = await event(people, 2, rounds=3)
    await desk.start()
    first = await beat(*players)
    second = await sit_together(players)
    await ruled(desk.director, players[1], first, "replay")
    await minuted(desk)
    assert (await table_of(players[0]), await scores(desk)) == (second, {1: 0, 2: 0})
    await beat(*players)
    replay = await sit_together(players)
    assert ((await players[0].match(replay)).round, (await desk.get()).round) == (1, 2)
    assert await refusal(ruled(desk.director, players[0], first, "annul")) == "superseded"
    await beat(*reversed(players))
    await reaches(desk, lambda tournament: tournament.round == 3)
    assert await scores(desk) == {1: 1, 2: 1}


async def test_someone_wrongly_forfeited_gets_a_replay(people, clock):
    desk, (came, late) = await event(people, 2, rounds=1, seating=30)
    await desk.start()
    await came.sit(match := await table_of(came))
    await clock.advance(30)
    await reaches(desk, lambda tournament: tournament.over)
    await desk.amend(seating=120)
    await ruled(desk.director, late, match, "replay")
    await minuted(desk)
    await beat(late, came)
    await reaches(desk, lambda tournament: tournament.over)
    assert await scores(desk) == {1: 0, 2: 1}


async def test_in_a_bracket_the_arbiter_chooses_between_replaying_the_branch_and_letting_it_stand(people):
    for branch, champion in [("stand", 1), ("replay", 4)]:
        desk, (first, second, third, fourth) = await event(people, 4, format="knockout")
        await desk.start()
        semifinal = await beat(first, fourth)
        await beat(second, third)
        final = await sit_together([first, second])
        cases, places = desk.director.cases, won_by(await first.match(semifinal), fourth)
        case = (await fourth.cases.open(semifinal, "result", "I won that."))["id"]
        foreseen = await cases.consequences(case, "result", places)
        assert [(later["match"], later["running"]) for later in foreseen["dependents"]] == [(final, True)]
        ruling = {"places": places, "foreseen": foreseen["token"]}
        assert await refusal(cases.rule(case, "result", "They did.", **ruling)) == "branch_needed"
        await cases.rule(case, "result", "They did.", branch=branch, **ruling)
        await minuted(desk, 1 if branch == "stand" else 2)

        assert (await first.match(final)).status == ("playing" if branch == "stand" else "over")
        await beat(first if branch == "stand" else fourth, second)
        await reaches(desk, lambda tournament: tournament.over)
        assert (await desk.standings())["standings"][0]["number"] == champion
