"""Brackets, labels and lists, as they read on a phone and on paper."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import account, beat, new_tournament, table_of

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
    await expect(page.get_by_text("Upper bracket, stage 1 · game 2, you lead 1–0")).to_be_visible()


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
