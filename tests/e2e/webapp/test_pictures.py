import io

from PIL import Image

from fairtable_pictures.png import draw_frame
from tests.support.people import play_out


def opened(reply):
    assert reply.status == 200, reply
    image = Image.open(io.BytesIO(reply.body))
    assert reply.headers["Content-Type"] == image.get_format_mimetype()
    return image


async def public_frame(people, match, seq):
    async for _, frame in people.feed(match):
        if frame["seq"] >= seq:
            return frame
    raise AssertionError("the feed ended first")


async def test_a_preview_follows_the_match(people):
    match, (orange, _) = await people.table()
    await public_frame(people, match, (await orange.match(match)).seq)
    before = opened(await people.http("GET", f"matches/{match}/preview.png"))
    await orange.act(match, 0, "kc3")
    frame = await public_frame(people, match, (await orange.match(match)).seq)
    after = opened(await people.http("GET", f"matches/{match}/preview.png?lang=ru"))
    assert (after.format, after.size) == ("PNG", (1200, 630))
    assert after.tobytes() == draw_frame(frame, "ru").tobytes()
    assert before.crop((0, 0, 600, 630)).tobytes() != after.crop((0, 0, 600, 630)).tobytes()


async def test_neither_picture_gets_ahead_of_the_delay(people):
    match, (orange, grey) = await people.table(spectator_delay=600)
    before = opened(await people.http("GET", f"matches/{match}/preview.png"))
    await orange.act(match, 0, "kc3")
    assert (await people.http("GET", f"matches/{match}/replay.gif", orange)).refusal == (409, "not_over")
    await grey.resign(match)
    assert opened(await people.http("GET", f"matches/{match}/preview.png", orange)).tobytes() == before.tobytes()
    assert opened(await people.http("GET", f"matches/{match}/replay.gif", orange)).n_frames > 1
    assert (await people.http("GET", f"matches/{match}/replay.gif")).refusal == (409, "not_over")


async def test_a_race_is_animated_step_by_step(people):
    match, players = await people.table("bugrace", 3, options={"mode": "expert", "max_rounds": 1})
    last = await play_out(match, players)
    await players[0].record(match)
    steps = [sum(map(int, bug.replace(",", " ").split())) - 13 for bug in last.view["bugs"]]
    animation = opened(await people.http("GET", f"matches/{match}/replay.gif"))
    assert (animation.format, animation.size, animation.n_frames) == ("GIF", (720, 378), max(steps) + 2)
