"""What a player sees when their game moves to another browser, or their table is closed."""

import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import new_tournament, reaches, table_of


async def test_a_game_moves_to_a_second_browser_and_its_table_is_closed(visitors, people):
    tournament, (rival,) = await new_tournament(people, 1, rounds=2, pacing="manual")
    await tournament.import_roster(b"Name\nOrange")
    personal = f"/t/{tournament.id}/join#{(await tournament.entrants())[-1]['link']}"
    laptop = await visitors.open(personal)
    await button(laptop, "That is me: take my place").click()
    await expect(laptop.get_by_role("heading", name="You are in")).to_be_visible()
    await tournament.start(), await tournament.pair(), await tournament.publish()
    await rival.sit(first := await table_of(rival))
    await expect(button(laptop, "Resign")).to_be_visible()

    phone = await visitors.open(personal, width=360)
    await button(phone, "That is me: take my place").click()
    await expect(button(phone, "Resign")).to_be_visible()
    for _ in range(2):
        await expect(laptop.get_by_role("heading", name="This game has moved to another device")).to_be_visible()
        await expect(button(laptop, "Resign")).to_have_count(0)
        await laptop.reload()

    await tournament.unpublish("Wrong <b>colours</b>")
    await expect(phone.get_by_text("The director took back this round: “Wrong <b>colours</b>”")).to_be_visible()
    await expect(link(phone, "Back to the tournament")).to_be_visible()
    await expect(phone.get_by_text(re.compile("Ruling|annulled"))).to_have_count(0)
    await assert_accessible(phone)

    await laptop.goto(f"/m/{first}/replay")
    await expect(laptop.get_by_role("main")).to_contain_text("passed to another player or device.")

    await tournament.pair(), await tournament.publish()
    second = (await reaches(rival.tournament, lambda state: state.my_match not in (None, first))).my_match
    await expect(phone).to_have_url(re.compile(second))
    await rival.tournament.withdraw(1)
    await expect(phone.get_by_text("Your opponent has left the tournament; you win by forfeit.")).to_be_visible()


async def test_a_held_seat_has_a_name_and_a_countdown_and_its_forfeit_is_a_win(visitors, people):
    hurried, (winner, loser) = await new_tournament(people, 2, seating=3, rounds=1)
    await hurried.start()
    await winner.sit(forfeited := await table_of(winner))

    tournament, (player, _) = await new_tournament(people, 2)
    await tournament.start()
    await player.sit(match := await table_of(player))
    page = await visitors.open(f"/m/{match}", player, width=360)
    absent = page.get_by_role("list", name="Players").get_by_role("listitem").filter(has_text="Player 2")
    await expect(absent).to_contain_text("not here yet")
    await expect(page.get_by_text("Seating closes in 1:")).to_be_visible()

    page = await visitors.open(f"/m/{forfeited}", winner)
    await expect(page.get_by_role("heading", name="You win by forfeit")).to_be_visible()
    await expect(page.get_by_text("Player 2 did not sit down in time.")).to_be_visible()
    page = await visitors.open(f"/m/{forfeited}", loser)
    await expect(page.get_by_role("heading", name="You lose by forfeit")).to_be_visible()


async def test_news_reaches_the_banner_and_the_bell_and_is_read_on_every_device(visitors, people):
    tournament, (player, _) = await new_tournament(people, 2, in_person=True, rounds=1)
    phone, laptop = await visitors.open("/", player, width=360), await visitors.open("/ratings", player)
    await tournament.announce(text := "<b>Doors</b> open at six.")
    for page in (phone, laptop):
        await expect(page.get_by_role("region", name="Where you are wanted")).to_contain_text(text)
        await expect(button(page, "Notices: 1 unread")).to_be_visible()
    assert (await phone.locator(".site-header").bounding_box())["height"] < 60, "the header keeps to one line"
    await button(laptop, "Hide this notice").click()
    await expect(phone.get_by_text(text)).to_have_count(0)

    await tournament.start()
    await button(phone, "Notices: 1 unread").click()
    notices = phone.get_by_role("dialog").get_by_role("listitem")
    await expect(notices).to_contain_text(["Round 1: you play at table 1", text])
    await expect(notices.first).to_contain_text("New")
    await expect(button(laptop, "Notices")).to_be_visible()
    await assert_accessible(phone)
    await notices.first.click()
    await expect(phone).to_have_url(re.compile(tournament.id))
    await expect(phone.get_by_role("dialog")).to_have_count(0)
