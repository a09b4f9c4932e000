"""Brackets, labels and lists, as they read on a phone and on paper."""

import asyncio
import re
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.platform import until
from tests.support.tournaments import account, beat, large_field, new_tournament, table_of
from tools.bench.browser import Browser, Traffic, kind_of
from tools.bench.hall_page import Hall, PlayersPage

NAMES = [
    "Константинопольская Александра",
    "Константинопольская Анастасия",
    "Преображенский Святослав",
    "Рождественский Владислав",
    "Воскресенская Елизавета",
    "Ли Ян",
]
# A word that is split has a box on each of its lines.
SPLIT_OR_CUT = """() => {
    const found = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement;
        for (const word of text.data.matchAll(/[А-я]{9,}/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const cut = !box.closest(".unseen, option") && box.scrollWidth > box.clientWidth + 1;
            if (range.getClientRects().length > 1 || cut) found.push(word[0]);
        }
    }
    return found;
}"""


async def test_long_names_stay_whole_in_every_tab_and_on_paper(visitors, people):
    tournament, players = await new_tournament(people, 6, format="double_knockout", best_of=3)
    await tournament.amend(name="Кубок Константинополя")
    for number, name in enumerate(NAMES, 1):
        await tournament.edit(number, name)
    page = await visitors.open("/t", tournament.director, width=360, language="ru")
    await tournament.import_roster("Имя\nКонстантинопольский Пантелеймон\n".encode())
    await page.goto(f"/t/{tournament.id}/links")
    await expect(page.get_by_text("Пантелеймон").first).to_be_visible()
    assert await page.evaluate(SPLIT_OR_CUT) == []
    await assert_accessible(page)
    await tournament.remove(7, "Cannot come")
    await tournament.start()
    await beat(players[2], players[5])
    await beat(players[4], players[3])
    match = await table_of(players[2])

    for tab in ("log", "standings", "pairings", "players", "bracket"):
        await page.goto(f"/t/{tournament.id}/{tab}")
        await expect(page.get_by_text(NAMES[2]).first).to_be_visible()
        assert await page.evaluate(SPLIT_OR_CUT) == [], tab
        await assert_accessible(page)
    await expect(page.get_by_role("list", name="Встреча 5", exact=True)).to_contain_text("победитель встречи 2")
    await expect(page.get_by_role("list", name="Встреча 8", exact=True)).to_contain_text("проигравший во встрече 2")
    await page.set_viewport_size({"width": 703, "height": 1000})
    await page.emulate_media(media="print")
    assert await page.evaluate(SPLIT_OR_CUT) == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page = await visitors.open(f"/m/{match}", players[2], width=360)
    await expect(page.get_by_text("Upper bracket, round 1 · game 2, you lead 1–0")).to_be_visible()


async def test_a_large_table_is_paged_searched_and_printed_whole(visitors, people):
    tournament, last = await large_field(people, 120)
    page = await visitors.open(f"/t/{tournament.id}/standings", last, width=360)
    rows, own = page.locator("tbody tr"), page.locator("tr.own")
    await expect(rows).to_have_count(51)
    await page.locator(".wide").evaluate("box => box.scrollIntoView()")
    await expect(own).to_be_in_viewport()
    await button(page, "Next").press("Enter")
    await expect(rows.first).to_contain_text("Entrant 051")
    await expect(button(page, "Next")).to_be_focused()
    await button(page, "My page").click()
    await expect(rows).to_have_count(20)
    await page.get_by_label("Find a player").fill("ant 077")
    await expect(rows).to_have_count(2)
    await assert_accessible(page)
    await button(page, "Entrant 077").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Entrant 017")
    await page.keyboard.press("Escape")

    await page.evaluate("() => { print = () => (window.printed = document.querySelectorAll('tbody tr').length) }")
    await page.keyboard.press("Control+p")
    assert await until(lambda: page.evaluate("window.printed")) == 120
    await link(page, "Players").click()
    await expect(rows).to_have_count(101)
    await page.get_by_label("Find a player").fill("entrant 11")
    await expect(rows).to_have_count(11)
    await page.get_by_label("Find a player").fill("l\u2019ast zoe")
    await expect(rows).to_have_text([re.compile("Zoë Last")])


async def test_the_list_is_searched_and_grows_a_page_at_a_time(visitors, people):
    director = await account(people)
    for number in range(11):
        await director.tournaments.create(f"Heat {number} of the Zanzibar cup", "boop", private=True)
    await director.tournaments.create("Zanzibar race", "bugrace")
    page = await visitors.open("/t", director, width=360)
    rows = page.get_by_role("link", name="Zanzibar")
    await page.get_by_label("Find by name").fill("zanzibar")
    await page.wait_for_url("**/t?name=zanzibar")
    await expect(rows).to_have_count(10)
    await button(page, "Show more").click()
    await expect(rows).to_have_count(12)
    await assert_accessible(page)
    await page.get_by_label("Game", exact=True).select_option("bugrace")
    await expect(rows).to_have_count(1)
    await rows.click()
    await expect(link(page, "About")).to_be_visible()
    await page.go_back()
    await expect(page.get_by_label("Find by name")).to_have_value("zanzibar")
    await expect(rows).to_have_count(1)


async def test_the_benchmarks_player_asks_for_what_the_page_does(visitors, people):
    tournament, (real, simulated) = await new_tournament(people, 2, rounds=1)
    page, asked, traffic = await visitors.open("/healthz", real, width=360), set(), Traffic()

    def note(method, url):
        if route := url.partition("/api/v1/")[2]:
            asked.add(kind_of(method, route))

    page.on("request", lambda request: note(request.method, request.url))
    page.on("websocket", lambda socket: note("WS", socket.url))
    await page.goto(f"/t/{tournament.id}")
    await expect(page.get_by_role("rowheader", name="Player 2")).to_be_visible()
    browser = Browser(urlsplit(people.url).port, simulated.token, traffic)
    opponent = PlayersPage(Hall(tournament.id, think=(0, 0), moves=(9, 9)), browser, "standings", seed=1)
    await opponent.open()
    playing = asyncio.create_task(opponent.take_part())
    await until(lambda: any("entrants" in kind for kind in traffic.requests))
    await tournament.start()
    await expect(page.locator(".turn.yours")).to_be_visible()
    match = await table_of(real)
    square = page.locator(f'[data-square="{(await real.match(match)).legal[0][1:]}"]')
    await square.click()
    await until(lambda: "POST matches/ID/actions" in asked & traffic.requests.keys())
    await button(page, "Resign").click()
    await button(page, "Yes, resign").click()
    await link(page, "Back to the tournament").click()
    await expect(page.get_by_role("heading", name="Provisional standings")).to_be_visible()
    await asyncio.wait_for(playing, 30)
    # Only one of the two resigns, and only the first to sit down asks whom the other seat is for.
    # The page's player did not enter on this device, so the page adds its key to the entry.
    only_one = {"POST matches/ID/resign", "POST tournaments/ID/entrants/me/keys"}
    assert (asked ^ traffic.requests.keys()) - {"GET matches/ID/reserved"} == only_one
