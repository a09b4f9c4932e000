import codecs
import io
from dataclasses import replace

import pytest

from fairtable_api.matches import Replay
from fairtable_record import verify
from tests.support import record_builder
from tests.support.bundle_builder import BundleBuilder
from tests.support.people import play_out

MIB = 1024 * 1024


def upload(people, content):
    return people.http("POST", "replays", data=io.BytesIO(content))


async def test_a_replay_has_every_frame_and_every_hand(people):
    match, players = await people.table("bugrace", 3, options={"mode": "expert", "max_rounds": 2})
    await play_out(match, players)
    onlooker = people.onlooker()
    replay = await onlooker.replay(match)
    assert (replay.sound, replay.fault, replay.key) == (True, None, await onlooker.host_key())
    public = [frame async for frame in onlooker.frames(match)]
    assert [replace(frame, view=None) for frame in replay.frames] == [replace(frame, view=None) for frame in public]
    for seat, player in enumerate(players):
        own = [frame.view async for frame in player.frames(match, after=3)]
        for shown, seen in zip(replay.frames[3:], own, strict=True):
            assert shown.view["seats"][seat].items() <= seen.items()
    assert await onlooker.replay_file(await onlooker.record(match)) == replay

    path = f"matches/{match}/replay"
    packed, plain = [await people.http("GET", path, headers={"Accept-Encoding": way}) for way in ("gzip", "identity")]
    assert (packed.headers["Content-Encoding"], plain.headers.get("Content-Encoding")) == ("gzip", None)
    assert packed.body == plain.body


async def test_a_replay_is_withheld_like_the_record(people):
    match, (player, _) = await people.table(spectator_delay=600)
    path = f"matches/{match}/replay"
    assert (await people.http("GET", path, player)).refusal == (409, "not_over")
    await player.resign(match)
    assert (await people.http("GET", path)).refusal == (409, "not_over")
    assert (await player.replay(match)).frames[-1].places == [2, 1]
    assert (await people.http("GET", f"matches/boop-0-{'0' * 24}/replay")).refusal == (404, "no_such_match")


@pytest.mark.services("gateway", "feed")
async def test_a_file_is_read_as_people_save_it(people):
    record, reader = record_builder.race().record(), people.onlooker()
    replay = await reader.replay_file(record)
    assert (replay.sound, replay.key) == (True, record_builder.HOST.public)
    windows = record.replace(b"\n", b"\r\n")
    for saved in (codecs.BOM_UTF8 + windows, windows.decode().encode("utf-16"), record.ljust(2 * MIB)):
        assert await reader.replay_file(saved) == replay
    assert (await upload(people, record.ljust(2 * MIB + 1))).refusal == (413, "too_large")


@pytest.mark.services("gateway", "feed")
async def test_an_unsound_file_gives_the_frames_up_to_its_fault(people):
    honest, reader = record_builder.boop(), people.onlooker()
    files = (honest.forged_at(6, action="kz9"), 5, False), (honest.forged_at(1, rules="chess/1"), 0, True)
    for forged, frames, unknown in files:
        replay = await reader.replay_file(forged)
        assert (replay.sound, replay.cannot_check, replay.key) == (False, unknown, None)
        assert replay.fault.why == verify(forged).fault.why
        assert (len(replay.frames), replay.fault.seq) == (frames, frames + 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG", "not UTF-8"),
        (b'{"a": 1}', "no event"),
        (b"{}\nhello", "line 2"),
        (b"[" * 99, "deep"),
    ],
)
@pytest.mark.services("gateway", "feed")
async def test_an_unreadable_file_is_refused_with_the_cause(people, content, cause):
    reply = await upload(people, content)
    assert reply.refusal == (422, "bad_record")
    assert cause in reply.body["detail"]


@pytest.mark.services("gateway", "feed")
async def test_a_valid_tournament_record_is_not_called_an_invalid_match_record(people):
    reply = await upload(people, BundleBuilder().bundle())
    assert (reply.refusal, reply.body["reason"]) == ((422, "bad_record"), "tournament_record")


@pytest.mark.parametrize("odd", [7, "<img src=x>", None, [], {"player": {"deep": []}}])
@pytest.mark.services("gateway", "feed")
async def test_odd_extra_fields_never_reach_a_frame(people, odd):
    honest = record_builder.boop()
    drafts = honest.drafts()
    for draft in drafts:
        draft["data"] |= dict.fromkeys(("look", "creator", "request", "listed_from", "view"), odd)
    replay = Replay.model_validate((await upload(people, honest.forged(drafts))).body, strict=True)
    assert replay.sound
    assert {(frame.look, frame.creator, *frame.looks) for frame in replay.frames} == {(None,) * 4}


@pytest.mark.services("gateway", "feed")
async def test_a_clock_beyond_all_reason_is_still_a_number(people):
    forger = record_builder.RecordBuilder(clock=record_builder.BANK)
    for _ in range(2100):
        forger.add("clock_adjusted", 0, by="host", why="a gift", seats=[0], ms=2**53 - 1)
    assert (await upload(people, forger.resign().record())).body["frames"][-1]["clocks"][0] == 2**53 - 1


@pytest.mark.services("gateway", "feed")
async def test_a_small_file_cannot_ask_for_a_huge_answer(people):
    forger = record_builder.RecordBuilder(names=["x" * 60_000] * 2)
    for _ in range(400):
        forger.add("restored", by="host", why="padding")
    assert (await upload(people, forger.record())).refusal == (422, "bad_record")
