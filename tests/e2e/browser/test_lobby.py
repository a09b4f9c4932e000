"""Getting to a table, and away from it."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, confirm
from tests.support.platform import until

pytestmark = pytest.mark.empty_site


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
    await friend.get_by_role("region", name="Your move").get_by_role("link").first.click()
    await expect(friend).to_have_url(link)

    await friend.go_back()
    await friend.get_by_role("link", name="Close, decline or resign").click()
    await confirm(friend, "Resign")
    await expect(friend.get_by_text("You have no unfinished games.")).to_be_visible()
    await expect(friend.get_by_role("link", name="To the lobby")).to_be_focused()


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
            # The dialog is back before its player is in the queue again, and whoever joins first sits first.
            async with page.expect_response(lambda reply: reply.request.method == "POST" and "/queue" in reply.url):
                await page.reload()
            await expect(page.get_by_text("You are the only one waiting")).to_be_visible()
            await page.context.set_offline(True)
            await expect(page.get_by_role("dialog")).to_contain_text("Connection lost")
            await page.context.set_offline(False)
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


async def test_whoever_is_let_down_goes_back_to_the_queue_and_whoever_left_is_told_why_they_wait(visitors, people):
    player, leaver = await people.guest("Orange"), await people.guest("Grey")
    pages = [await visitors.open("/", one, width=360) for one in (player, leaver)]
    await button(pages[0].get_by_role("region", name="boop."), "Play now").click()
    await expect(pages[0].get_by_text("You are the only one waiting")).to_be_visible()
    await leaver.join_queue("boop", None, (await people.http("GET", "queue", player)).body["clock"])
    await expect(pages[0]).to_have_url(re.compile("/m/"))
    await leaver.leave_queue()
    await expect(pages[0].get_by_role("dialog")).to_contain_text("Someone did not come to your table")
    await button(pages[1].get_by_role("region", name="boop."), "Play now").click()
    await expect(pages[1].get_by_role("dialog")).to_contain_text(re.compile("you left the queue.*starts in 0:0"))
    for page in pages:
        await expect(page.get_by_role("list", name="Players")).to_contain_text("Grey", timeout=20_000)


async def test_a_table_stays_its_creators_when_a_stranger_leaves_or_resigns_without_a_move(visitors, people):
    host, stranger, quitter = await people.guests(3)
    await host.sit(match := await host.create_match("bugrace", 3))
    await stranger.sit(match)
    own, theirs = [await visitors.open(f"/m/{match}", one, width=360) for one in (host, stranger)]
    await button(theirs, "Leave the table").click()
    await button(theirs.get_by_role("dialog"), "Leave the table").click()
    await expect(theirs.get_by_role("heading", name="Pull up a chair")).to_be_visible()
    await expect(own).to_have_url(re.compile((await host.match(match)).next))
    await expect(own.get_by_label("Send this link")).to_be_visible()

    await host.sit(match := await host.create_match("boop"))
    await quitter.sit(match)
    await quitter.resign(match)
    await own.goto(f"{people.url}/m/{match}")
    await expect(button(own, "Open the table again")).to_be_in_viewport()
    await button(own, "Open the table again").click()
    await button(own.get_by_role("dialog"), "Open the table again").click()
    await expect(own.get_by_label("Send this link")).to_be_visible()

    challenge = await host.create_match("boop", reserved=[None, (await stranger.me()).id])
    await own.goto(f"/m/{challenge}")
    await theirs.goto("/games")
    await button(theirs, "Decline").click()
    await expect(own.get_by_text("The invitation was declined.")).to_be_visible()
    await expect(own.get_by_text("did not come")).to_have_count(0)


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
    assert not re.search(r"/kit\.js|/board\.|/messages/", str(sizes))


async def test_slow_games_are_played_from_the_lobby_by_urgency(visitors, people):
    player, rival = await people.guest("Vera"), await people.guest("Rival")
    page = await visitors.open("/", player, width=360)
    await button(page.get_by_role("region", name="boop."), "Create a table").click()
    await page.get_by_text("3 days", exact=True).click()
    await page.get_by_role("dialog").get_by_text("I did", exact=True).click()
    await button(page, "Open the table").click()
    await expect(page.locator(".match-heading")).to_contain_text("3 days a move")
    await rival.sit(later := page.url.rpartition("/")[2])
    sooner = await player.create_match("boop", clock={"per_move": 24 * 3600})
    await player.sit(sooner, 0)
    await rival.sit(sooner)

    await page.get_by_role("link", name="fairtable").click()
    due = page.get_by_role("region", name="Your move")
    await expect(due.get_by_role("listitem")).to_contain_text(["23 h left", "2 d 23 h left"])
    await expect(page.locator(".calls")).to_have_count(0)
    await assert_accessible(page)
    await due.get_by_role("link").first.click()
    await expect(page).to_have_title(re.compile("Your turn"))
    await page.locator(".boop-squares button").nth(14).dblclick()
    await page.get_by_role("link", name="Next game").press("Enter")
    await expect(page).to_have_url(re.compile(later))
    await page.locator("#language").click()
    await expect(page.locator(".match-heading")).to_contain_text("3 дня на ход")
