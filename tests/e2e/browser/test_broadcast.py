"""A tournament as its audience sees it: the broadcast page, a streamer's overlay, a board on another site."""

import re
from io import BytesIO

from aiohttp import web
from aiohttp.test_utils import TestServer
from PIL import Image
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button
from tests.support.people import play_out
from tests.support.tournaments import account, beat, new_tournament, reaches, sit_together


async def tables(tournament, players, number):
    """Seats everyone for that round. Each board's match, and its players by seat."""
    await reaches(tournament, lambda state: state.round >= number)
    boards = (await tournament.round(number))["boards"]
    by_seat = [[players[seat["number"] - 1] for seat in board["seats"]] for board in boards]
    return [(await sit_together(seated), seated) for seated in by_seat]


async def play(table, *moves):
    match, (first, second) = table
    for move in moves:
        frame = await first.match(match)
        await (first if frame.legal else second).act(match, frame.step, move)
    return (await first.match(match)).view["position"]


async def evening(people):
    tournament, players = await new_tournament(people, 4, rounds=2, options={})
    await tournament.start()
    return tournament, players, await tables(tournament, players, 1)


async def shows(place, position):
    await expect(place.locator(".boop-board")).to_have_attribute("data-position", position)


async def test_a_round_is_watched_live_rewound_and_followed_through_an_outage_into_the_next(visitors, people):
    tournament, players, (top, second) = await evening(people)
    opening = await play(second, "ka1")
    page = await visitors.open(f"/t/{tournament.id}")
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    await page.get_by_role("link", name="Broadcast").click()
    featured, tiles, moves = page.locator(".match-layout"), page.locator(".tile"), page.locator(".moves button")
    await tiles.first.scroll_into_view_if_needed()
    await shows(tiles.first, await play(top, "kc3"))
    await shows(tiles.last, await play(second, "kf6"))
    await button(page, "Table 2").click()
    await expect(moves).to_have_text([re.compile("ka1"), re.compile("kf6")])
    await expect(page.locator(".broadcast-header")).to_contain_text("1 viewer")
    await expect(featured.get_by_role("timer")).to_have_count(2)
    await expect(featured.locator(".chances")).to_be_visible()
    # The tournament page's live connection may have opened late.
    assert len([url for url in sockets if "/live/ws" not in url]) == 1
    await assert_accessible(page)

    await button(page, "One move back").click()
    newest = await play(second, "ka6")
    await expect(moves).to_have_count(3)
    await shows(featured, opening)
    await button(page, "Back to live").click()
    await shows(featured, newest)

    await page.context.set_offline(True)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    newest = await play(second, "kf1", "kd4")
    await page.context.set_offline(False)
    await shows(featured, newest)
    await expect(moves).to_have_text([re.compile(move) for move in ("ka1", "kf6", "ka6", "kf1", "kd4")])
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)
    assert "after=" in sockets[-1]

    for _, seated in (top, second):
        await beat(*seated)
    _, second = await tables(tournament, players, 2)
    await shows(featured, await play(second, "kb2"))
    await expect(page.get_by_label("Round", exact=True)).to_have_value("2")
    await expect(page.locator(".leaders tbody b")).to_have_text(["1", "1", "0", "0"])


async def test_someone_who_was_looking_back_sees_how_that_game_ended_before_the_next_round(visitors, people):
    tournament, players, (top, second) = await evening(people)
    opening = await play(top, "ka1")
    await play(top, "kf6")
    page = await visitors.open(f"/t/{tournament.id}/watch?board=1", width=360)
    featured = page.locator(".match-layout")
    await button(page, "One move back").click()
    final = await play(top, "ka6")
    for _, seated in (top, second):
        await beat(*seated)
    top, _ = await tables(tournament, players, 2)
    current = await play(top, "kb2")
    await expect(page.get_by_label("Round", exact=True)).to_have_value("2")
    await shows(featured, opening)
    await button(page, "To the final position").click()
    await expect(featured.locator(".turn")).to_contain_text("wins")
    await expect(featured.locator(".match-heading")).to_contain_text("Round 1")
    await shows(featured, final)
    await button(page, "To the current game").click()
    await shows(featured, current)


async def test_a_finished_round_plays_as_if_live_and_hides_its_results_and_length(visitors, people):
    tournament, _, (top, second) = await evening(people)
    positions = [await play(top, move) for move in ("ka1", "kf6", "ka6")]
    for _, seated in (top, second):
        await beat(*seated)
    await reaches(tournament, lambda state: state.round == 2)
    page = await visitors.open(f"/t/{tournament.id}/watch?round=1&board=1", width=360)
    await expect(page.locator(".turn")).to_contain_text("wins")
    await expect(page.locator(".leaders")).to_be_visible()

    await page.evaluate("{ window.stopped = performance.now(); performance.now = () => window.stopped; null }")
    await page.get_by_label("No spoilers").check()
    await expect(page.locator(".turn")).to_have_text("As if live")
    await expect(page.locator(".leaders, .points, .chances, .moves button")).to_have_count(0)
    await expect(page.get_by_role("slider")).to_have_attribute("max", "0")
    await expect(page.get_by_role("main")).not_to_contain_text(re.compile("wins|place|resign"))
    await expect(page).to_have_title("Broadcast · Club night · fairtable")
    assert page.url.endswith("?spoilers=no&round=1&board=1")

    await expect(button(page, "Next: Round 2")).to_have_count(0)
    await button(page, "Next move").click()
    await shows(page.locator(".match-layout"), positions[0])
    await expect(page.get_by_role("slider")).to_have_attribute("max", "1")
    await page.evaluate("window.stopped += 600_000")
    await shows(page.locator(".match-layout"), positions[-1])
    await expect(page.locator(".turn")).to_contain_text("wins")
    await assert_accessible(page)
    await button(page, "Next: Round 2").click()
    await expect(page.locator(".turn")).to_have_text("Waiting for the players")
    assert page.url.endswith("?spoilers=no&round=2&board=1")

    await page.goto(f"/t/{tournament.id}/watch")
    await expect(page.get_by_label("No spoilers")).to_be_checked()


