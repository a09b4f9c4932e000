"""What a commentator is shown of a race, byte by byte."""

import json

from tests.support.people import bearer, events_of
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import new_tournament, sit_together


async def race(platform, people, **settings):
    tournament, racers = await new_tournament(people, 2, "bugrace", rounds=1, options={"max_rounds": 3}, **settings)
    voice = await member(platform, people, "Voice")
    await tournament.appoint(voice.username, "commentator")
    await tournament.start()
    return tournament, racers, voice, await sit_together(racers)


async def play_into_round(match, racers, number):
    """Until someone has chosen in that round."""
    while True:
        for racer in racers:
            if (frame := await racer.match(match)).legal:
                await racer.act(match, frame.step, frame.legal[0])
                if frame.view["round"] == number:
                    return


async def commentary(people, match, who):
    async with people.session.get(f"{people.url}/api/v1/matches/{match}/commentary", headers=bearer(who)) as reply:
        assert reply.status == 200
        return await reply.read()


async def test_a_commentator_gets_the_finished_rounds_and_not_a_byte_more(platform, people):
    _, racers, voice, match = await race(platform, people, commentary=True)
    await play_into_round(match, racers, 1)
    assert await commentary(people, match, voice) == b'{"frames":[],"more":false}'
    await play_into_round(match, racers, 2)
    sent = await commentary(people, match, voice)

    async def public_frames():
        frames = (await people.http("GET", f"matches/{match}/frames")).body.get("frames")
        return frames and frames[-1]["view"]["round"] == 2 and frames

    public = await until(public_frames)
    own = [[] for _ in racers]
    await racers[0].resign(match)
    for racer in racers:
        async for frame in racer.frames(match):
            own[frame.you if frame.you is not None else (await racer.match(match)).you].append(frame.view)

    # It is rebuilt from the public's frames of round one, and what each racer saw in them.
    expected = [frame for frame in public if frame["view"]["round"] == 1]
    for frame in expected:
        views = [seat[frame["seq"] - 1] for seat in own]
        hands = [{name: view[name] for name in view.keys() - frame["view"].keys()} for view in views]
        # Before taking a seat, a racer was shown the public's view.
        if all(hands):
            frame["view"] |= {"seats": hands}
    answer = json.loads(sent)
    assert json.dumps(answer, separators=(",", ":")).encode() == sent
    for frame in answer["frames"][:2]:
        assert not any(value for hand in frame["view"].pop("seats") for value in hand.values())
    assert answer == {"frames": expected, "more": False}
    assert all(hand["hand"] for hand in expected[-1]["view"]["seats"])
    secret = next(e["data"]["secret"] for e in events_of(await racers[0].record(match)) if "secret" in e["data"])
    assert secret.encode() not in sent

    async def whole():
        return json.loads(await commentary(people, match, voice))["frames"][-1]["complete"]

    await until(whole)


async def test_a_round_is_not_finished_until_the_public_has_seen_it(platform, people):
    _, racers, voice, match = await race(platform, people, commentary=True, spectator_delay=3600)
    await play_into_round(match, racers, 2)
    assert await commentary(people, match, voice) == b'{"frames":[],"more":false}'


async def test_nobody_else_is_shown_hands(platform, people):
    tournament, racers, _, match = await race(platform, people, commentary=True)
    _, _, unwanted, other = await race(platform, people)
    friendly, _ = await people.table("bugrace")
    assert (await people.http("GET", f"matches/{match}/commentary")).refusal == (401, "no_token")
    for who, table in [
        (racers[0], match),
        (tournament.director, match),
        *((unwanted, m) for m in (match, other, friendly)),
    ]:
        assert (await people.http("GET", f"matches/{table}/commentary", who)).refusal == (403, "forbidden")
