import pytest

from fairtable_record import verify
from tests.support.people import events_of


async def test_looks_are_in_every_frame_and_in_the_record(people):
    robot, plain = await people.guests(2)
    match = await robot.create_match("bugrace", look="space-station")
    await robot.sit(match, look="robot-2")
    await plain.sit(match)
    await plain.resign(match)
    for viewer in (robot, people.onlooker()):
        frames = [frame async for frame in viewer.frames(match)]
        assert {frame.look for frame in frames} == {"space-station"}
        assert [frame.looks for frame in frames] == [[None, None]] + [["robot-2", None]] * (len(frames) - 1)
    record = await robot.record(match)
    assert [event["data"].get("look") for event in events_of(record)[:3]] == ["space-station", "robot-2", None]
    assert verify(record).sound


@pytest.mark.parametrize("look", ["x" * 33, "Robot", "a b", "робот", "robot\n", 7])
@pytest.mark.services("gateway", "accounts", "engine-boop-0")
async def test_a_bad_look_is_refused(people, look):
    guest = await people.guest()
    match = await guest.create_match("boop")
    for path, body in (("matches", {"game": "boop", "seats": 2}), (f"matches/{match}/seats", {"nonce": ""})):
        assert (await people.http("POST", path, guest, body | {"look": look})).refusal == (422, "invalid")
