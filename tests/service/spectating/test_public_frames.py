"""A match's public frames, by page and in an overlay."""

import pytest

from tests.support.people import play_out
from tests.support.route_crawler import unknown_routes


async def test_a_board_can_be_rewound_page_by_page(people):
    match, players = await people.table(options={"max_moves": 4})
    await play_out(match, players)
    pages = [(await people.http("GET", f"matches/{match}/frames?after={after}&limit=5")).body for after in (0, 5)]
    assert [page["more"] for page in pages] == [True, False]
    assert pages[0]["frames"] + pages[1]["frames"] == [frame async for _, frame in people.feed(match)]


async def test_a_players_overlay_shows_no_hand(people):
    match, (racer, _) = await people.table("bugrace")
    address = f"{people.url}/api/v1/matches/{match}/ws?after=3&public=true"
    async with people.session.ws_connect(address, headers={"Authorization": f"Bearer {racer.token}"}) as overlay:
        frame = await overlay.receive_json()
    assert (frame["you"], "pack" in frame["view"]) == (None, False)
    assert "pack" in (await racer.match(match)).view


@pytest.mark.services("gateway")
async def test_the_crawler_knows_every_route(people):
    schema = (await people.http("GET", "/openapi.json")).body
    assert unknown_routes(schema) == set()
    schema["paths"]["/api/v1/matches/{id}/gossip"] = {"get": {}}
    assert unknown_routes(schema) == {"GET matches/{id}/gossip"}
