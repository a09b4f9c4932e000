"""A director slips, and puts it right on the page."""

import re
import time

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, confirm_with_reason, link

AT_A_TABLE = re.compile("/m/")


async def create(people, username, **settings):
    director = await people.guest()
    await people.http("POST", "accounts", director, {"username": username, "password": "a long password"})
    created = await people.http("POST", "tournaments", director, {"name": "Friday", "game": "boop", **settings})
    return director, created.body["id"]


async def join(visitors, event, name):
    page = await visitors.open(f"/t/{event}", width=360)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the tournament").click()
    await expect(heading(page, "You are in")).to_be_visible()
    return page


async def add_roster(people, director, event, *names):
    """Gives each name's personal link."""
    added = await people.http("POST", f"tournaments/{event}/roster", director, data="\n".join(("Name", *names)))
    assert added.status == 200
    entrants = (await people.http("GET", f"tournaments/{event}/entrants", director)).body["entrants"]
    return {entrant["name"]: f"/t/{event}/join#{entrant['link']}" for entrant in entrants if entrant["link"]}


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def next_step(desk):
    return desk.get_by_role("region", name="Next step")


async def test_an_evening_with_slips(visitors, people):
    director, event = await create(people, "slip-desk", rounds=2, rest=600)
    route = f"tournaments/{event}"
    await add_roster(people, director, event, "Orange")
    rival = await people.guest()
    await people.http("POST", f"{route}/entrants", rival, {})

    # Orange is on the roster, and joins by the public link.
    orange, desk = await join(visitors, event, "Orange"), await visitors.open(f"/t/{event}", director)
    await expect(orange.get_by_text("This name is also on the director's roster")).to_be_visible()
    await expect(next_step(desk)).to_contain_text("Entered more than once: Orange")
    await button(desk.get_by_role("row").filter(has_text="Same name as no. 3"), "Orange").click()
    await desk.get_by_label("Reason").fill("One person")
    await assert_accessible(desk)
    await button(desk, "Merge").click()
    await expect(button(desk, "Orange")).to_have_count(1)
    await expect(orange.get_by_text("This name is also")).to_have_count(0)

    # The clock is wrong, and the round is out.
    await confirm(desk, "Start the tournament")
    await expect(orange).to_have_url(AT_A_TABLE)
    await link(desk, "Manage").click()
    await confirm(desk, "Take back round 1")
    await expect(desk.get_by_role("dialog").get_by_role("alert")).to_have_text("Give a reason.")
    await button(desk, "Go back").click()
    await confirm_with_reason(desk, "Take back round 1", "Wrong clock")
    await expect(orange.get_by_text("Round 1 was taken back, and does not count. Wrong clock")).to_be_visible()
    await expect(orange.get_by_text("Paused while the director puts something right")).to_be_visible()
    await link(orange, "Back to the tournament").click()
    await link(desk, "Change the settings").click()
    await desk.get_by_text("Format and clock").click()
    await desk.get_by_label("15+10").check()
    await desk.get_by_label("Reason").fill("As announced")
    await button(desk, "Save").click()
    await expect(orange.get_by_text("15+10")).to_be_visible()

    # A latecomer is to be the top seed.
    await confirm_with_reason(next_step(desk), "Go back to entry", "Grey is at the door")
    await expect(orange.get_by_text("entry is open again. Grey is at the door")).to_be_visible()
    await assert_accessible(orange)
    await add_roster(people, director, event, "Grey")
    await link(desk, "Players").click()
    await link(desk, "Seed by hand").click()
    await button(desk, "Move Grey up").press("Enter")
    await desk.keyboard.press("Enter")
    await expect(desk.get_by_label("Seed of Grey")).to_have_value("1")
    await desk.get_by_label("Seed of Orange").fill("3")
    await desk.keyboard.press("Enter")
    await desk.get_by_label("Reason").fill("Last year's winner")
    await assert_accessible(desk)
    await button(desk, "Save the seeding").click()
    await expect(desk.get_by_role("row").filter(has_text="Grey")).to_contain_text("seed 1")
    await expect(desk.get_by_role("row").filter(has_text="Orange")).to_contain_text("seed 3")
    await button(desk, "Grey").click()
    await confirm_with_reason(desk, "Remove the entry", "Only came to watch")
    await expect(button(desk, "Grey")).to_have_count(0)

    # Everyone is out of the room when the round starts.
    await orange.goto("/t")
    await people.http("PATCH", route, director, {"seating": 0.2})
    await confirm(desk, "Start the tournament")
    await expect(next_step(desk)).to_contain_text("Nobody came to the first round")
    await orange.goto(f"/t/{event}")
    await expect(orange.get_by_text("Paused: nobody came to the first round")).to_be_visible()
    await confirm_with_reason(next_step(desk), "Take back round 1", "Fire alarm")
    await expect(heading(orange, "You are in")).to_be_visible()

    # The evening is ended a round too soon.
    await people.http("PATCH", route, director, {"seating": 120, "rest": 0, "pacing": "manual"})
    await button(desk, "Resume").click()
    for round in (1, 2):
        await button(desk, f"Pair round {round}").click()
        await button(desk, f"Publish round {round}").click()
        await expect(desk.get_by_text("1 game is still being played")).to_be_visible()
        await expect(link(desk, "Review the pairings")).to_have_count(0)
        match = await table_of(people, route, rival)
        await expect(orange).to_have_url(re.compile(match))
        await rival.sit(match)
        await rival.resign(match)
        if round == 1:
            await link(desk, "Manage").click()
            await confirm_with_reason(desk, "Take back round 1", "Just to see")
            await expect(desk.get_by_role("dialog").get_by_role("alert")).to_contain_text(
                "Correct the result under Pairings"
            )
            await button(desk, "Go back").click()
            await confirm(desk, "End early")
            await expect(heading(orange, "Thank you for playing")).to_be_visible()
            await confirm_with_reason(next_step(desk), "Reopen the tournament", "One round is left")
    await confirm_with_reason(next_step(desk), "Add rounds", "There is time")
    await expect(button(desk, "Pair round 3")).to_be_visible()

    await link(desk, "Log").click()
    await expect(desk.locator(".tournament-log li").filter(has_text=re.compile("—|Paused|Grey"))).to_contain_text(
        [
            "Settings changed: Rounds → 3 — There is time",
            "Tournament reopened — One round is left",
            "Taken back: Round 1 — Fire alarm",
            "Paused for a director: nobody came to the first round",
            "Entry removed: Grey — Only came to watch",
            "Seeding changed — Last year's winner",
            "Back to entry — Grey is at the door",
            "Settings changed: Clock → 15+10 — As announced",
            "Taken back: Round 1 — Wrong clock",
            "Entries merged: Orange, Orange — One person",
        ]
    )


