"""Results that are entered from the pairing row, and a room with real boards."""

import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import beat, new_tournament, reaches, scores, seats_in, verified

ON_BOXES = ["Александра Константинопольская", "Вениамин Преображенский", "Beetle", "Ant"]


def roster(names):
    return "\n".join(["Name", *names]).encode()


def quick_result(page, table):
    return page.get_by_role("group", name=re.compile(f"(Result of table|Результат за столом) {table}$"))


def score(page, table, text):
    return quick_result(page, table).get_by_role("button", name=text)


async def open_pairings(visitors, tournament, **options):
    return await visitors.open(f"/t/{tournament.id}/pairings", tournament.director, **options)


async def test_an_evening_with_half_the_room_on_real_boards(visitors, people):
    tournament, players = await new_tournament(people, 4, rounds=2)
    await tournament.import_roster(roster(ON_BOXES))
    for number in range(5, 9):
        await tournament.set_in_person(number)
    await tournament.seed([1, 2, 5, 6, 3, 4, 7, 8], "Screens meet screens")
    await tournament.start()
    desk = await open_pairings(visitors, tournament, width=360)
    hall = await visitors.open(f"/hall/{tournament.id}")
    await expect(hall.get_by_role("listitem").filter(has_text=re.compile("^Ant"))).to_contain_text("Table 4")

    await link(desk, "Result slips").click()
    await expect(desk.locator(".result-slips h3")).to_have_text(["Round 1 · Table 3", "Round 1 · Table 4"])
    await assert_accessible(desk)
    await link(desk, "Pairings").click()
    await beat(players[0], players[2]), await beat(players[1], players[3])

    # A double tap on the wrong row enters one result, and one more tap takes it back.
    await score(desk, 4, "0 : 1").dblclick()
    await expect(quick_result(desk, 4)).to_contain_text("Entered by")
    await button(quick_result(desk, 4), "Undo").click()
    await expect(quick_result(desk, 4)).to_contain_text("Waiting for the result")
    await score(desk, 3, "½ : ½").click()
    await expect(quick_result(desk, 3)).to_contain_text("Entered by")
    await assert_accessible(desk)

    # The last result brings the next round, which must not slide under the thumb.
    last = score(desk, 4, "1 : 0")
    await last.scroll_into_view_if_needed()
    place = await last.bounding_box()
    await last.click()
    await expect(desk.get_by_text("Round 2 is published.")).to_be_visible()
    await expect(last).to_have_attribute("aria-pressed", "true")
    await desk.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
    assert abs((await last.bounding_box())["y"] - place["y"]) < 2
    await expect(hall.get_by_role("heading", name="Pairings · Round 2")).to_be_visible()
    await button(hall, "Next page").click()
    await expect(hall.get_by_role("heading", name="Standings")).to_be_visible()
    await assert_accessible(hall)

    # A played match is corrected by a ruling, which shows its consequences first.
    await button(desk, "Change").first.click()
    dialog = desk.get_by_role("dialog")
    await expect(dialog).to_contain_text("becomes a ruling")
    await expect(dialog.get_by_label("Forfeit")).to_have_count(0)
    await dialog.get_by_label("Player 3 wins").check()
    await expect(dialog.get_by_role("row").filter(has_text="Player 3")).to_contain_text("0 → 1")
    await button(dialog, "Make the ruling").click()
    await expect(dialog.get_by_role("alert")).to_have_text("Give a reason.")
    await dialog.get_by_role("textbox").fill("Resigned by mistake")
    await assert_accessible(desk)
    await button(dialog, "Make the ruling").click()
    await expect(dialog).to_have_count(0)
    assert [(await scores(tournament))[number] for number in (1, 3, 5)] == [0, 1, 0.5]

    await button(desk, "Show round 2").click()
    for board in (await tournament.round(2))["boards"]:
        if board["in_person"]:
            await score(desk, board["board"], "1 : 0").click()
        else:
            await beat(*(players[seat["number"] - 1] for seat in board["seats"]))
    await reaches(tournament, lambda state: state.over)
    await verified(tournament)
    assert sum((await scores(tournament)).values()) == 8


