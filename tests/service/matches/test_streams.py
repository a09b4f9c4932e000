"""WebSocket and SSE: every frame once and in order, from wherever the viewer left off."""

import asyncio

from fairtable_runtime.asyncutil import now
from tests.support.people import events_of, play_out


async def test_players_and_spectators_get_one_frame_for_each_event(people):
    match, players = await people.table("bugrace", 3)

    async def over_socket(client):
        return [(frame.seq, frame.hash) async for frame in client.frames(match)]

    async def over_feed():
        return [(number, frame["hash"]) async for number, frame in people.feed(match)]

    *seen, _ = await asyncio.gather(
        over_socket(players[1]), over_socket(people.onlooker()), over_feed(), play_out(match, players)
    )
    events = [(event["seq"], event["hash"]) for event in events_of(await players[0].record(match))]
    assert seen == [events] * 3


async def test_a_stream_resumes_after_the_last_frame_seen(people):
    match, players = await people.table()
    last = await play_out(match, players)
    rest = list(range(8, last.seq + 1))

    assert [number async for number, _ in people.feed(match, last_event_id=7)] == rest
    assert [frame.seq async for frame in people.onlooker().frames(match, 7)] == rest
    assert [(frame.seq, frame.you) async for frame in players[1].frames(match, 7)] == [(seq, 1) for seq in rest]
    finished = await people.http("GET", f"matches/{match}/feed", headers={"Last-Event-ID": str(last.seq)})
    assert finished.status == 204


async def test_an_action_over_the_socket_is_answered_with_its_key_and_shown_to_the_opponent(people):
    match, (orange, grey) = await people.table()
    async with people.socket(match, orange, 3) as mover, people.socket(match, grey, 3) as opponent:
        await mover.send_json({"step": 0, "action": "kc3", "key": "mine"})
        heard = {message["type"]: message for message in [await mover.receive_json(), await mover.receive_json()]}
        shown = await opponent.receive_json()
    assert (heard["answer"]["key"], heard["answer"]["action"]) == ("mine", "kc3")
    assert heard["answer"]["receipt"]["hash"] == heard["frame"]["hash"] == shown["hash"]
    assert (shown["you"], shown["to_act"], len(shown["legal"])) == (1, [1], 35)


async def test_a_viewer_who_sits_down_gets_their_own_view_on_the_same_socket(people):
    first, second = await people.guests(2)
    match = await first.create_match("bugrace", 2)
    async with people.socket(match, second) as socket:
        frames = [await socket.receive_json()]
        await first.sit(match), await second.sit(match)
        frames += [await socket.receive_json() for _ in range(3)]
    assert [(frame["seq"], frame["you"]) for frame in frames] == [(1, None), (2, None), (3, 1), (4, 1)]
    assert frames[-1]["legal"]


async def test_a_delayed_match_is_shown_to_nobody_else_before_its_time(people):
    match, (orange, grey) = await people.table(spectator_delay=3600)
    await orange.act(match, 0, "kc3")
    await grey.resign(match)
    stranger = await people.guest()

    assert (await orange.match(match)).status == "over"
    assert await orange.record(match)
    for who in (stranger, people.onlooker()):
        assert ((seen := await who.match(match)).seq, seen.status) == (3, "playing")
    assert (await people.http("GET", f"matches/{match}/record", stranger)).refusal == (409, "not_over")
    assert match in [table.id for table in await stranger.tables("playing")]


async def test_delayed_frames_arrive_but_never_early(people, clock):
    match, (orange, _) = await people.table(spectator_delay=20)
    await orange.act(match, 0, "kc3")
    await orange.resign(match)

    async def watch():
        return [now() - frame["at"] async for number, frame in people.feed(match) if number > 3]

    ages, _ = await asyncio.gather(watch(), clock.advance(20))
    assert len(ages) == 3
    assert min(ages) >= 20_000
