"""A director answers a roster's questions."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import new_tournament

FILE = """Timestamp;Email;Your name;Elo;DWZ;Club
3/1/2026 9:15;ida@example.org;Ida Moss;1710;1650;West
3/1/2026 9:20;tom@example.org;Ёж;1420;1390;East
3/1/2026 9:25;pat@example.org;Pat Lee;1300;1200;East
""".encode("cp1251")


async def test_a_director_changes_the_guesses_and_leaves_a_line_out(visitors, people):
    tournament, _ = await new_tournament(people, 0)
    page = await visitors.open(f"/t/{tournament.id}", tournament.director, width=360)
    await link(page, "Manage").click()
    await page.get_by_label("Choose a file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": FILE})
    questions = page.get_by_role("region", name="Roster").get_by_role("alert")
    await expect(questions).to_contain_text("Do the names read right?")
    await expect(button(page, "Add 3 players")).to_be_hidden()
    await assert_accessible(page)

    await page.get_by_label("Encoding", exact=True).select_option("cp1251")
    await expect(page.get_by_role("cell", name="Ёж", exact=True)).to_be_visible()
    await expect(questions).to_contain_text("Which column holds the rating")
    await button(page, "That is right").click()
    await expect(button(page, "Add 3 players")).to_be_visible()

    await page.get_by_label("Your name").select_option("unused")
    await expect(questions).to_contain_text("Which columns hold the name?")
    await page.get_by_label("Email", exact=True).select_option("name")
    await expect(questions).to_contain_text("cannot be a name")
    await page.get_by_label("Email", exact=True).select_option("email")
    await page.get_by_label("Your name").select_option("name")
    await page.get_by_label("DWZ").select_option("rating")

    await page.get_by_label("Include Ida Moss").click()
    await button(page, "Put back").click()
    await expect(button(page, "Add 3 players")).to_be_visible()
    await page.get_by_label("Include Pat Lee").click()
    await button(page, "Add 2 players").click()
    await expect(page.get_by_text("Players added: 2.")).to_be_visible()
    assert [(one["name"], one["rating"]) for one in await tournament.entrants()] == [("Ida Moss", 1650), ("Ёж", 1390)]
    await link(page, "Players").click()
    await expect(page.get_by_role("row").filter(has_text="Ida Moss")).to_contain_text("West")

    # By keyboard, a long list is passed in one press, and a button that goes leaves the focus where it stood.
    await link(page, "Manage").click()
    await page.get_by_label("Or paste the names").fill("\n".join(f"Player {letter}" for letter in "ABCDEFGH"))
    await button(page, "Preview").press("Enter")
    await button(page, "Skip the list").press("Enter")
    await page.keyboard.press("Tab")
    await expect(button(page, "Add 8 players")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Players added: 8.")).to_be_focused()