async def test_one_overlay_address_follows_a_player_from_game_to_game(visitors, people):
    tournament, players, first_round = await evening(people)
    page = await visitors.open(f"/t/{tournament.id}/watch")
    await button(page, "Overlay").click()
    await page.get_by_label("A player").check()
    await page.get_by_label("Which").select_option(label="Player 3")
    await assert_accessible(page)
    await page.goto(address := await page.get_by_label("The overlay's address").input_value())
    names = await visitors.open(address.replace("/board?", "/players?"))

    def theirs(seated):
        return next(table for table in seated if players[2] in table[1])

    await shows(page, await play(theirs(first_round), "kc3"))
    opacity = Image.open(BytesIO(await page.screenshot(omit_background=True))).getchannel("A")
    assert (opacity.getpixel((5, 5)), opacity.getpixel((640, 400))) == (0, 255)
    await expect(page.locator("header, a")).to_have_count(0)

    await page.context.set_offline(True)
    for _, seated in first_round:
        await beat(*seated)
    table = theirs(await tables(tournament, players, 2))
    position = await play(table, "kb2", "ke5")
    await page.context.set_offline(False)
    await shows(page, position)
    assert page.url == address
    await expect(names.locator(".who bdi")).to_have_text([f"Player {player.number}" for player in table[1]])
    await expect(names.get_by_role("timer")).to_have_count(2)
    await names.goto(f"/overlay/{tournament.id}/standings")
    await expect(names.locator("tbody b")).to_have_text(["1", "1", "0", "0"])


async def test_every_overlay_and_the_embed_is_whole_at_any_size_however_long_the_names(visitors, people):
    tournament, players = await new_tournament(people, 12, "bugrace", rounds=1)
    await tournament.amend(name=" ".join(["Wide Mammoth Meadow"] * 3))
    for player in players:
        await tournament.edit(player.number, f"Wilhelmina Wollstonecraft-Meadow {player.number}")
    await tournament.start()
    seated = await tables(tournament, players, 1)
    last = (await tournament.standings())["standings"][-1]["number"]
    page = await visitors.open(f"/embed/{seated[0][0]}")
    for address, parts, count in (
        (page.url, ".players li, .race-table, .scrubber", 6),
        (f"/overlay/{tournament.id}/standings?follow=entrant:{last}", ".card, tbody tr", 12),
        (f"/overlay/{tournament.id}/players", ".players li", 4),
        (f"/overlay/{tournament.id}/board", ".race-table", 1),
    ):
        await page.goto(address)
        await expect(page.locator(parts)).to_have_count(count)
        for width, height in (1920, 1080), (1280, 720), (800, 600), (1080, 1920), (480, 720), (480, 360):
            await page.set_viewport_size({"width": width, "height": height})
            boxes = await page.locator(parts).evaluate_all("all => all.map(one => one.getBoundingClientRect())")
            filled = max(max(box["right"] / width, box["bottom"] / height) for box in boxes)
            assert 0.75 < filled <= 1, (address, width, height)
            assert min(min(box["left"], box["top"]) for box in boxes) >= 0


async def test_a_commentator_opens_the_hands_of_a_finished_round_and_has_no_desk(visitors, people):
    tournament, players = await new_tournament(people, 2, "bugrace", rounds=1, commentary=True)
    voice = await account(people, "Cricket")
    await people.http(
        "POST", f"tournaments/{tournament.id}/staff", tournament.director, {"username": voice.id, "role": "commentator"}
    )
    await tournament.start()
    await play_out(*(await tables(tournament, players, 1))[0])
    page = await visitors.open(f"/t/{tournament.id}", voice)
    await expect(page.get_by_role("navigation", name="Tournament")).not_to_contain_text("Manage")
    await page.get_by_role("link", name="Broadcast").click()
    await button(page, "To the start").click()
    await button(page, "One move on").click()
    cards = page.locator(".match-layout .race-panel .race-card")
    hidden = await cards.count()
    await page.get_by_label("Open the hands").check()
    await expect(cards.nth(hidden)).to_be_visible()


async def test_another_site_can_frame_a_board_as_nobody_and_nothing_else(visitors, people):
    match, players = await people.table("bugrace")
    page = await visitors.open(f"/m/{match}")
    await button(page, "Share").click()
    snippet = await page.get_by_label("Code to embed").input_value()

    async def club_news(_):
        return web.Response(text=f'{snippet}<iframe src="{visitors.url}/m/{match}"></iframe>', content_type="text/html")

    site = web.Application()
    site.router.add_get("/", club_news)
    async with TestServer(site) as server:
        # Another port of the same host is sent the player's cookie, so this is the hardest case.
        await page.context.add_cookies([{"name": "fairtable", "value": players[0].token, "url": visitors.url}])
        news = await page.context.new_page()
        async with news.expect_console_message(lambda said: "frame-ancestors" in said.text):
            await news.goto(str(server.make_url("/")))
        embed = news.frame_locator("iframe").first
        await expect(embed.locator(".players small")).to_have_text(["to move", "to move"])
        frame = await players[0].match(match)
        await players[0].act(match, frame.step, frame.legal[0])
        await expect(embed.locator(".players small")).to_have_text(["", "to move"])
        await expect(embed.locator("form, header.site-header, .race-held, a:not([target])")).to_have_count(0)
        await assert_accessible(news.frames[1])
