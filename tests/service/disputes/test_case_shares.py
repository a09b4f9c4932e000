"""Nobody takes all the room for cases, and a player can give theirs back."""

from fairtable_domain.shares import Ceiling
from fairtable_record import verify
from fairtable_review.disputes import case_shares, rpc
from tests.support.cases import ruled
from tests.support.roles import member
from tests.support.tournaments import new_tournament, refusal, sit_together


async def friendly(people, player):
    match = await player.create_match("boop", 2)
    for seated in (player, await people.guest()):
        await seated.sit(match)
    return match


async def raise_case(people, player, match):
    return await people.http("POST", f"matches/{match}/cases", player, {"ground": "conduct", "text": "Rude"})


async def announced(people, player):
    return [call.get("case") for call in (await people.http("GET", "me/calls", player)).body["calls"]]


async def test_a_player_at_their_share_withdraws_a_case_to_raise_another(people, platform, monkeypatch):
    monkeypatch.setattr(case_shares, "MOST_CASES_A_PLAYER", 1)
    monkeypatch.setattr(rpc, "MAX_LISTED", 1)
    match, (player, rival) = await people.table()
    other, arbiter = await friendly(people, player), await member(platform, people, "Arbiter", "arbiter")
    decided = (await ruled(arbiter, player, other, "dismiss"))["id"]
    own = (await raise_case(people, player, match)).body["id"]
    await raise_case(people, rival, match)
    await platform.restart("review")
    refused = await raise_case(people, player, other)
    assert (refused.refusal, refused.body["params"]) == ((409, "too_many_cases"), {"count": "1"})
    assert await refusal(player.cases.appeal(decided, "Look again")) == "too_many_cases"
    assert [case["id"] for case in await player.cases.mine()] == [own]

    assert await refusal(rival.cases.withdraw(own)) == "forbidden"
    assert own in await announced(people, rival)
    for _ in range(2):
        assert [step["type"] for step in (await player.cases.withdraw(own))["steps"]] == ["raised", "withdrawn"]
    assert own not in await announced(people, rival)
    assert await refusal(arbiter.cases.rule(own, "dismiss", "No")) == "case_decided"
    assert (await player.cases.appeal(decided, "Look again"))["may_withdraw"]
    assert (await player.cases.withdraw(decided))["status"] == "closed"
    await platform.restart("review")
    # An appeal that was withdrawn takes no say away from the arbiter.
    await ruled(arbiter, player, other, "annul")


async def test_guests_leave_room_for_accounts_and_both_for_a_tournaments_guest(people, platform, monkeypatch):
    for most, name in enumerate(("FOR_GUESTS", "FOR_ACCOUNTS", "FOR_TOURNAMENTS", "FOR_APPROVED"), 1):
        monkeypatch.setattr(case_shares, name, Ceiling(most, most))
    tournament, guests = await new_tournament(people, 2)
    approved, others = await new_tournament(people, 2, director=await member(platform, people, "Club", "organiser"))
    await tournament.start(), await approved.start()
    match, rated = await sit_together(guests), await sit_together(others)
    asking = [(player, await friendly(people, player)) for player in (*guests, tournament.director, approved.director)]
    asking += [(guest, match) for guest in guests] + [(guest, rated) for guest in others]
    replies = [await raise_case(people, *each) for each in asking]
    assert [reply.status for reply in replies] == [201, 503] * 4

    assert replies[4].body["clocks_stopped"]
    assert (await guests[0].cases.withdraw(replies[4].body["id"]))["match_status"] == "playing"
    await guests[0].resign(match)
    assert verify(await guests[0].record(match)).sound
