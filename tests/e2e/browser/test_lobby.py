"""Getting to a table, and away from it."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.platform import until


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_a_friend_opens_the_link_on_a_phone_types_a_name_and_is_playing(visitors):
    host = await visitors.open()
    await assert_accessible(host)
    await host.get_by_role("region", name="boop.").get_by_role("button", name="Create a table").click()
    await host.set_viewport_size({"width": 360, "height": 560})
    await button(host, "Open the table").click()
    await expect(host.get_by_role("dialog").get_by_role("alert")).to_be_in_viewport(ratio=1)
    await host.get_by_label("Your name").fill("Host")
    await host.get_by_role("group", name=re.compile("petted a cat")).get_by_label("My opponent").check()
    await host.get_by_label("Unlisted").check()
    await assert_accessible(host)
    await button(host, "Open the table").click()
    link = await host.get_by_label("Send this link").input_value()

    friend = await visitors.open(link, width=360)
    await friend.get_by_label("Your name").fill("<img src=x>")
    await assert_accessible(friend)
    await friend.keyboard.press("Enter")

    await expect(friend).to_have_title(re.compile("^● Your turn"))
    await expect(host).to_have_title(re.compile("^Waiting for <img src=x>"))
    await expect(host.get_by_role("list", name="Players")).to_contain_text("<img src=x>")
    assert await host.locator("img[src=x]").count() == 0
    assert await friend.evaluate("document.cookie") == ""

    await friend.get_by_role("link", name="fairtable").click()
    await friend.get_by_role("region", name="Your games").get_by_role("link").click()
    await expect(friend).to_have_url(link)


async def test_quick_pairing_resigning_and_a_rematch_with_the_seats_swapped(visitors):
    pages = [await visitors.open(), await visitors.open()]
    for page, name in zip(pages, ["First", "Second"], strict=True):
        card = page.get_by_role("region", name="boop.")
        await card.get_by_label("10+5").check()
        await card.get_by_role("button", name="Play now").click()
        await page.get_by_label("Your name").fill(name)
        await page.keyboard.press("Enter")
        if name == "First":
            await expect(page.get_by_text("You are the only one waiting")).to_be_visible()
            await page.reload()
            await expect(page.get_by_text("You are the only one waiting")).to_be_visible()
    first, second = pages
    await expect(first).to_have_title(re.compile("Your turn"))
    await expect(first.get_by_role("timer").first).to_have_text(re.compile(r"9:\d\d"))
    await expect(first.get_by_role("timer").last).to_have_text("10:00")

    await button(first, "Resign").click()
    await button(first, "Yes, resign").click()
    await expect(second.get_by_role("heading", name="You win!")).to_be_visible()
    await expect(first.get_by_role("heading", name="Second wins")).to_be_visible()
    await assert_accessible(first)

    await button(second, "Rematch").click()
    await expect(second.get_by_text("You have offered a rematch.")).to_be_visible()
    await expect(second.get_by_text(re.compile(r"The offer expires in [12]:\d\d"))).to_be_visible()
    await expect(button(second, "Accept the rematch")).to_have_count(0)
    await button(first, "Decline").click()
    await expect(second.get_by_text("The rematch was declined.")).to_be_visible()
    await expect(button(second, "Rematch")).to_have_count(0)

    await button(first, "Rematch").click()
    await button(second, "Accept the rematch").click()
    await expect(second).to_have_title(re.compile("Your turn"))
    await expect(first).to_have_url(second.url)
    await first.go_back()
    await expect(first.get_by_text("The rematch is being played.")).to_be_visible()


async def test_going_back_or_to_another_site_leaves_the_queue(visitors, people):
    player = await people.guest("Orange")
    page = await visitors.open("/rules/boop", player)

    async def has_left():
        return (await player.ticket()).status == "none"

    for leave in (page.go_back, lambda: page.goto("about:blank")):
        await page.get_by_role("link", name="fairtable").click()
        await page.get_by_role("region", name="boop.").get_by_role("button", name="Play now").click()
        await expect(page.get_by_text("You are the only one waiting")).to_be_visible()
        await leave()
        await until(has_left)


async def test_the_lobby_lists_open_tables_and_live_games_as_they_come(visitors, people):
    page = await visitors.open()
    host, other = await people.guest("Lobby host"), await people.guest()
    match = await host.create_match("bugrace", 2, options={"mode": "expert"})
    await host.sit(match)
    await expect(page.get_by_role("region", name="Open tables").locator(f"[href$='{match}']")).to_contain_text("1/2")
    await other.sit(match)
    await page.get_by_role("region", name="Live games").locator(f"[href$='{match}']").click()
    await expect(page).to_have_title(re.compile("Waiting for Lobby host"))
    await expect(button(page, "Resign")).to_have_count(0)


async def test_a_player_who_goes_offline_is_told_so_and_misses_nothing(visitors, people):
    match, (orange, grey) = await people.table()
    page = await visitors.open(f"/m/{match}", grey)
    await expect(page).to_have_title(re.compile("Waiting"))
    await page.context.set_offline(True)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await orange.act(match, 0, "kc3")
    await page.context.set_offline(False)

    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)
    await expect(page.get_by_role("log")).to_contain_text("c3")


async def test_a_move_makes_a_sound_unless_it_is_muted(visitors, people):
    match, players = await people.table()
    page = await visitors.open(f"/m/{match}")
    await expect(page).to_have_title(re.compile("Waiting"))
    await page.evaluate(
        "window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++; 0"
    )
    await button(page, "Turn sound off").click()
    await players[0].act(match, 0, "ka1")
    await expect(page.get_by_role("log")).to_contain_text("a1")
    assert await page.evaluate("notes") == 0

    await button(page, "Turn sound on").click()
    before = await page.evaluate("notes")
    await players[1].act(match, 1, "kf6")
    await expect(page.get_by_role("log")).to_contain_text("f6")
    assert await page.evaluate("notes") > before


async def test_the_page_speaks_russian_with_its_plurals_and_errors(visitors, people):
    host = await people.guest()
    two_free, one_free = await asyncio.gather(host.create_match("bugrace", 3), host.create_match("bugrace", 2))
    await host.sit(two_free), await host.sit(one_free)

    page = await visitors.open(f"/m/{two_free}", host, language="ru")
    await expect(page.get_by_role("heading", name="Ждём ещё 2 игроков")).to_be_visible()
    await page.goto(f"/m/{one_free}")
    await expect(page.get_by_role("heading", name="Ждём ещё 1 игрока")).to_be_visible()
    await page.goto("/m/boop-0-nothing")
    await expect(page.get_by_role("heading")).to_have_text("Такой партии нет. Проверьте ссылку.")

    await page.get_by_role("button", name="in English").click()
    await page.reload()
    await expect(page.get_by_role("heading")).to_have_text("There is no such game. Check the link.")
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_the_first_load_is_under_150_kb(visitors):
    page = await visitors.open()
    await expect(page.get_by_role("region", name="Open tables")).to_be_visible()
    sizes = await page.evaluate("performance.getEntries().map(e => [e.name, e.transferSize ?? 0])")
    assert sum(size for name, size in sizes if name.endswith(".js")) > 10_000
    assert sum(size for _, size in sizes) < 150_000
    assert re.findall(r"/chunks/(en|ru)-", str(sizes)) == ["en"]
