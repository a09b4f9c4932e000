"""A director dates the rounds, and two players in different time zones agree on a time."""

import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, link
from tests.support.tournaments import new_tournament

HOUR = 3_600_000


async def test_a_league_is_dated_and_a_game_is_agreed_across_time_zones(visitors, people):
    league, (ann, bob) = await new_tournament(people, 2, rounds=2)
    page = f"/t/{league.id}"
    desk = await visitors.open(f"{page}/desk", league.director, zone="Europe/Berlin")
    await link(desk, "Dates of the rounds").click()
    # Summer time begins between the two rounds.
    await desk.get_by_label("Round 1 starts").fill("2047-03-25T19:00")
    await expect(desk.get_by_role("group", name="Round 2").get_by_label("Start")).to_have_value("2047-04-01T19:00")
    await assert_accessible(desk)
    await button(desk, "Save the dates").click()
    await expect(desk.get_by_text("Otherwise both lose.")).to_be_visible()
    await button(desk, "Change the dates").click()
    first, second = (await league.get()).dates["rounds"]
    assert second["starts_at"] - first["starts_at"] == 167 * HOUR
    await desk.get_by_role("group", name="Round 1").get_by_label("Start").fill("")
    await button(desk, "Save the dates").click()
    await expect(button(desk, "Change the dates")).to_be_visible()
    await league.start()

    tokyo = await visitors.open(page, ann, width=360, zone="Asia/Tokyo")
    london = await visitors.open(page, bob, zone="Europe/London")
    await tokyo.get_by_label("Day and time (Asia/Tokyo)").fill("2047-03-27T21:00")
    await assert_accessible(tokyo)
    await button(tokyo, "Propose").click()
    await expect(london.get_by_text(re.compile(r"Player 1 proposes .*12:00\sPM GMT"))).to_be_visible()
    await assert_accessible(london)
    await button(london, "Accept").click()
    await expect(tokyo.get_by_text(re.compile(r"Agreed for .*9:00\sPM GMT\+9"))).to_be_visible()
    await link(tokyo, "Add it to your calendar").click()
    await expect(tokyo.get_by_role("heading", name="Dates of the rounds")).to_be_in_viewport()
    await button(tokyo, "Get a calendar of my own games").click()
    await expect(tokyo.get_by_label("Your rounds and games in all tournaments", exact=True)).to_have_value(
        re.compile(r"\.ics")
    )
    await assert_accessible(tokyo)

    await button(desk, "Give more time").click()
    await button(desk.get_by_role("dialog"), "Give more time").click()
    await expect(desk.get_by_role("listitem", name="Player 1")).to_contain_text("until Wed, Apr 3")
    await assert_accessible(desk)

    await confirm(london, "Call it off")
    await button(tokyo, "Offer to play now").click()
    await button(london, "Play now").click()
    for player in (tokyo, london):
        await expect(player).to_have_url(re.compile("/m/"))
    await link(desk, "Log").click()
    await expect(desk.get_by_text("Time proposed: Player 1, Round 1, table 1, to play now")).to_be_visible()
    await assert_accessible(desk)
