"""An appeal's word is final, and a case always has somebody to go to."""

from tests.support.cases import ruled, wait_for_rulings, won_by
from tests.support.roles import member
from tests.support.tournaments import account, beat, new_tournament, reaches, refusal, scores, sit_together, table_of


async def waits_for(case, *officials):
    return [case in [waiting["id"] for waiting in await official.cases.queue()] for official in officials]


async def staffed(people, *roles):
    tournament, players = await new_tournament(people, 2, rounds=1, seating=30)
    staff = [await account(people, role) for role in roles]
    for official, role in zip(staff, roles, strict=True):
        await tournament.appoint(official.id, role)
    await tournament.start()
    return tournament, players, staff


async def test_after_an_appeal_only_its_judge_or_a_site_admin_changes_the_result(platform, people):
    tournament, (winner, loser), (overruled, colleague, deputy) = await staffed(
        people, "arbiter", "arbiter", "director"
    )
    director, admin = tournament.director, await member(platform, people, "Admin", "admin")
    frame = await winner.match(match := await beat(winner, loser))
    right, wrong = won_by(frame, winner), won_by(frame, loser)

    def from_the_row(official, places):
        return official.tournaments[tournament.id].set_result(1, 1, places, "I know better.")

    first = (await ruled(overruled, loser, match, "result", places=wrong))["id"]
    await wait_for_rulings(tournament)
    await winner.cases.appeal(first, "They resigned.")
    second = (await winner.cases.open(match, "result", "Say it again."))["id"]
    assert await refusal(overruled.cases.rule(second, "annul", "While I can.")) == "result_appealed"
    assert await refusal(from_the_row(overruled, [1, 1])) == "result_appealed"
    await director.cases.rule(first, "result", "They did.", places=right)
    await wait_for_rulings(tournament, 2)

    await tournament.appoint(overruled.id, "director")
    assert await waits_for(second, overruled, colleague, deputy, director, admin) == [False] * 3 + [True] * 2
    for official in (overruled, colleague, deputy):
        assert await refusal(official.cases.rule(second, "result", "Again.", places=wrong)) == "result_appealed"
        assert await refusal(from_the_row(official, wrong)) == "result_appealed"
    assert (await winner.match(match)).places == right

    await from_the_row(director, [1, 1])
    await admin.cases.rule(second, "result", "It was no draw.", places=right)
    await wait_for_rulings(tournament, 4)
    assert await refusal(from_the_row(director, wrong)) == "result_appealed"
    await tournament.sign_off()
    third = (await loser.cases.open(match, "result", "And again."))["id"]
    assert await refusal(overruled.cases.rule(third, "result", "Again.", places=wrong)) == "result_appealed"
    assert ((await tournament.get()).status, await scores(tournament)) == ("final", {1: 1, 2: 0})
    assert (await loser.cases.appeal(second, "Ask the director."))["nobody_to_hear"]


async def test_a_forfeit_that_was_upheld_on_appeal_is_not_mended_from_the_row(people, clock):
    tournament, (came, late), (arbiter,) = await staffed(people, "arbiter")
    await came.sit(match := await table_of(came))
    await clock.advance(30)
    await reaches(tournament, lambda state: state.over)
    case = (await ruled(arbiter, late, match, "dismiss"))["id"]
    await late.cases.appeal(case, "I was there.")
    await tournament.director.cases.rule(case, "dismiss", "You were not.")
    await wait_for_rulings(tournament, 2)
    row = arbiter.tournaments[tournament.id]
    assert await refusal(row.set_result(1, 1, [1, 1], "A draw.")) == "result_appealed"
    assert await refusal(row.reopen_board(1, 1, "Once more.")) == "result_appealed"


async def test_an_appeal_about_the_clocks_leaves_the_result_to_the_arbiters(people):
    tournament, players, (arbiter,) = await staffed(people, "arbiter")
    match = await sit_together(players)
    case = (await ruled(arbiter, players[0], match, "add_time", seats=[0], seconds=60))["id"]
    await players[1].cases.appeal(case, "Too much.")
    await tournament.director.cases.rule(case, "dismiss", "It is fair.")
    assert (await ruled(arbiter, players[1], match, "annul"))["status"] == "ruled"


async def test_a_site_admin_hears_a_casual_case_and_a_case_that_nobody_may_hear_says_so(platform, people):
    match, (claimant, rival) = await people.table()
    case = await claimant.cases.open(match, "conduct", "They are whistling.")
    assert case["nobody_to_hear"]
    admin = await member(platform, people, "Admin", "admin")
    assert await waits_for(case["id"], admin) == [True]
    assert not (await rival.cases.get(case["id"]))["nobody_to_hear"]
    await admin.cases.rule(case["id"], "annul", "So they are.")
    assert (await rival.cases.appeal(case["id"], "I cannot whistle."))["nobody_to_hear"]
    assert await waits_for(case["id"], admin, await member(platform, people, "Second", "admin")) == [False, True]


async def test_a_site_admin_hears_a_tournaments_case_only_if_none_of_its_officials_may(platform, people):
    admin, arbiter = await member(platform, people, "Admin", "admin"), await account(people)
    tournament, players = await new_tournament(people, 2)
    await tournament.enter()
    await tournament.start()
    case = (await players[0].cases.open(await sit_together(players), "conduct", "They are whistling."))["id"]
    assert await waits_for(case, admin) == [True]
    await tournament.appoint(arbiter.id, "arbiter")
    assert await waits_for(case, admin, arbiter) == [False, True]
    assert await refusal(admin.cases.evidence(case)) == "no_such_case"