async def test_a_forfeit_is_set_and_taken_back_and_an_entrant_is_told_why_they_cannot_rule(visitors, people):
    tournament, players = await new_tournament(people, 3, rounds=1)
    await tournament.enter()
    await tournament.start()
    await beat(players[0], players[2])
    await tournament.set_result(1, 2, [1, 2], "We used a box")
    desk = await open_pairings(visitors, tournament)
    dialog = desk.get_by_role("dialog")
    await expect(desk.get_by_text("Own game, entered by")).to_be_visible()
    await button(desk, "Change").first.click()
    await expect(dialog).to_contain_text("You play in this tournament, so you cannot rule")
    await button(dialog, "Go back").click()

    await button(desk, "Change").last.click()
    await dialog.get_by_label("Forfeit: Player 2 is absent").check()
    await dialog.get_by_role("textbox").fill("Not in the room")
    await button(dialog, "Save the result").click()
    await expect(desk.get_by_role("row").filter(has_text="Player 2")).to_contain_text(re.compile(r"− : \+|\+ : −"))

    await button(desk, "Change").last.click()
    await dialog.get_by_label("No result yet").check()
    await dialog.get_by_role("textbox").fill("Arrived")
    await button(dialog, "Take the result back").click()
    await expect(desk).to_have_url(re.compile("/m/"))


async def test_a_leaver_is_marked_at_their_real_board_and_the_log_names_their_forfeit(visitors, people):
    tournament, _ = await new_tournament(people, 0, rounds=2, in_person=True, pacing="manual")
    await tournament.import_roster(roster(["Вячеслав Христорождественский", *ON_BOXES[:3]]))
    await tournament.start(), await tournament.pair(), await tournament.publish()
    first, second = (await tournament.round(1))["boards"][0]["seats"]
    await tournament.withdraw(first["number"], "Went home")
    desk = await open_pairings(visitors, tournament, width=360)
    await expect(desk.get_by_role("cell").filter(has_text="Withdrawn")).to_contain_text(first["name"])

    await button(quick_result(desk, 1), "More…").click()
    dialog = desk.get_by_role("dialog")
    reason, forfeit = dialog.get_by_role("textbox"), dialog.get_by_label(f"Forfeit: {first['name']} is absent")
    await forfeit.check()
    await expect(reason).to_have_value("Did not come")
    await dialog.get_by_label("Draw").check()
    await expect(reason).to_have_value("Played on a real board")
    await reason.fill("Left early")
    await forfeit.check()
    await button(dialog, "Save the result").click()
    await expect(dialog).to_have_count(0)

    await link(desk, "Standings").click()
    points = desk.get_by_role("columnheader", name="Points")
    await points.evaluate("(cell) => scrollTo(0, cell.getBoundingClientRect().top + scrollY)")
    await expect(points).to_be_in_viewport(ratio=0.95)

    await link(desk, "Log").click()
    entry = desk.locator(".tournament-log li").filter(has_text="Result entered")
    await expect(entry).to_contain_text(
        f"{first['name']} – {second['name']} (Forfeit: {first['name']} is absent) — Left early"
    )

    # The round's new tables may seat other players, so the old result must not borrow their names.
    await tournament.unpublish("Wrong pairs")
    await expect(entry).to_contain_text("places – : 1")


async def test_a_bracket_is_swapped_and_its_played_games_are_annulled_only_when_asked(visitors, people):
    tournament, _ = await new_tournament(people, 3, format="knockout", in_person=True, pacing="manual")
    await tournament.start(), await tournament.pair()
    desk = await open_pairings(visitors, tournament)
    await button(desk, "Player 1").click()
    await button(desk, "Player 3").click()
    await expect(desk.get_by_role("row").filter(has_text="Bye")).to_contain_text("Player 3")
    await tournament.publish()
    assert sorted(*await seats_in(tournament, 1)) == [1, 2]
    await tournament.set_result(1, 1, [1, 2], "Slip")
    await tournament.pair(), await tournament.publish()
    await tournament.set_result(2, 1, [1, 2], "Slip")

    await expect(desk.get_by_text("Play is over")).to_be_visible()
    await desk.get_by_role("radio", name="1", exact=True).check()
    await score(desk, 1, "0 : 1").click()
    dialog = desk.get_by_role("dialog")
    await expect(dialog.get_by_label("Annul these games")).to_be_visible()
    await dialog.get_by_role("textbox").fill("Misread")
    await button(dialog, "Save the result").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("Later games were played")
    await dialog.get_by_label("Annul these games").check()
    await button(dialog, "Save the result").click()
    await expect(dialog).to_have_count(0)
    assert (await tournament.round(2))["boards"][0]["status"] == "annulled"


