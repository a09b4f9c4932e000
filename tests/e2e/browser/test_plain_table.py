"""Games that bring no board of their own. The site runs in the test's process, which can install them."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button
from tests.support.example_in_browser import play_and_replay
from tests.support.games.high_card import DECK
from tests.support.in_process import InProcessPlatform
from tests.support.installed_games import installed


@pytest.fixture
async def platform(tmp_path):
    with installed(tmp_path / "games", "four-in-a-row", "high-card", "plain-high-card", "hop"):
        async with InProcessPlatform(tmp_path / "data") as site:
            yield await site.start()


class Witness:
    """A page, and all that the API has sent it."""

    def __init__(self, page):
        self.page, self._frames, self._replies = page, [], []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self._frames.append(str(frame))))
        page.on("requestfinished", lambda request: "/api/" in request.url and self._replies.append(request))

    async def cards_sent(self):
        replies = [await request.response() for request in self._replies]
        bodies = [await reply.text() for reply in replies if reply.status == 200]
        return cards_in(" ".join(self._frames + bodies))

    async def cards_shown(self):
        return cards_in(await self.page.content())


def cards_in(text):
    return {card for card in DECK if card in text}


async def witness(visitors, match, who=None, **browser):
    # It listens from before the table's first request.
    seeing = Witness(await visitors.open("/icon.svg", who, **browser))
    await seeing.page.goto(f"/m/{match}")
    return seeing


async def test_games_without_a_board_of_their_own_are_played_on_the_page(people, visitors):
    await play_and_replay(people, visitors)
    await visitors.close()
    for game in "plain-high-card", "high-card":
        await keep_hands_hidden(people, visitors, game)
        await visitors.close()
    await move_in_several_clicks(people, visitors)


async def keep_hands_hidden(people, visitors, game):
    match, (holder, other) = await people.table(game)
    rival, spectator = await asyncio.gather(witness(visitors, match, other, width=360), witness(visitors, match))
    own = rival.page.locator("[data-action], [data-click]")
    await expect(own).to_have_count(3)
    hidden, held = [(await player.match(match)).legal for player in (holder, other)]

    async def assert_only_known(played):
        for seeing, known in (rival, {*held, *played}), (spectator, set(played)):
            assert await seeing.cards_sent() == await seeing.cards_shown() == known

    await holder.act(match, (await holder.match(match)).step, hidden[0])
    for seeing in rival, spectator:
        await expect(seeing.page.get_by_role("list", name="Moves")).to_contain_text("Seat 0: moved")
    await assert_only_known([])

    await button(rival.page, held[0]).tap()
    for seeing in rival, spectator:
        await expect(seeing.page.locator(".plain-content")).to_contain_text(hidden[0])
    await assert_only_known([hidden[0], held[0]])
    await assert_accessible(rival.page)


async def move_in_several_clicks(people, visitors):
    match, (first, second) = await people.table("hop")
    page = await visitors.open(f"/m/{match}", first, language="ru")
    offered, buttons = page.locator(".plain-cell.open"), page.locator("[data-action]")

    async def click(*cells):
        for cell in cells:
            await page.locator(f'[data-click="{cell}"]').click()

    await expect(page.get_by_text("Осталось ходов: 6")).to_be_visible()
    await expect(offered).to_have_count(2)
    await expect(buttons).to_have_text(["Пропустить"])
    await click("a1")
    await expect(offered).to_have_count(5)
    await page.keyboard.press("Escape")
    await expect(offered).to_have_count(2)

    # Another piece starts another move, and buttons settle between moves with the same clicks.
    await click("a1", "c1", "b2")
    await expect(buttons).to_have_text(["c1-b2 gold", "c1-b2 silver"])
    await button(page, "Отменить выбор").click()
    await expect(offered).to_have_count(5)
    await click("b2")
    await button(page, "c1-b2 gold").click()
    await expect(page.get_by_role("img", name="2, Seat 0, только что изменилось")).to_be_visible()
    await second.act(match, 1, "pass")
    await click("a1", "a2")
    await expect(page.get_by_text("Осталось ходов: 3")).to_be_visible()
    assert (await first.match(match)).view["owners"] == {"a2": 0, "b2": 0, "a3": 1, "c3": 1}

    # It has its rules in English alone, and what looks like markup in them stays text.
    await button(page, "Правила").click()
    rules = page.get_by_role("dialog").locator('[lang="en"]')
    await expect(rules.locator("strong")).to_have_text("any")
    await expect(rules).to_contain_text("<script>")
    await expect(rules.locator("a, script")).to_have_count(0)
