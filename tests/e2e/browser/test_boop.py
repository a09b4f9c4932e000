"""The boop. board, played as people play it."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, network_cut

GAME = ["ka1", "kf6", "kc1", "kd6", "kd1", "kc6", "kc1", "kd6", "cd3", "cb1", "cf3", "cc3", "cd3"]
WON = ".g..../....../....../.G.OOO/....../.G..o. g 4,0 4,1"
NEIGHBOURS = "....../....../....../..o.../....../g..... o 7,0 7,0"
GAP_IN_FIVE = "....../....../....../.oo.oo/....../...... o 4,0 8,0"
LAST_KITTEN = "o.o.o./....../o....o/....../....../oo.... o 1,0 8,0"


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def prompt(page):
    return page.locator(".boop-prompt p")


async def shows(page, position):
    await expect(page.locator("[data-position]")).to_have_attribute("data-position", position)


async def orange_at(position, visitors, people, **browser):
    match, (orange, _) = await people.table("boop", options={"position": position})
    page = await visitors.open(f"/m/{match}", who=orange, **browser)
    await expect(prompt(page)).to_contain_text("Put a kitten")
    return page


async def reply(client, match, step, move):
    async for frame in client.frames(match):
        if frame.step == step and frame.legal:
            await client.act(match, step, move)
            return


async def test_two_browsers_click_their_way_to_a_win(visitors, people):
    match, players = await people.table("boop")
    pages = [await visitors.open(f"/m/{match}", who=player) for player in players]
    await expect(pages[0].locator(".boop-hint")).to_contain_text("boops all its neighbours", use_inner_text=True)
    for number, move in enumerate(GAME):
        page = pages[number % 2]
        if move[0] == "c":
            await page.locator('[data-kind="cat"]').click()
        await square(page, move[1:]).click()
    for page in pages:
        await shows(page, WON)
        await expect(square(page, "e3")).to_have_accessible_name("e3, orange cat, winning cat")
        await expect(page.get_by_role("button", name="Rematch")).to_be_visible()
        await expect(prompt(page)).to_have_text("Orange cat on d3 Three cats in a row!")
    await assert_accessible(pages[0])


async def test_pointing_previews_and_a_late_answer_is_ignored(visitors, people):
    page = await orange_at(NEIGHBOURS, visitors, people)
    held = asyncio.Queue()
    await page.route("**/preview", held.put, times=1)
    await square(page, "d2").hover()
    late = await held.get()

    await square(page, "b2").hover()
    await expect(prompt(page)).to_have_text("Kitten on b2 Boops 2 pieces, 1 falls off")
    async with page.expect_request_finished(lambda request: request == late.request):
        await late.continue_()
    await assert_accessible(page)
    await expect(page.locator("[data-booped]")).to_have_attribute("data-booped", "c3 d4")
    await expect(page.locator("[data-fell]")).to_have_attribute("data-fell", "a1")

    await page.route("**/preview", lambda route: route.abort())
    await square(page, "d2").hover()
    await expect(page.locator("[data-booped]")).to_have_attribute("data-booped", "c3 b4")
    await shows(page, NEIGHBOURS)


async def test_overlapping_lines_are_chosen_on_the_bed(visitors, people):
    page = await orange_at(GAP_IN_FIVE, visitors, people)
    await square(page, "d3").click()
    await expect(square(page, "d3")).to_have_accessible_name("d3, orange kitten, last move, can graduate")
    await assert_accessible(page)
    await page.get_by_role("button", name="Cancel").click()
    await expect(square(page, "d3")).to_have_accessible_name("d3, empty")
    await expect(square(page, "d3")).to_be_focused()

    await page.keyboard.press("Enter")
    await expect(prompt(page)).to_contain_text("Who graduates?")
    await page.keyboard.press("Escape")
    await expect(square(page, "d3")).to_have_accessible_name("d3, empty")

    for name in ("d3", "c3", "e3"):
        await square(page, name).click()
    await shows(page, "....../....../....../.o...o/....../...... g 3,3 8,0")


async def test_on_a_phone_the_first_tap_previews_and_the_second_plays(visitors, people):
    page = await orange_at(LAST_KITTEN, visitors, people, width=360, dark=True)
    await square(page, "e2").tap()
    await square(page, "c1").tap()
    await expect(prompt(page)).to_have_text("Tap c1 again to play You choose who graduates")
    await square(page, "c1").tap()
    await square(page, "a6").tap()
    await expect(prompt(page)).to_have_text("Graduate a6? Tap again to confirm.")
    await square(page, "b1").tap()
    await expect(prompt(page)).to_contain_text("Pick b1 again for it alone")
    await assert_accessible(page)
    await square(page, "b1").tap()
    await shows(page, "o.o.o./....../o....o/....../....../o.o... g 0,1 8,0")


async def test_the_keyboard_alone_wins_a_game(visitors, people):
    match, (orange, grey) = await people.table("boop")
    page = await visitors.open(f"/m/{match}", who=orange)
    await expect(prompt(page)).to_contain_text("Put a kitten")
    await expect(page.locator('[data-square][tabindex="0"]')).to_have_count(1)
    for _ in range(30):
        await page.keyboard.press("Tab")
        if here := await page.evaluate("document.activeElement.dataset.square"):
            break

    for step, move in enumerate(GAME):
        if step % 2:
            await reply(grey, match, step, move)
            continue
        for axis, (less, more) in enumerate([("ArrowLeft", "ArrowRight"), ("ArrowDown", "ArrowUp")]):
            distance = ord(move[1 + axis]) - ord(here[axis])
            for _ in range(abs(distance)):
                await page.keyboard.press(more if distance > 0 else less)
        here = move[1:]
        await expect(square(page, here)).to_be_enabled()
        await page.keyboard.press(move[0])
        await page.keyboard.press("Enter" if step % 4 else "Space")
    await shows(page, WON)


async def test_a_piece_lands_before_the_answer_and_motion_ends_on_the_position(visitors, people):
    page = await orange_at(NEIGHBOURS, visitors, people, motion=True)
    held = asyncio.Queue()
    await page.route("**/actions", held.put)
    await page.evaluate("window.seen = []; addEventListener('animationend', (e) => seen.push(e.animationName))")
    await square(page, "b2").click()
    await expect(square(page, "b2")).to_have_accessible_name("b2, orange kitten, last move")
    await shows(page, NEIGHBOURS)

    await (await held.get()).continue_()
    await shows(page, "....../....../...o../....../.o..../...... g 6,0 8,0")
    await expect(page.locator(".boop-fell")).to_have_css("opacity", "0")
    await expect(page.locator(".boop-booped")).to_have_css("transform", "none")
    seen = await page.evaluate("new Promise((done) => requestAnimationFrame(() => done(seen)))")
    assert [name for name in seen if name.startswith("boop-")] == ["boop-land", "boop-slide", "boop-tumble"]


async def test_a_move_is_made_once_wherever_the_network_is_cut(visitors, people):
    match, (orange, grey) = await people.table("boop")
    page = await visitors.open(f"/m/{match}", who=orange)
    for step, name, delivered in ((0, "a1", False), (2, "c1", True)):
        await expect(prompt(page)).to_contain_text("Put a kitten")
        async with network_cut(page, "**/actions", square(page, name).click, delivered=delivered):
            await expect(page.get_by_text("Connection lost")).to_be_visible()
            await expect(page.locator(".turn")).to_have_text("Sending your move…")
            assert (await grey.match(match)).step == step + delivered
        await reply(grey, match, step + 1, GAME[step + 1])
    await expect(page.locator(".moves button")).to_contain_text(GAME[:4])
    assert (await grey.match(match)).step == 4
    await expect(page.locator(".banner, .refusal")).to_have_count(0)


async def test_a_small_phone_shows_all_that_a_move_needs_and_large_text_fits(visitors, people):
    match, (orange, _) = await people.table("boop", clock={"initial": 300})
    page = await visitors.open(f"/m/{match}", who=orange, width=360, language="ru")
    await page.set_viewport_size({"width": 360, "height": 640})
    for needed in (".turn.yours", ".players", ".boop-bed", ".boop-pools", ".boop-hint"):
        await expect(page.locator(needed)).to_be_in_viewport(ratio=1)

    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    for control in await page.locator(".site-header nav .button").all():
        await expect(control).to_be_in_viewport(ratio=1)
    await assert_accessible(page)


async def test_a_double_click_does_not_press_what_its_first_half_brought_up(visitors, people):
    match, (orange, grey) = await people.table("boop")
    page = await visitors.open(f"/m/{match}", who=orange)
    await button(page, "Resign").click()
    box = await button(page, "Yes, resign").bounding_box()
    await button(page, "Play on").click()
    await button(page, "Resign").evaluate(
        "(it, {x, y}) => Object.assign(it.style, {position: 'fixed', left: `${x}px`, top: `${y}px`, zIndex: 9})",
        box,
    )
    await button(page, "Resign").dblclick()
    await button(page, "Play on").click()
    assert (await grey.match(match)).status == "playing"


async def test_clocks_ignore_the_devices_own_and_a_rewound_game_shows_those_of_that_move(visitors, people):
    match, (orange, grey) = await people.table("boop", clock={"initial": 900})
    page = await visitors.open(f"/m/{match}", who=orange)
    running = page.locator(".players .acting .clock")
    for jump in (3_600_000, -3_600_000):
        await page.evaluate("jump => { Date.now = () => new Date().getTime() + jump }", jump)
        await expect(running).not_to_have_text(await running.inner_text())
        await expect(running).to_have_text(re.compile("^1[34]:"))
    await square(page, "a1").click()
    await reply(grey, match, 1, "kf6")
    await grey.resign(match)
    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    await page.evaluate("{ const later = performance.now() + 120_000; performance.now = () => later; null }")
    await page.get_by_role("slider").press("Home")
    await expect(page.locator(".players .acting")).to_have_count(1)
    await expect(page.locator(".players .clock")).to_have_text(["15:00", "15:00"])


async def test_a_watcher_can_read_the_board_and_the_rules_in_russian(visitors, people):
    match, _ = await people.table("boop", options={"position": NEIGHBOURS})
    page = await visitors.open(f"/m/{match}", width=360, language="ru")
    await expect(square(page, "a1")).to_have_accessible_name("a1, серый котёнок")
    await expect(page.get_by_role("group", name="Корзинка рыжих")).to_contain_text("7 котят")
    await assert_accessible(page)

    await page.goto("/rules/boop")
    await expect(page.get_by_role("heading", name="Наши уточнения")).to_be_visible()
    await assert_accessible(page)
