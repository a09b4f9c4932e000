"""From the call to the ruling, with nothing but clicks."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, network_cut
from tests.support.cases import ruled, won_by
from tests.support.people import events_of
from tests.support.roles import member
from tests.support.tournaments import account, beat, new_tournament, reaches, sit_together

PACK = ".race-dealt button"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def hold_back(page, address):
    """A future of the page's next request to this address, which waits until it is let go."""
    asked = asyncio.Future()
    await page.route(address, lambda route: asked.set_result(route), times=1)
    return asked


async def complain(page, call, text):
    await button(page, call).click()
    await page.get_by_label("What happened?").fill(text)
    await button(page, "Send").click()


async def propose(page, why, *choices):
    for choice in choices:
        await page.get_by_label(choice, exact=True).check()
    await page.get_by_label("Reason, which everyone will see").fill(why)
    await button(page, "Review the ruling").click()
    return page.get_by_role("dialog")


async def test_a_call_stops_the_clocks_and_the_ruling_changes_the_standings(visitors, people):
    tournament, players = await new_tournament(people, 2, format="round_robin")
    await tournament.start()
    match = await sit_together(players)
    mover = players[(await players[0].match(match)).you]
    table = await visitors.open(f"/m/{match}", mover, width=360)
    asked = await hold_back(table, "**/actions")
    await table.get_by_role("button", name=re.compile("^c3")).click()
    answer = await (await asked).fetch()
    await expect(table.get_by_role("list", name="Moves")).to_contain_text("c3")
    await button(table, "Call the arbiter").click()
    await table.get_by_label("What happened?").fill("My clock <b>jumped</b>")
    # A receipt that comes while the form is open is attached too.
    await (await asked).fulfill(response=answer)
    await expect(table.get_by_role("dialog")).to_contain_text("Receipts attached: 1.")
    await button(table, "Send").click()
    await expect(table.locator(".turn")).to_have_text("The clocks are stopped")
    await assert_accessible(table)

    arbiter = await visitors.open(f"/t/{tournament.id}", tournament.director)
    await expect(link(arbiter, "Cases waiting: 1, with clocks stopped: 1")).to_be_visible()
    await arbiter.get_by_role("region", name="The arbiter is called").get_by_role("link").click()
    await button(arbiter, "Take the case").click()
    await expect(arbiter.get_by_role("blockquote")).to_have_text("My clock <b>jumped</b>")
    await expect(arbiter.get_by_role("region", name="Findings")).to_contain_text("the match record agrees")
    await expect(arbiter.get_by_role("region", name="When each action arrived")).to_contain_text("c3")
    await assert_accessible(arbiter)
    dialog = await propose(arbiter, "The clock was tampered with", "Set the result", "Player 2 wins")
    await expect(dialog.get_by_role("row").filter(has_text="Player 2")).to_contain_text("0 → 1")
    await assert_accessible(arbiter)

    # The first try never arrives, and the answer to the second is lost.
    async with network_cut(arbiter, "**/rulings", button(dialog, "Make the ruling").click, delivered=False):
        await expect(dialog.get_by_role("alert")).to_contain_text("your ruling may not have arrived")
        assert (await mover.match(match)).status == "paused"
    async with network_cut(arbiter, "**/rulings", button(dialog, "Make the ruling").click, delivered=True):
        await expect(table.locator(".ruling")).to_contain_text("The result is set: Player 2 wins. “The clock was")
    await expect(arbiter.locator(".decision")).to_have_text("Your ruling is made. The result is set: Player 2 wins.")
    assert [event["type"] for event in events_of(await mover.record(match))].count("ruled") == 1

    await link(arbiter, "To the tournament").click()
    await expect(arbiter.get_by_role("row").nth(1)).to_contain_text("Player 2")
    await expect(arbiter.locator(".queue-badge")).to_have_count(0)
    await link(arbiter, "Log").click()
    await expect(arbiter.get_by_role("listitem").filter(has_text="Ruling")).to_contain_text(
        "Player 2 wins — The clock was tampered with"
    )
    await link(arbiter, "About").click()
    await expect(link(arbiter, "Download the tournament record")).to_be_visible()


