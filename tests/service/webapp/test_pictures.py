import io

from PIL import Image

from fairtable_pictures import gif
from fairtable_pictures.png import GAME_ART, draw_frame
from tests.support.people import play_out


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
