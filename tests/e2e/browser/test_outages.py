"""What people see of the host's trouble. The site runs in the test's process, where time can be moved."""

import asyncio

import pytest
from playwright.async_api import expect

from fairtable_runtime.asyncutil import now
from tests.support.in_process import InProcessPlatform
from tests.support.platform import until
from tests.support.tournaments import beat, new_tournament, sit_together, table_of


@pytest.fixture
async def platform(tmp_path):
    async with InProcessPlatform(tmp_path / "data") as site:
        yield await site.start()


async def test_an_outage_a_lack_of_tables_and_a_restore_cost_a_player_nothing(
    platform, people, visitors, fairtable, tmp_path
):
    tournament, (winner, loser) = await new_tournament(people, 2, rounds=2, rest=600, starts_at=now() + 200_000)
    await platform.kill("gateway")
    await platform.clock.jump(600)
    await platform.start()
    desk = await visitors.open(f"/t/{tournament.id}/log", tournament.director)
    await expect(desk.get_by_text("Outage: the start was put off by 10 min")).to_be_visible()
    await expect(desk.locator(".tournament-header").get_by_role("timer")).to_contain_text("3:")
    page = await visitors.open(f"/t/{tournament.id}", winner, width=360)

    await platform.kill("engine-boop-0")
    await tournament.start()

    async def held_up():
        await platform.clock.jump(1)
        return (await tournament.get()).hold_up

    await until(held_up)
    await expect(desk.locator(".hold-up")).to_contain_text("1 table is waiting")
    await expect(page.locator(".hold-up")).to_contain_text("the game server is not answering")
    await platform.start()
    await expect(page).to_have_url(f"/m/{await table_of(winner)}")
    await expect(desk.locator(".hold-up")).to_have_count(0)

    await expect(page.get_by_text("Seating closes in")).to_be_visible()
    await platform.kill("tournaments")
    await expect(desk.locator(".hold-up")).to_contain_text("A part of the site is not answering")
    await expect(page.get_by_text("The time to sit down stands still")).to_be_visible()
    await platform.start()
    await expect(desk.locator(".hold-up")).to_have_count(0)
    await expect(page.get_by_text("Seating closes in")).to_be_visible()

    await desk.route("**/minutes*", lambda _: None)
    await desk.goto(desk.url)
    await expect(desk.get_by_text("The site is slow to answer")).to_be_visible()
    await desk.close()

    match = await sit_together([winner, loser])
    assert (await fairtable("backup", tmp_path / "backup", "--data", platform.data))[0] == 0
    await beat(winner, loser)
    await page.get_by_role("link", name="Back to the tournament").click()
    await expect(page).to_have_url(f"/t/{tournament.id}")
    await platform.kill()
    platform.data = tmp_path / "restored"
    assert (await fairtable("restore", tmp_path / "backup", "--data", platform.data))[0] == 0
    await platform.start()
    await expect(page).to_have_url(f"/m/{match}")


async def test_an_older_summary_that_comes_late_does_not_hide_a_hold_up(platform, people, visitors):
    platform.clock.freeze()
    tournament, _ = await new_tournament(people, 2)
    await platform.kill("engine-boop-0")
    await tournament.start()

    async def summary():
        await platform.clock.jump(1)
        return (await people.http("GET", f"tournaments/{tournament.id}", tournament.director)).body

    older = newer = await summary()
    while not newer["hold_up"]:
        older, newer = newer, await summary()
    assert not older["hold_up"] and older["seq"] == newer["seq"]
    desk, asked = await visitors.open("/", tournament.director), asyncio.Queue()
    await desk.route(f"**/api/v1/tournaments/{tournament.id}", lambda route: asked.put_nowait(route))
    await desk.goto(f"/t/{tournament.id}")
    await expect(desk.locator(".hold-up")).to_be_visible()
    async with desk.expect_event("requestfinished", lambda request: request.url.endswith(tournament.id)):
        await (await asked.get()).fulfill(json=older)
    await desk.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    assert await desk.locator(".hold-up").count() == 1
