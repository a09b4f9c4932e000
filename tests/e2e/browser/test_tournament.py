"""An evening at the club, with nothing but clicks."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, confirm_with_reason, link
from tests.support.tournaments import new_tournament, table_of

AT_A_TABLE = re.compile("/m/")


async def resign(page):
    await button(page, "Resign").click()
    await button(page, "Yes, resign").click()


async def test_an_event_runs_from_roster_to_sign_off(visitors):
    desk = await visitors.open("/t/new")
    await link(desk, "Create an account or sign in").click()
    account = desk.get_by_role("region", name="New account")
    await account.get_by_label("Username").fill("club-desk")
    await account.get_by_label("Password").fill("a long password")
    await button(account, "Create an account").click()
    await desk.get_by_label("Name of the tournament").fill("Friday <b>boop</b>")
    for language in ("ru", "en"):
        await desk.locator("#language").click()
        await expect(desk.locator("html")).to_have_attribute("lang", language)
    await expect(desk.get_by_label("Name of the tournament")).to_have_value("Friday <b>boop</b>")
    await desk.get_by_text("Format and clock").click()
    await desk.get_by_label("Rounds", exact=True).select_option("2")
    await desk.get_by_text("Start and pace").click()
    await desk.get_by_label("After a director's review").check()
    await expect(desk.get_by_text("It will not be rated")).to_be_visible()
    await button(desk, "Create the tournament").click()

    await desk.get_by_label("Or paste the names").fill("Name,Rating\nOrange,1900\nGrey,good")
    await button(desk, "Preview").click()
    await expect(desk.get_by_role("alert").filter(has_text="Line 3")).to_contain_text("“good” is not a whole number")
    roster = "Имя;Рейтинг\nOrange;1900\nGrey;1800\nЖук;1700\nAbsent;1600\n".encode("cp1251")
    await desk.get_by_label("Choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": roster}
    )
    await expect(desk.get_by_role("cell", name="Жук", exact=True)).to_be_visible()
    await assert_accessible(desk)
    await button(desk, "Add 4 players").click()

    await link(desk, "Hand out the links").click()
    players = {}
    for name in ("Orange", "Grey", "Жук"):
        slip = desk.get_by_role("listitem").filter(has_text=name)
        players[name] = page = await visitors.open(await slip.get_by_label("Personal link").input_value(), width=360)
        await button(page, "That is me: take my place").click()
        await expect(page.get_by_role("heading", name="You are in")).to_be_visible()
    orange, grey, beetle = players.values()
    await expect(desk.get_by_text("3 of 4 are here")).to_be_visible()
    await confirm(desk, "Start the tournament")

    await button(desk, "Pair round 1").click()
    await button(desk, "Grey").click()
    await button(desk, "Жук").click()
    await expect(desk.get_by_role("row").filter(has_text="Bye")).to_contain_text("Grey")
    await button(desk, "Publish round 1").click()
    await expect(orange).to_have_url(AT_A_TABLE)
    await expect(link(orange, "Friday <b>boop</b>")).to_be_visible()
    await resign(beetle)
    await expect(orange.get_by_text("Points: 1")).to_be_visible()
    await expect(button(orange, "Rematch")).to_have_count(0)
    await assert_accessible(orange)

    # Orange is fetched from the finished game, and Grey from the tournament's page.
    await button(desk, "Pair round 2").click()
    await button(desk, "Publish round 2").click()
    await resign(grey)
    await expect(orange).to_have_url(grey.url)
    await link(orange, "Back to the tournament").click()
    await expect(orange.get_by_role("heading", name="Provisional standings")).to_be_visible()
    await confirm(desk, "Sign off")
    await expect(orange.get_by_role("heading", name="Final standings")).to_be_visible()
    await expect(orange.get_by_role("row").nth(1).locator("> *")).to_contain_text(["1", "Orange", "2"])

    await orange.get_by_label("Crosstable").check()
    await assert_accessible(orange)
    await button(orange, "Orange").click()
    working = orange.get_by_role("region", name="Buchholz Cut-1")
    await expect(working.get_by_role("row")).to_contain_text(["Opponent", "Жук", "Grey"])
    await expect(working.locator("s")).to_have_count(1)

    async with desk.expect_download() as download:
        await link(desk, "TRF").click()
    assert "Orange" in (await (await download.value).path()).read_text()
    assert re.fullmatch(r"(?i)friday.*\.trf", (await download.value).suggested_filename)
    await link(desk, "Log").click()
    await expect(desk.get_by_role("listitem").filter(has_text="Swapped: Grey, Жук")).to_contain_text("club-desk")


async def test_a_bracket_follows_the_results_live_in_russian(visitors, people):
    director, players = await people.guest(), await people.guests(3)
    await people.http("POST", "accounts", director, {"username": "cup-desk", "password": "a long password"})
    settings = {"name": "Cup", "game": "boop", "format": "knockout", "rest": 0}
    route = "tournaments/" + (await people.http("POST", "tournaments", director, settings)).body["id"]
    for player in players:
        await people.http("POST", f"{route}/entrants", player, {})
    page = await visitors.open(route.replace("tournaments", "/t"), width=360, dark=True, language="ru")
    await expect(page.get_by_role("row")).to_have_count(4)
    await people.http("POST", f"{route}/start", director)

    final = page.locator(".bracket-stage").filter(has=page.get_by_role("heading", name="Финал", exact=True))
    await expect(final.get_by_role("listitem")).to_have_count(2)
    match = (await link(page, "Партия 1").get_attribute("href")).removeprefix("/m/")
    winner, loser = [player for player in players if (await people.http("GET", route, player)).body["you"]["table"]]
    name = f"Seat {players.index(winner)}"
    await expect(final).not_to_contain_text(name)
    await asyncio.gather(winner.sit(match), loser.sit(match))
    await loser.resign(match)
    await expect(final).to_contain_text(name)
    await assert_accessible(page)


async def test_a_page_whose_chunk_has_gone_reloads(visitors):
    page = await visitors.open()
    await page.route("**/chunks/TournamentsPage-*", lambda route: route.fulfill(status=404), times=1)
    async with page.expect_event("load"):
        await link(page, "All tournaments").click()
    await expect(page.get_by_role("heading", name="Tournaments", exact=True)).to_be_visible()


async def test_the_desk_amends_announces_and_rules_and_a_player_sees_it(visitors, people):
    director, helper, racer = await people.guests(3)
    for who, username in ((director, "race-desk"), (helper, "race-arbiter")):
        await people.http("POST", "accounts", who, {"username": username, "password": "a long password"})
    settings = {"name": "Heats", "game": "bugrace", "check_in": True}
    event = (await people.http("POST", "tournaments", director, settings)).body["id"]
    desk, player = await visitors.open(f"/t/{event}/settings", director), await visitors.open(f"/t/{event}", racer)
    await desk.get_by_text("More settings").click()
    await desk.get_by_label("Requested bye").fill("2,5")
    await button(desk, "Save").click()
    await desk.get_by_label("Their username").fill("race-arbiter")
    await button(desk, "Invite").click()
    await expect(button(desk, "Remove")).to_be_visible()
    await desk.get_by_label("A message for everyone").fill("Tea at eight")
    await button(desk, "Announce").click()

    await expect(player.get_by_text("Tea at eight")).to_be_visible()
    await button(player, "Join the tournament").click()
    await button(player, "Check in").click()
    await button(player, "Withdraw").click()
    await button(player, "Come back in").click()
    await player.get_by_text("Sit out a round").click()
    await expect(player.get_by_text("Points for each: 2½")).to_be_visible()
    await button(player, "Skip round 2").click()

    await link(desk, "Players").click()
    await expect(desk.get_by_text("sits out round 2")).to_be_visible()
    await button(desk, "Seat 2").click()
    await button(desk, "Disqualify").click()
    await desk.get_by_label("Reason").fill("Two entries")
    await desk.keyboard.press("Enter")
    await expect(player.get_by_role("region", name="Your place")).to_contain_text("Two entries")
    await confirm_with_reason(desk, "Reinstate", "They were two people")
    await expect(player.get_by_role("heading", name="You are in")).to_be_visible()


async def test_an_arena_fetches_its_players_and_lets_one_take_a_break(visitors, people):
    director, rival = await people.guests(2)
    await people.http("POST", "accounts", director, {"username": "arena-desk", "password": "a long password"})
    settings = {"name": "Hour", "game": "boop", "format": "arena", "rest": 600}
    event = (await people.http("POST", "tournaments", director, settings)).body["id"]
    await people.http("POST", f"tournaments/{event}/entrants", rival, {})
    page = await visitors.open(f"/t/{event}")
    await page.get_by_label("Your name").fill("Orange")
    await button(page, "Join the tournament").click()
    desk = await visitors.open(f"/t/{event}/desk", director)
    await confirm(desk, "Start the tournament")
    await expect(page).to_have_url(AT_A_TABLE)
    await rival.sit(page.url.rpartition("/")[2])
    await resign(page)
    await button(page, "Take a break").click()
    await expect(page.get_by_role("heading", name="You are taking a break")).to_be_visible()
    await expect(desk.get_by_role("link", name=re.compile("^[01] : [01]$"))).to_be_visible()

    await link(desk, "Manage").click()
    await button(desk, "Pause").click()
    await button(desk, "Resume").click()
    await confirm(desk, "End early")
    await expect(page.get_by_role("heading", name="Thank you for playing")).to_be_visible()


def banner(page):
    return page.get_by_role("region", name="Where you are wanted")


async def test_a_player_is_called_from_any_page_and_a_tab_that_slept_shows_the_truth(visitors, people):
    tournament, players = await new_tournament(people, 3, rounds=2, pacing="manual")
    first, second, third = players
    page = await visitors.open(f"/t/{tournament.id}/watch", first, width=360)
    free = await visitors.open(f"/t/{tournament.id}", third, width=360)
    await tournament.start(), await tournament.pair(), await tournament.publish()

    await expect(banner(page)).to_contain_text(re.compile(r"Your table is readyClub night · table 1.*to sit: \d+:\d\d"))
    await expect(page).to_have_title(re.compile("^● Your table is ready"))
    await assert_accessible(page)
    await expect(free.get_by_role("heading", name="You have a bye in round 1")).to_be_visible()
    await expect(free.get_by_text("you will be taken to your table")).to_have_count(0)
    await button(page, "Take your seat").click()
    await expect(page).to_have_url(AT_A_TABLE)
    match = await table_of(second)
    await second.sit(match), await second.resign(match)
    await expect(page.get_by_text("Points: 1")).to_be_visible()

    # The socket of a device that has slept stays open, but carries nothing more.
    def connect(socket):
        opened_after = sleeps
        socket.connect_to_server().on_message(lambda message: opened_after == sleeps and socket.send(message))

    sleeps = 0
    await free.route_web_socket("**/live/ws", connect)
    await free.clock.install()
    await free.goto("/")
    await expect(banner(free)).to_contain_text("You have a bye in round 1")
    sleeps += 1
    await tournament.pause("Lunch.")
    await expect(page.get_by_text("Lunch.").last).to_be_visible()
    await free.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    # Sooner than the page would give up on a silent socket.
    await expect(banner(free)).to_contain_text("pausedClub night · Lunch.", timeout=20_000)

    # A laptop's lid can close and open with no event at all.
    sleeps += 1
    await tournament.cancel("The hall is flooded.")
    await expect(page.get_by_role("heading", name="The tournament was cancelled")).to_be_visible()
    await expect(page.get_by_role("main")).not_to_contain_text(re.compile("Thank you|Place 1"))
    await free.clock.fast_forward("01:00")
    await expect(banner(free)).to_contain_text("cancelledClub night · The hall is flooded.")
    await button(free, "Hide this notice").click()
    await expect(banner(free)).to_have_count(0)


async def test_a_move_goes_through_with_seven_more_tabs_open_and_a_call_does_not_move_the_board(visitors, people):
    tournament, _ = await new_tournament(people, 0)
    match, (orange, grey) = await people.table()
    page = await visitors.open(f"/m/{match}", orange)
    tabs, asked = [await page.context.new_page() for _ in range(7)], []
    page.context.on("request", lambda request: asked.append(request.url))
    await asyncio.gather(*(tab.goto(f"/t/{tournament.id}") for tab in tabs))
    await tournament.announce("Welcome.")
    for tab in tabs:
        await expect(tab.get_by_text("Welcome.")).to_be_visible()
        await expect(banner(tab)).to_contain_text("Your move at another table")
    await expect(banner(page)).to_have_count(0)

    square = page.locator('[data-square="c3"]')
    place = await square.bounding_box()
    await grey.create_match("boop", reserved=[grey.id, orange.id])
    await expect(banner(page)).to_contain_text("has a seat for you")
    assert await square.bounding_box() == place
    await button(page, "Hide this notice").click()

    await square.click()
    await expect(tabs[0].get_by_role("link", name="Your move at another table")).to_have_count(0, timeout=10_000)
    assert (await orange.match(match)).step == 1
    assert [url for url in asked if "wait=" in url] == []