async def test_a_look_at_a_hand_is_asked_for_and_told_to_the_table(visitors, people, platform):
    official = await member(platform, people, "Heron", "arbiter")
    match, players = await people.table("bugrace", 3)
    table = await visitors.open(f"/m/{match}", players[0])
    accused = await visitors.open(f"/m/{match}", players[1], width=360)
    await expect(button(accused, "Dispute")).to_be_visible()
    await complain(table, "Dispute", "The deck is rigged")
    case = await link(table.get_by_role("dialog"), "Follow the case").get_attribute("href")
    await button(table, "Back to the table").click()

    await expect(accused.locator(".followed")).to_contain_text("has raised a case about this gameUnread")
    await accused.goto("/account")
    async with accused.expect_response("**/read"):
        await accused.locator(".case-list").get_by_role("link").filter(has_text="Unread").click()
    await link(accused.locator(".case"), "To the table").click()
    await expect(accused.locator(".followed")).to_contain_text("has raised a case about this game")
    await expect(accused.locator(".followed")).not_to_contain_text("Unread")
    await accused.close()

    arbiter = await visitors.open(case, official, width=360)
    seat = arbiter.get_by_role("group", name="As seen by").get_by_role("button").nth(1)
    await seat.click()
    await button(arbiter, "Cancel").click()
    assert (await players[0].match(match)).ruling is None
    await expect(arbiter.locator(PACK)).to_have_count(0)
    await seat.click()
    await button(arbiter, "Look, on the record").click()
    await expect(seat).to_have_attribute("aria-pressed", "true")
    await expect(arbiter.locator(PACK).first).to_be_visible()
    await expect(arbiter.locator(PACK)).to_have_count(await table.locator(PACK).count())
    await expect(table.locator(".ruling")).to_contain_text("Arbiter Heron looked at the game")
    await assert_accessible(arbiter)

    await button(await propose(arbiter, "Deal again", "Order a replay"), "Make the ruling").click()
    await button(table, "To the new table").click()
    await expect(table.get_by_role("heading", name="Waiting for Seat 1 and Seat 2")).to_be_visible()


async def test_an_appeal_in_a_bracket_replays_the_branch(visitors, people):
    tournament, (first, second, third, fourth) = await new_tournament(people, 4, format="knockout")
    official = await account(people, "Heron")
    await tournament.appoint(official.id, "arbiter")
    await tournament.start()
    match = await beat(first, fourth)
    await beat(second, third)
    await reaches(tournament, lambda state: state.round == 2)

    player = await visitors.open(f"/m/{match}", fourth)
    await complain(player, "Call the arbiter", "I never resigned")
    await link(player.get_by_role("dialog"), "Follow the case").click()
    await player.get_by_label("Add a statement").fill("My cat did")
    await button(player, "Add").click()
    arbiter = await visitors.open(player.url)
    await link(arbiter.get_by_role("main"), "Sign in").click()
    await expect(arbiter).to_have_url(re.compile(r"/account\?then=/cases/"))
    await arbiter.context.add_cookies([{"name": "fairtable", "value": official.token, "url": visitors.url}])
    await arbiter.goto(player.url)
    await expect(arbiter.get_by_text("My cat did")).to_be_visible()
    await button(await propose(arbiter, "The resignation is on record"), "Make the ruling").click()

    await player.get_by_label("Why is the ruling wrong?").fill("There are paw prints")
    await assert_accessible(player)
    await button(player, "Appeal").click()
    director = await visitors.open("/cases", tournament.director)
    await director.get_by_role("link").filter(has_text="On appeal").click()
    dialog = await propose(director, "It was the cat", "Set the result", "Player 4 wins")
    await expect(dialog.get_by_role("listitem")).to_contain_text("Final: ")
    asked = await hold_back(director, "**/consequences")
    await dialog.get_by_label("Replay the branch").check()
    await expect(button(dialog, "Make the ruling")).to_be_disabled()
    await (await asked).continue_()
    await expect(dialog).to_contain_text("They are annulled and no longer rated")
    await button(dialog, "Make the ruling").click()
    await expect(director.get_by_text("The games that followed from it are played again")).to_be_visible()
    await expect(player.get_by_role("heading", name="Waiting for Player 2")).to_be_visible()
    await director.goto(f"/t/{tournament.id}/watch")
    await expect(director.get_by_role("option")).to_have_text(["Semi-finals", "Final", "Final (2)"])


async def test_a_result_that_the_bracket_does_not_follow_is_noted_wherever_both_show(visitors, people):
    tournament, (first, second, third, fourth) = await new_tournament(people, 4, format="knockout")
    await tournament.start()
    match = await beat(first, fourth)
    await beat(second, third)
    await reaches(tournament, lambda state: state.round == 2)
    page = await visitors.open(f"/m/{match}", width=360)
    places = won_by(await first.match(match), fourth)
    await ruled(tournament.director, fourth, match, "result", places=places, branch="stand")

    note = page.get_by_text("A ruling changed this game’s result: Player 4 wins.")
    await expect(note).to_be_visible()
    await link(page, "Bracket").click()
    await expect(page.locator(".tie").first).to_contain_text("*")
    await expect(note).to_be_visible()
    await assert_accessible(page)
    await link(page, "Pairings").click()
    await page.get_by_role("radio", name="1", exact=True).check()
    await expect(note).to_be_visible()
    await page.goto(f"{people.url}/t/{tournament.id}/watch?round=1")
    await expect(note).to_have_count(2)
