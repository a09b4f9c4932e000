"""A board that another package brings. The site runs in the test's process, with that package installed."""

import pytest
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button
from tests.support.in_process import InProcessPlatform
from tests.support.installed_games import installed
from tests.support.platform import until

BOARD = "**/take-away/page/board.js"
THROWS_WHEN_DRAWN = "export default { Board() { throw new Error('no') }, Mark() { throw 1 }, moves: () => 1 }"
THROWS_WHEN_PRESSED = """import { h } from "/kit.js";
export default { Board: () => h("button", { onClick() { throw new Error("pressed") } }, "Press"), sound: () => "no" }"""


@pytest.fixture
async def platform(tmp_path):
    with installed(tmp_path / "games", "take-away"):
        async with InProcessPlatform(tmp_path / "data") as site:
            yield await site.start()


async def test_a_board_in_plain_javascript_plays_and_the_plain_table_stands_in_when_it_fails(visitors, people):
    match, (player, rival) = await people.table("take-away")
    page = await visitors.open(f"/m/{match}", player, width=360)
    notice = page.get_by_text("own board is not working")

    async def reply(action):
        await rival.act(match, (await until(rivals_turn)).step, action)

    async def rivals_turn():
        frame = await rival.match(match)
        return frame if frame.legal else None

    async def serve(script):
        await page.route(BOARD, lambda route: route.fulfill(body=script, content_type="text/javascript"), times=1)
        await page.reload()

    await expect(page.get_by_text("7 sticks are left")).to_have_css("font-size", "32px")
    await button(page, "Take 1").click()
    await reply("2")
    await page.get_by_role("button", name="по-русски").click()
    await expect(page.get_by_text("Осталось: 4 палочки")).to_be_visible()
    await expect(button(page, "Take 2")).to_be_visible()
    await page.get_by_role("button", name="in English").click()
    await expect(page.get_by_text("4 sticks are left")).to_be_visible()

    await serve("not JavaScript at all")
    await expect(notice).to_be_visible()
    await button(page, "Try again").click()
    await expect(page.get_by_text("4 sticks are left")).to_be_visible()

    await serve(THROWS_WHEN_DRAWN)
    await expect(notice).to_be_visible()
    await assert_accessible(page)
    await button(page, "1").click()
    await reply("2")

    await serve(THROWS_WHEN_PRESSED)
    await button(page, "Press").click()
    await button(page, "1").click()
    await expect(page.locator(".match-layout")).to_have_attribute("data-status", "over")
    assert visitors.faults == ["pressed"]
    visitors.faults.clear()

    await page.goto(f"/embed/{match}")
    await expect(page.get_by_text("0 sticks are left")).to_be_visible()

    await page.goto("/game-files/take-away/page/cover.svg")
    assert await page.locator("svg").get_attribute("data-ran") is None
    # Chromium reports the script that it refused.
    visitors.faults.clear()