async def table_of(people, route, player):
    seen = (await people.http("GET", route, player)).body
    while not seen["you"]["table"]:
        seen = (await people.http("GET", f"{route}?unless={seen['tag']}&wait=5", player)).body
    return seen["you"]["table"]["match"]


async def test_a_player_is_told_what_became_of_their_entry(visitors, people):
    director, event = await create(people, "entry-desk", entry="invite", starts_at=int(time.time() * 1000) - 1)
    links = await add_roster(people, director, event, "Orange", "Grey", "Absent")
    desk = await visitors.open(f"/t/{event}", director)
    await expect(next_step(desk)).to_contain_text("The start time has passed")
    phone, laptop = [await visitors.open(links["Orange"], width=width) for width in (360, 1280)]
    for page in (phone, laptop):
        await button(page, "That is me: take my place").click()
        await expect(heading(page, "You are in")).to_be_visible()
    await expect(heading(phone, "Your place has moved to another browser")).to_be_visible()

    await button(desk, "Orange").click()
    await confirm_with_reason(desk, "Withdraw", "Fee not paid")
    await expect(laptop.get_by_role("region", name="Your place")).to_contain_text("Fee not paidOnly a director")
    await expect(button(laptop, "Come back in")).to_have_count(0)
    await confirm_with_reason(desk, "Reinstate", "Paid")
    await button(desk, "Close").click()

    await phone.goto(links["Absent"])
    await button(phone, "That is me: take my place").click()
    await expect(heading(phone, "You are in")).to_be_visible()
    await button(desk, "Absent").click()
    await confirm_with_reason(desk, "Remove the entry", "Another club")
    await expect(heading(phone, "Your entry was removed, or merged with another")).to_be_visible()

    await button(desk, "Grey").click()
    await button(desk, "Check in without a device").click()
    await expect(button(desk, "Move back to a device")).to_be_visible()
    await button(desk, "Close").click()
    await confirm(desk, "Start the tournament")
    await expect(heading(laptop, "Round 1: you play at table 1")).to_be_visible()
    await expect(next_step(desk)).to_contain_text("1 real board is waiting for a result")


async def test_a_finalist_who_withdrew_is_reinstated_after_the_final(visitors, people):
    director, event = await create(people, "final-desk", format="knockout", pacing="manual")
    await people.http("POST", f"tournaments/{event}/entrants", await people.guest(), {})
    orange, desk = await join(visitors, event, "Orange"), await visitors.open(f"/t/{event}", director)
    await confirm(desk, "Start the tournament")
    await expect(orange.get_by_text("The next round is being prepared")).to_be_visible()
    await confirm(orange, "Withdraw")
    await button(orange, "Come back in").click()
    await confirm(orange, "Withdraw")
    await expect(button(orange, "Come back in")).to_be_visible()
    await button(desk, "Pair round 1").click()
    await button(desk, "Publish round 1").click()
    await expect(next_step(desk)).to_contain_text("Play is over")
    await expect(button(orange, "Come back in")).to_have_count(0)
    await link(desk, "Players").click()
    await button(desk, "Orange").click()
    await confirm_with_reason(desk, "Reinstate", "A wrong tap")
    await expect(heading(orange, "You are in")).to_be_visible()


async def test_staff_are_asked_and_can_step_down(visitors, people):
    director, event = await create(people, "staff-desk")
    helper = await people.guest()
    await people.http("POST", "accounts", helper, {"username": "asked-arbiter", "password": "a long password"})
    desk, page = await visitors.open(f"/t/{event}/desk", director), await visitors.open(f"/t/{event}", helper)
    for answer in ("Decline", "Accept"):
        await desk.get_by_label("Their username").fill("asked-arbiter")
        await button(desk, "Invite").click()
        await expect(desk.get_by_text("has not accepted yet")).to_be_visible()
        await page.goto("/t")
        await page.get_by_role("listitem").filter(has_text="Invitation").get_by_role("link").click()
        await button(page, answer).click()
        await expect(desk.get_by_text("has not accepted yet")).to_have_count(0)
    await expect(button(desk, "Step down")).to_have_count(0)
    await link(page, "About").click()
    await confirm(page, "Step down")
    await expect(button(desk, "Remove")).to_have_count(0)
    await expect(link(page, "Manage")).to_have_count(0)
