"""An opponent at any hour, and a program of one's own."""

import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, link
from tests.support.tournaments import account, refusal


async def test_a_newcomer_plays_the_computer_in_one_click(visitors):
    page = await visitors.open(width=360)
    await button(page.get_by_role("region", name="boop."), "Play the computer").click()
    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.locator(".players li").last).to_contain_text("Easy bot")
    await expect(page.locator(".players .bot-tag")).to_have_count(1)
    await page.locator(".boop-squares button").nth(14).dblclick()
    await expect(page.locator(".moves li")).to_have_count(2)
    await expect(page.locator(".chances")).to_have_count(0)
    await assert_accessible(page)

    await page.locator("#language").click()
    await expect(page.locator(".players li").last).to_contain_text("Лёгкий бот")


async def test_a_bot_fills_a_seat_at_a_delayed_table_at_the_level_last_chosen(visitors, people):
    page = await visitors.open("/", await people.guest("Beetle"))
    race = page.get_by_role("region", name="Bug Race")
    await race.get_by_label("The computer's level").select_option("medium")
    await page.reload()
    await button(race, "Create a table").click()
    await page.get_by_label("Delay for spectators").select_option("30")
    await button(page, "Open the table").click()
    await button(page, "Add a bot").click()
    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.locator(".players")).to_contain_text("Medium bot")
    await expect(page.locator(".match-heading")).to_contain_text("Spectators 30 s behind")


async def test_a_double_click_adds_one_bot(visitors, people):
    host = await people.guest("Host")
    match = await host.create_match("bugrace", 4)
    await host.sit(match)
    page = await visitors.open(f"/m/{match}", host)
    async with page.expect_response("**/bots"):
        await button(page, "Add a bot").evaluate("add => { add.click(); setTimeout(() => add.click(), 200) }")
    await expect(button(page, "Add a bot")).to_be_enabled()
    await expect(page.get_by_role("heading", name="Waiting for 2 more players")).to_be_visible()
    assert sum(map(bool, (await host.match(match)).players)) == 2


async def test_a_bot_account_is_made_challenged_and_shut_out(visitors, people):
    owner = await account(people, "Orange")
    page = await visitors.open("/account", owner)
    name = f"bot-{owner.id}"
    await page.get_by_label("The new bot's name").fill(name)
    await button(page, "Create a bot").click()
    await button(page, "New token").click()
    await page.get_by_label("join queues").check()
    await button(page, "Make the token").click()
    bot = people.onlooker(token := await page.get_by_label("Token", exact=True).input_value())
    await button(page, "Done").click()
    await expect(page.get_by_text(re.compile("play games, join queues,? and enter tournaments"))).to_be_visible()
    assert token not in await page.content()
    await assert_accessible(page)

    await page.get_by_role("link", name=name).click()
    await expect(link(page.get_by_role("main"), "Orange")).to_be_visible()
    await button(page, "Challenge").click()
    await page.get_by_label("I did").check()
    await button(page, "Open the table").click()
    await page.wait_for_url(re.compile("/m/"))
    match = page.url.rpartition("/")[2]
    assert await refusal((await people.guest()).sit(match)) == "seat_reserved"
    await bot.sit(match)
    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.locator(".players .bot-tag")).to_have_count(1)

    await page.goto("/")
    await page.get_by_label("10+5").check()
    await button(page.get_by_role("region", name="boop."), "Play now").click()
    await page.get_by_label("Join the queue that admits bots").check()
    wish = {"game": "boop", "clock": {"initial": 600, "increment": 5}, "bots": True}
    assert (await people.http("POST", "queue", bot, wish)).status < 300
    await page.wait_for_url(re.compile("/m/"))

    await page.goto("/account")
    await confirm(page, "Revoke")
    await expect(page.get_by_text("It has no token yet.")).to_be_visible()
    assert (await people.http("GET", "me", bot)).refusal == (401, "bad_token")
