import io

import pytest
from PIL import Image

from fairtable_pictures import gif
from tests.support.people import play_out


async def test_a_picture_of_nothing_is_refused(people):
    match, _ = await people.table()
    for name in ("preview.png", "replay.gif"):
        assert (await people.http("GET", f"matches/nothing/{name}")).refusal == (404, "no_such_match")
        assert (await people.http("GET", f"matches/{match}/{name}?lang=xx")).refusal == (422, "invalid")


async def test_a_long_game_is_thinned(people, monkeypatch):
    match, players = await people.table(options={"max_moves": 8})
    await play_out(match, players)
    frames = (await people.http("GET", f"matches/{match}/replay", players[0])).body["frames"]
    monkeypatch.setattr(gif, "MAX_STILLS", 6)
    assert Image.open(io.BytesIO(gif.draw_gif(frames, "en"))).n_frames == 6


@pytest.mark.games("high-card")
async def test_a_hand_is_in_its_holders_layout_and_the_replay_but_not_in_the_gif(people):
    players, animations = await people.guests(2), []
    for _ in range(2):
        match = await players[0].create_match("high-card", 2)
        for player in players:
            await player.sit(match)
        async for turn in players[0].frames(match):
            if turn.legal:
                break
        card = turn.legal[0]
        assert card in str(turn.layout)
        assert (await players[0].preview(match, card)).layout == turn.layout
        await players[0].act(match, turn.step, card)
        others = await players[1].match(match)
        assert others.layout and card not in str(others)
        await players[1].resign(match)
        await players[0].record(match)
        replay = await people.http("GET", f"matches/{match}/replay", players[1])
        assert card in str(replay.body["frames"][-1]["layout"])
        animations.append((await people.http("GET", f"matches/{match}/replay.gif", players[0])).body)
    assert Image.open(io.BytesIO(animations[0])).n_frames > 2
    assert animations[0] == animations[1]
