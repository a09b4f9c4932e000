"""A match's players are told of each case about it, and of what others add to it."""

import asyncio

from fairtable_proto.v1.review_pb2 import AwaitUnreadCasesRequest
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from tests.support.roles import member
from tests.support.rpc import call_service
from tests.support.tournaments import refusal


async def unread(platform, player, **waiting):
    request = AwaitUnreadCasesRequest(player=player.id, **waiting)
    return await call_service(platform, "review", ReviewServiceStub, "AwaitUnreadCases", request)


async def test_each_player_is_told_what_others_add_to_a_case_until_they_have_read_it(platform, people):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    match, (claimant, accused) = await people.table("bugrace", 2)

    async def news():
        return [[one.news for one in (await unread(platform, who)).cases] for who in (claimant, accused, arbiter)]

    quiet = await unread(platform, accused)
    assert await unread(platform, accused, unless=quiet.tag, wait_ms=1) == quiet
    waiting = asyncio.create_task(unread(platform, accused, unless=quiet.tag, wait_ms=25_000))
    case = (await claimant.cases.open(match, "conduct", "They saw my hand of snails."))["id"]
    assert [(one.case, one.match, one.claimant.id) for one in (await waiting).cases] == [(case, match, claimant.id)]
    assert "snails" not in str(waiting.result())
    assert await news() == [[], ["raised"], []]
    assert [listed["unread"] for listed in await accused.cases.mine()] == [True]

    await arbiter.cases.say(case, "Did you?")
    assert (await accused.cases.mark_read(case, steps=1))["unread"]
    assert not (await accused.cases.mark_read(case))["unread"]
    await platform.restart("review")
    assert await news() == [["said"], [], []]
    ruled = await arbiter.cases.rule(case, "dismiss", "They did not.")
    assert [step["type"] for step in ruled["steps"]] == ["raised", "said", "ruled"]
    assert await news() == [["ruled"], ["ruled"], []]
    assert await refusal((await people.guest("Stranger")).cases.mark_read(case)) == "no_such_case"
