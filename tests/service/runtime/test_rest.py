"""A site with no deadline near sends few heartbeats, and that costs nobody any time."""

import pytest

from fairtable_gateway.heartbeats import REST_SECONDS
from fairtable_proto.v1.facts_pb2 import FactBatch
from tests.support.people import events_of
from tests.support.platform import until

CLOCK = {"initial": 60, "increment": 0}


@pytest.fixture
async def heartbeats(platform, clock):
    """Of a gateway that has come to rest."""
    clock.freeze()
    await clock.advance(REST_SECONDS + 2)
    await until(lambda: platform.heartbeats.resting)
    return platform.heartbeats


async def test_reading_leaves_a_site_at_rest(people, clock, heartbeats):
    reader = await people.guest()
    await clock.advance(REST_SECONDS + 2)
    await reader.me()
    assert heartbeats.resting


async def test_a_match_ends_the_rest_and_is_timed_as_usual(people, clock, heartbeats):
    match, (orange, _) = await people.table(clock=CLOCK)
    await clock.advance(2 * REST_SECONDS)
    assert not heartbeats.resting
    assert (await orange.match(match)).clocks == [60_000 - 2000 * REST_SECONDS, 60_000]
    await clock.advance(61 - 2 * REST_SECONDS)
    assert [frame async for frame in orange.frames(match)][-1].reason == "time"
    assert "clock_adjusted" not in [event["type"] for event in events_of(await orange.record(match))]
    await until(lambda: not heartbeats._with_deadlines)
    await clock.advance(REST_SECONDS + 2)
    assert heartbeats.resting


async def test_a_service_that_goes_ends_the_rest(platform, clock, heartbeats):
    await platform.kill("feed")
    await clock.advance(REST_SECONDS + 2)
    assert not heartbeats.resting


async def test_an_ordinary_move_is_left_out_of_the_digest(platform, people):
    def steps(producer):
        batches = [FactBatch.FromString(message) for name, message in platform.bus.messages if name == producer]
        return [fact.match_advanced.seq for batch in batches for fact in batch.facts]

    match, (orange, grey) = await people.table()
    await orange.act(match, 0, "kc3")
    await grey.resign(match)
    types = {event["seq"]: event["type"] for event in events_of(await grey.record(match))}
    await until(lambda: max(types) in steps("engine-boop-0-digest"))
    assert steps("engine-boop-0") == list(types)
    assert steps("engine-boop-0-digest") == [seq for seq, type in types.items() if type != "acted"]
