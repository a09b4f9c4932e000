from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, network_cut
from tests.support.chat import texts
from tests.support.tournaments import new_tournament, sit_together

MARKUP = '<img src=x onerror="alert(1)"> https://example.org\nsecond line'


async def test_a_player_chats_beside_the_board_and_the_director_settles_a_report(visitors, people):
    tournament, (ann, bob) = await new_tournament(people, 2)
    await tournament.start()
    match = await sit_together([ann, bob])
    phone = await visitors.open(f"/m/{match}", ann, width=360)
    board, log, field = phone.locator(".board"), phone.get_by_role("log"), phone.get_by_role("textbox", name="Message")
    where = "board => [board.getBoundingClientRect().top + scrollY, board.offsetWidth, board.offsetHeight]"
    await (square := phone.locator('[data-square="c3"]')).focus()
    before = await board.evaluate(where)

    await bob.chat.room(match).send(MARKUP)
    await expect(button(phone, "Read the new message")).to_be_in_viewport()
    await expect(square).to_be_focused()
    await button(phone, "Read the new message").click()
    await expect(log.locator(".said")).to_have_js_property("innerText", MARKUP)
    await expect(log.locator("img, a")).to_have_count(0)
    assert await board.evaluate(where) == before

    await field.fill("Good luck")
    async with network_cut(phone, "**/messages", lambda: field.press("Enter"), delivered=True):
        await expect(phone.locator(".table-chat").get_by_role("alert")).to_be_visible()
        await expect(field).to_have_value("Good luck")
    await field.press("Enter")
    await expect(field).to_have_value("")
    assert await texts(bob, match) == [MARKUP, "Good luck"]
    await button(log, "Actions for this message").first.click()
    await assert_accessible(phone)
    await confirm(phone, "Report")
    await expect(phone.get_by_text("The message is reported.")).to_be_visible()

    await bob.chat.line(tournament.id, bob.number).send("A question.")
    desk = await visitors.open(f"/t/{tournament.id}", tournament.director)
    await desk.get_by_role("link", name="something new").click()
    await desk.get_by_role("button", name="Private lines").click()
    await desk.get_by_role("button", name="Player 2").click()
    await expect(desk.get_by_role("log")).to_contain_text("A question.")
    await desk.get_by_role("button", name="Moderation").click()
    await button(desk, "Silence").click()
    await button(desk.get_by_role("dialog"), "Silence").click()
    await expect(button(desk, "End the silence")).to_be_visible()
    await assert_accessible(desk)
    await confirm(desk, "Delete")
    await expect(desk.get_by_text("No report is waiting.")).to_be_visible()
    await expect(log.locator(".said")).to_have_text(["Good luck"])
