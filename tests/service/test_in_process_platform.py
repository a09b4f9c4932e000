"""What the other service tests rely on, and examples of its use."""

import psutil
import pytest
from grpc import aio

from fairtable_proto.v1.dealer_pb2 import CommitRequest
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceStub
from fairtable_runtime.asyncutil import now
from tests.support.people import events_of, play_out
from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.rpc import call_service
from tests.support.tournaments import account


async def test_one_service_runs_alone_and_checks_who_calls(stopped_platform):
    platform, request = await stopped_platform.start("dealer"), CommitRequest(match="bugrace-0-" + "0" * 24)
    assert (await call_service(platform, "dealer", DealerServiceStub, "Commit", request, caller="engine")).commitment
    with pytest.raises(aio.AioRpcError, match="forbidden"):
        await call_service(platform, "dealer", DealerServiceStub, "Commit", request, caller="gateway")


async def test_a_whole_match_needs_no_child_process(platform, people):
    before = psutil.Process().children()
    match, players = await people.table("bugrace", options={"max_rounds": 1})
    assert (await play_out(match, players)).status == "over"
    assert [frame async for _, frame in people.feed(match)][-1]["status"] == "over"
    assert "engine-bugrace-0" in {producer for producer, _ in platform.bus.messages}
    assert psutil.Process().children() == before


async def test_advancing_runs_the_players_clocks(people, clock):
    clock.freeze()
    match, (orange, _) = await people.table(clock={"initial": 60, "increment": 0})
    await clock.advance(59)
    assert (await orange.match(match)).clocks == [1000, 60_000]
    await clock.advance(2)
    assert [frame async for frame in orange.frames(match)][-1].reason == "time"


async def test_a_jump_is_an_outage_whose_time_is_given_back(people, clock):
    clock.freeze()
    match, (orange, grey) = await people.table(clock={"initial": 60, "increment": 0})
    before = now()
    await clock.jump(24 * 3600)
    assert now() == before + 24 * 3600 * 1000
    await orange.act(match, 0, "kc3")
    assert (await orange.match(match)).clocks == [60_000, 60_000]
    await grey.resign(match)
    assert "clock_adjusted" in [event["type"] for event in events_of(await grey.record(match))]


@pytest.mark.services("gateway", "accounts", "messages")
async def test_a_jump_lets_a_mail_that_is_under_way_arrive(mail, people, clock):
    ann = await account(people, "Ann")
    mail.takes_seconds = 0.2
    await ann.email.set("ann@example.org", PASSWORD)
    await until(lambda: mail.attempts)
    await clock.jump(3600)
    assert len(mail.mails) == 1


async def test_a_restart_keeps_what_was_acknowledged(platform, people):
    match, (orange, grey) = await people.table()
    await orange.act(match, 0, "kc3")
    await platform.restart()
    assert (await grey.match(match)).step == 1
    await grey.act(match, 1, "kd5")


async def test_a_service_stays_down_until_it_is_started(platform, people):
    await platform.stop("dealer")
    assert (await people.http("GET", "/readyz?all=true")).body["detail"] == "not answering: dealer"
    await platform.start()
    assert (await people.http("GET", "/readyz?all=true")).status == 200


async def test_facts_arrive_when_the_bus_loses_them(platform, people):
    platform.bus.down = True
    match, (orange, _) = await people.table()
    await orange.resign(match)
    assert [frame async for _, frame in people.feed(match)][-1]["reason"] == "resignation"
