"""A director puts a match between two cafés right, and everybody sees who won what."""

from playwright.async_api import expect

from tests.service.tournaments.test_teams import ROSTER, enter_results
from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import new_tournament, reaches


async def test_a_director_mends_the_teams_and_the_page_names_each_winner(people, visitors):
    tournament, _ = await new_tournament(people, 0, teams="apart", rounds=1, pacing="manual", in_person=True)
    await tournament.import_roster(ROSTER)
    await tournament.start(), await tournament.pair()
    desk = await visitors.open(f"/t/{tournament.id}/pairings", tournament.director, width=360)
    boards = (await tournament.round(1))["boards"]
    (table,) = (board["table"] for board in boards if len({seat["team"] for seat in board["seats"]}) == 1)
    await expect(desk.get_by_text(f"Team-mates meet at table {table}. No other pairing was left.")).to_be_visible()

    await link(desk, "Players").click()
    await button(desk, "Firefly").click()
    await desk.get_by_text("Team and category").click()
    await desk.get_by_label("Team", exact=True).fill("blue cafe")
    await button(desk, "Change them").click()
    await expect(desk.get_by_role("row", name="Firefly")).to_contain_text("Blue Cafe")
    await button(desk, "Rename a team").click()
    await desk.get_by_label("New name").fill("redcafe")
    await expect(button(desk, "Join the two")).to_be_visible()
    await desk.get_by_label("New name").fill("Bleu")
    await button(desk, "Rename").click()
    await expect(desk.get_by_role("row", name="Bleu")).to_have_count(3)
    await link(desk, "Pairings").click()
    await expect(desk.get_by_role("cell", name="Bleu")).to_have_count(3)
    await expect(desk.get_by_text("Team-mates meet")).to_have_count(0)

    await tournament.publish()
    await enter_results(tournament, 1)
    await tournament.finish()
    await reaches(tournament, lambda state: state.over)
    teams = (await tournament.team_standings())["teams"]
    await link(desk, "Teams").click()
    await expect(desk.locator(".team-standings bdi").first).to_have_text(teams[0]["name"])
    await expect(desk.locator(".team-members li")).to_have_count(6)
    await expect(desk.locator(".winners dt")).to_have_text(["Overall", "Team", "Junior", "Women"])
    await assert_accessible(desk)
    await link(desk, "Standings").click()
    await desk.get_by_label("Category").select_option("Women")
    women = [row["name"] for row in await tournament.category_standings("Women")]
    await expect(desk.locator("tbody th button")).to_have_text(women)

    await desk.goto(f"/overlay/{tournament.id}/teams")
    await expect(desk.locator("tbody th")).to_have_text([team["name"] for team in teams])
    await desk.goto(f"/hall/{tournament.id}")
    await button(desk, "Next page").click()
    await expect(desk.locator(".hall .who")).to_have_text([team["name"] for team in teams])
