"""The Bug Race board, played through a real browser."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.people import play_out

START = "1 3,2,1 3,2,1"
FRONT, MIDDLE = "L1R1", "L2R2"


def board(page):
    return page.locator(".race-board")


def button(page, name):
    return board(page).get_by_role("button", name=name)


async def assert_close_up(page, left, right):
    legs = re.compile(f"left legs on {left}; right legs on {right}")
    await expect(page.locator(".race-close-up")).to_have_accessible_name(legs)


async def decide(page, step):
    """Keeps the first card, or runs with the hand as it lies."""
    await page.locator(f'.race-board[data-step="{step}"]').locator("[data-card], .race-actions .primary").first.click()


async def ready_to_run(people):
    """A match in which seat 0 is to run with the front legs' card and the middle legs', and seat 1 has planned."""
    match, players = await people.table("bugrace", options={"deck": [FRONT, FRONT, MIDDLE, MIDDLE]})
    frames = [await player.match(match) for player in players]
    # Whatever the deal, both keeping their first card leaves each seat with one of each.
    for player, frame in zip(players, frames, strict=True):
        await player.act(match, frame.step, frame.legal[0])
    frame = await players[1].match(match)
    await players[1].act(match, frame.step, frame.legal[0])
    return match, players


async def test_three_browsers_race_through_a_reload_and_an_outage(visitors, people):
    # Every card has both front legs, so that the race is short.
    deck = ["L1L2L3R1", "L1R1R2R3", "L1L2R1R2", "L1L3R1R3"] * 4
    match, players = await people.table("bugrace", 3, options={"mode": "expert", "track": 3, "deck": deck})
    pages = [
        await visitors.open(f"/m/{match}", player, width=width)
        for player, width in zip(players, (1280, 360, 1280), strict=True)
    ]
    spectator = await visitors.open(f"/m/{match}")
    await expect(board(spectator)).to_have_attribute("data-bugs", "|".join([START] * 3))
    await expect(spectator.locator(".race-card")).to_have_count(0)

    async def next_decision(step):
        async for frame in players[0].frames(match):
            if frame.status == "over" or (frame.to_act and frame.step > step):
                return frame
        raise AssertionError("the stream ended early")

    frame, decisions = await next_decision(-1), 0
    while frame.status != "over":
        decisions += 1
        if decisions == 2:
            await pages[0].reload()
        if decisions == 3:
            await decide(pages[1], frame.step)
            await expect(pages[1].locator(".race-held .race-card")).to_have_count(3)
            await pages[1].context.set_offline(True)
            await asyncio.gather(decide(pages[0], frame.step), decide(pages[2], frame.step))
            frame = await next_decision(frame.step)
            await expect(pages[1].get_by_text("Connection lost")).to_be_visible()
            await pages[1].context.set_offline(False)
        await asyncio.gather(*(decide(page, frame.step) for page in pages))
        frame = await next_decision(frame.step)

    assert frame.view["finished"]
    for page in [*pages, spectator]:
        await expect(board(page)).to_have_attribute("data-bugs", "|".join(frame.view["bugs"]))
        await expect(page.locator('.race-nameplate[data-status="finished"]')).to_have_count(len(frame.view["finished"]))


async def test_the_order_of_the_cards_decides_where_the_bug_ends(visitors, people):
    match, players = await ready_to_run(people)
    page = await visitors.open(f"/m/{match}", players[0], width=360)
    await assert_close_up(page, "4, 3, 1", "4, 3, 1")
    await expect(page.locator(".race-outcome")).to_have_text("Leg steps: 4 of 4. Body: +1.")

    await page.click(f'[data-order="{MIDDLE}"]')
    await assert_close_up(page, "4, 2, 1", "4, 2, 1")
    await expect(button(page, "no step for left middle and right middle")).to_be_focused()
    for needed in (page.locator(".race-close-up"), page.locator("[data-order]").last):
        await expect(needed).to_be_in_viewport(ratio=1)
    await assert_accessible(page)

    await button(page, "Run!").click()
    await expect(board(page)).to_have_attribute("data-bugs", "2 4,2,1 4,2,1|2 4,3,1 4,3,1")


async def test_stepping_explains_a_refusal_and_undoes(visitors, people):
    match, players = await ready_to_run(people)
    page = await visitors.open(f"/m/{match}", players[0])
    await button(page, "Step by step").click()
    await page.click(f'[data-play="{MIDDLE}"]')
    await page.click('[data-part="L2"]')
    await expect(page.locator(".race-outcome")).to_have_text("L2 would tangle with L1. Step L1 first.")
    await button(page, "Run!").click()
    await expect(page.locator(".race-outcome")).to_have_text("A run uses every card. Still to play: L1R1.")
    await assert_accessible(page)

    # Presses made while an answer is late must all count, in order.
    answering = asyncio.Event()

    async def late(route):
        await answering.wait()
        await route.continue_()

    await page.route("**/preview", late)
    await button(page, "Undo").click()
    for press in (f'[data-play="{FRONT}"]', '[data-part="L1"]', '[data-part="R1"]'):
        await page.click(press)
    answering.set()
    await assert_close_up(page, "4, 2, 1", "4, 2, 1")

    await button(page, "Undo").click()
    await assert_close_up(page, "4, 2, 1", "3, 2, 1")
    await page.click(f'[data-play="{MIDDLE}"]')
    await button(page, "Run!").click()
    await expect(page.get_by_role("dialog")).to_contain_text("This run takes 1 of 4 possible steps.")
    await button(page, "Keep planning").click()

    await button(page, "Order cards").click()
    await assert_close_up(page, "4, 3, 1", "4, 3, 1")
    await button(page, "Step by step").click()
    await assert_close_up(page, "4, 2, 1", "3, 2, 1")
    await page.click('[data-part="L2"]')
    await button(page, "Run!").click()
    await button(page, "Run anyway").click()
    await expect(board(page)).to_have_attribute("data-bugs", "1 4,3,1 3,2,1|2 4,3,1 4,3,1")


async def test_a_second_tap_does_not_keep_a_card_from_the_next_pack(visitors, people):
    match, (player, rival) = await people.table("bugrace", options={"mode": "expert"})
    page = await visitors.open(f"/m/{match}", player, width=360)
    frame = await rival.match(match)
    await rival.act(match, frame.step, frame.legal[0])
    await page.locator("[data-card]").first.evaluate(
        """(card) => new Promise((done) => {
          const board = card.closest(".race-board");
          new MutationObserver((_, observer) => {
            observer.disconnect();
            done(board.querySelector(".race-dealt button").click());
          }).observe(board, { attributeFilter: ["data-step"] });
          card.click();
        })"""
    )
    await expect(page.locator("[data-card]")).to_have_count(3)
    assert len((await player.match(match)).view["hand"]) == 1


async def test_a_racer_is_told_each_time_that_the_clock_runs_out(visitors, people):
    players = await people.guests(2)
    match = await players[0].create_match("bugrace", clock={"per_move": 1})
    await players[1].sit(match)
    page = await visitors.open(f"/m/{match}", players[0], width=360)
    await page.get_by_role("button", name="Sit down").click()
    # The two run out together, so the one in the first seat retires first, and the other wins.
    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    await page.get_by_role("slider").press("Home")
    for told in ("kept a card for you. The third time in a row retires you.", "not sent were dropped. That is twice"):
        for _ in range(2):
            await page.get_by_role("slider").press("ArrowRight")
        await expect(board(page).get_by_role("alert")).to_contain_text(told)

    loser = await visitors.open(f"/m/{match}", players[1])
    await expect(board(loser).get_by_role("alert")).to_contain_text("three times in a row, so you are retired")


async def test_a_racer_resigns_once_and_the_race_ends_in_order_of_place(visitors, people):
    match, players = await people.table("bugrace", 3, clock={"per_move": 600})
    page = await visitors.open(f"/m/{match}", players[0], width=360)
    resign = page.get_by_role("button", name="Resign", exact=True)
    await resign.click()
    await page.get_by_role("button", name="Yes, resign").click()
    await expect(page.locator(".turn")).to_have_text("You are out. The others play on.")
    await expect(resign).to_have_count(0)
    await expect(page.locator(".players li").first).to_have_text("ASeat 0retired · you")
    await expect(page.locator(".race-nameplate b")).to_have_text(["A", "B", "C"])

    await players[2].resign(match)
    places = page.get_by_role("list", name="Final places").get_by_role("listitem")
    await expect(places).to_have_text(["1stBSeat 1", "2ndCSeat 2", "3rdASeat 0you"])
    await expect(places.last).to_be_in_viewport(ratio=1)
    await expect(page.locator(".race-nameplate b")).to_have_text(["3rd", "1st", "2nd"])
    await assert_accessible(page)


async def test_a_round_by_keyboard_alone(visitors, people):
    match, (player, rival) = await people.table("bugrace")
    page = await visitors.open(f"/m/{match}", player)
    first_card = page.locator("[data-card]").first
    await expect(first_card).to_be_visible()
    await assert_accessible(page)
    for _ in range(30):
        await page.keyboard.press("Tab")
        if await page.locator("[data-card]:focus").count():
            break

    for next_focus in (button(page, "Run!"), first_card):
        await page.keyboard.press("Enter")
        await expect(board(page).get_by_role("heading", name="Waiting for the others")).to_be_focused()
        frame = await rival.match(match)
        await rival.act(match, frame.step, frame.legal[0])
        await expect(next_focus).to_be_focused()
    await expect(board(page)).to_contain_text("Round 2")


async def test_bugs_walk_step_by_step_while_play_goes_on(visitors, people):
    match, (player, _) = await ready_to_run(people)
    page = await visitors.open(f"/m/{match}", player, motion=True)
    await expect(button(page, "Run!")).to_be_visible()
    await page.evaluate(
        """() => {
          window.poses = new Set();
          const bug = document.querySelector(".race-table .race-bug");
          new MutationObserver(() => poses.add(bug.innerHTML)).observe(bug, { attributes: true, subtree: true });
        }"""
    )
    await button(page, "Run!").click()
    # This deck is shuffled after every round, so the next deal is a frame that arrives in mid-walk.
    await page.wait_for_selector(".race-board:has([data-walking]):has([data-card])")
    await expect(page.locator("[data-walking]")).to_have_count(0)
    assert await page.evaluate("poses.size") > 5

    still = await visitors.open(f"/m/{match}", player)
    drawn = [shown.locator(".race-table .race-bug").first for shown in (page, still)]
    feet = "bug => [...bug.querySelectorAll('rect')].map((foot) => foot.getAttribute('y'))"
    assert await drawn[0].evaluate(feet) == await drawn[1].evaluate(feet)


async def test_a_replay_shows_every_pack(visitors, people):
    match, players = await people.table("bugrace", 3, options={"track": 1})
    await play_out(match, players)
    page = await visitors.open(f"/m/{match}/replay")
    await page.get_by_role("slider").press("Home")
    await expect(board(page).get_by_role("list", name="Pack").locator(".race-card")).to_have_count(6)


async def test_a_table_draws_before_it_fills(visitors, people):
    player = await people.guest()
    match = await player.create_match("bugrace", 4, options={"track": 100})
    page = await visitors.open(f"/m/{match}", width=360)
    await expect(page.locator(".race-table .race-bug")).to_have_count(4)
    await assert_accessible(page)


async def test_the_rules_page_is_accessible(visitors):
    page = await visitors.open("/rules/bugrace", width=360, dark=True, language="ru")
    await expect(page.get_by_role("heading", name="Как ходит жук")).to_be_visible()
    await assert_accessible(page)
