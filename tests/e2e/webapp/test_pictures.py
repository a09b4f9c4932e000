import asyncio
import io

import pytest
from PIL import Image

from fairtable_gateway.webapp import image_cache
from fairtable_gateway.webapp.image_cache import ImageCache, ImageKey
from fairtable_pictures import gif
from fairtable_pictures.fonts import fitted, font, legible
from fairtable_pictures.png import GAME_ART, draw_frame
from fairtable_runtime.rpc.errors import ApiError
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


async def test_a_picture_of_nothing_is_refused(people):
    match, _ = await people.table()
    for name in ("preview.png", "replay.gif"):
        assert (await people.http("GET", f"matches/nothing/{name}")).refusal == (404, "no_such_match")
        assert (await people.http("GET", f"matches/{match}/{name}?lang=xx")).refusal == (422, "invalid")


async def test_a_game_without_art_gets_a_card_and_a_long_one_is_thinned(people, monkeypatch):
    match, players = await people.table(options={"max_moves": 8})
    await play_out(match, players)
    frames = (await people.http("GET", f"matches/{match}/replay", players[0])).body["frames"]
    monkeypatch.setattr(gif, "MAX_STILLS", 6)
    assert Image.open(io.BytesIO(gif.draw_gif(frames, "en"))).n_frames == 6
    monkeypatch.delitem(GAME_ART, "boop")
    card = draw_frame(frames[-1], "en")
    assert len(card.crop((0, 0, 190, 630)).getcolors()) == 1 < len(card.getcolors(10_000))
    assert Image.open(io.BytesIO(gif.draw_gif(frames, "en"))).n_frames == 1


def test_names_never_come_out_as_boxes_or_overflow():
    assert legible("Ёжик Їжак Ελένη Zoë") == "Ёжик Їжак Ελένη Zoë"
    assert legible("Ant 🐜\u202e 蟻") == "Ant"
    text, size = fitted("Ж" * 40, 36, 300)
    assert text.endswith("Ж…")
    assert font(size).getlength(text) <= 302


async def test_the_image_cache_draws_once_and_bounds_its_queue_and_its_size(monkeypatch):
    monkeypatch.setattr(image_cache, "MOST_KEPT", 25)
    drawn, cache = [], ImageCache()
    monkeypatch.setattr(image_cache, "_draw", lambda key, source: drawn.append(key.version) or source)

    async def source():
        return b"ten bytes."

    def ask(version):
        return cache.picture(ImageKey("gif", "en", "match", version), source)

    *pictures, refused = await asyncio.gather(*map(ask, (0, 0, 1, 2, 3, 4)), return_exceptions=True)
    assert (pictures, refused.code) == ([b"ten bytes."] * 5, "full")
    await ask(3)
    await ask(0)
    assert drawn == [0, 1, 2, 3, 0]


async def test_a_drawing_that_fails_is_a_refusal():
    async def source():
        return b"{}"

    with pytest.raises(ApiError, match="could not be drawn"):
        await ImageCache().picture(ImageKey("png", "en", "match", 0), source)