async def test_a_race_on_a_real_board_takes_places_in_russian(visitors, people):
    tournament, _ = await new_tournament(people, 0, "bugrace", in_person=True, rounds=1)
    await tournament.import_roster(roster(ON_BOXES))
    await tournament.start()
    desk = await open_pairings(visitors, tournament, width=360, language="ru")
    await button(desk, "Внести").click()
    dialog = desk.get_by_role("dialog")
    for group, place in zip(await dialog.get_by_role("group").all(), ["1", "1", "2", "Неявка"], strict=True):
        await group.get_by_label(place).check()
    await assert_accessible(desk)
    await button(dialog, "Сохранить").click()
    await expect(desk.get_by_text("Внесено вручную")).to_be_visible()
    assert [seat["place"] for seat in (await tournament.round(1))["boards"][0]["seats"]] == [1, 1, 3, None]


async def test_public_screens_show_real_boards(visitors, people):
    tournament, _ = await new_tournament(people, 0, in_person=True, format="round_robin")
    await tournament.import_roster(roster([*ON_BOXES, *(f"Guest {number}" for number in range(1, 58))]))
    await tournament.start()
    page = await visitors.open(f"/t/{tournament.id}/watch", tournament.director)
    await expect(page.get_by_text("Real board")).to_have_count(30)
    await page.goto(f"/overlay/{tournament.id}/players?follow=entrant:3")
    await expect(page.get_by_text("Beetle")).to_be_visible()

    await page.clock.install()
    async with page.expect_request(f"**/tournaments/{tournament.id}") as asked:
        await page.goto(f"/hall/{tournament.id}")
    assert "cookie" not in await (await asked.value).all_headers()
    lines = page.get_by_role("listitem")
    await expect(lines).to_have_count(61)
    await expect(lines.filter(has_text="No game this round")).to_have_count(1)
    await expect(lines.first).to_contain_text("Ant")
    await expect(lines.last).not_to_be_in_viewport()
    pages = int((await page.get_by_text("Page 1 of").inner_text()).split()[-1])
    for number in range(2, pages + 1):
        await page.clock.run_for(12_000)
        await expect(page.get_by_text(f"Page {number} of")).to_be_visible()
    await expect(lines.last).to_be_in_viewport()


async def test_rows_name_a_ties_game_and_an_arenas_tables(visitors, people):
    cup, _ = await new_tournament(people, 2, format="knockout", best_of=3, in_person=True)
    await cup.start()
    await cup.set_result(1, 1, [1, 2], "Slip")
    page = await open_pairings(visitors, cup)
    await expect(page.get_by_text(re.compile("Game 2 · score before it (1–0|0–1)"))).to_be_visible()

    arena, _ = await new_tournament(people, 2, format="arena", in_person=True)
    await arena.start()
    page = await open_pairings(visitors, arena, width=360)
    await score(page, 1, "1 : 0").click()
    await expect(quick_result(page, 2)).to_contain_text("Waiting for the result")
    await expect(quick_result(page, 1)).to_contain_text("Entered by")


async def test_a_draft_says_who_changed_it_and_its_seed_stands_with_the_record(visitors, people):
    tournament, players = await new_tournament(people, 4, in_person=True, pacing="manual")
    await tournament.start(), await tournament.pair()
    desk = await open_pairings(visitors, tournament)
    await players[3].tournament.withdraw(4)
    await expect(desk.get_by_text("adjusted because someone came or went: Player 4")).to_be_visible()
    await tournament.publish()
    seed = f"seed {(await tournament.round(1))['seed']}"
    await expect(desk.get_by_text(seed)).to_have_count(0)
    await link(desk, "About").click()
    await desk.get_by_text("How each round was paired").click()
    await expect(desk.get_by_text(seed)).to_be_visible()
