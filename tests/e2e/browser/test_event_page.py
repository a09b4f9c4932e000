"""A tournament is made from a template, is given a page, and is shared."""

import io

from PIL import Image
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.tournaments import account


async def test_a_championship_is_set_up_and_a_visitor_reads_its_page(people, visitors):
    director = await account(people)
    desk = await visitors.open("/t/new", director, zone="UTC")
    await button(desk, "Create the tournament").click()
    await expect(desk.get_by_label("Name of the tournament")).to_be_focused()
    await desk.get_by_label("Name of the tournament").fill("Winter Cup")
    await desk.get_by_text("Format and clock").click()
    await desk.get_by_label("Rounds", exact=True).select_option("3")
    await desk.get_by_label("3+2").check()
    await desk.get_by_label("Championship").check()
    in_words = desk.locator(".in-words")
    await expect(in_words).to_contain_text("A Swiss of 3 rounds, with a clock of 3+2. Then the top 8 play a knockout.")
    await desk.get_by_label("Bug Race").check()
    await expect(desk.get_by_text("come back if you choose it again: Clock.")).to_be_visible()
    await desk.get_by_label("boop.").check()
    await expect(in_words).to_contain_text("3+2")

    # Only the server knows that a stage must start after the one before it.
    for section, label, time in [("Start and pace", "Start time", "18"), ("Stages", "Start of this stage", "17")]:
        await desk.locator("summary", has_text=section).click()
        await desk.get_by_label(label).fill(f"2040-01-07T{time}:00")
        await desk.locator("summary", has_text=section).click()
    await button(desk, "Create the tournament").click()
    await expect(desk.locator(".fold[open]", has_text="Stage 2").get_by_role("alert")).to_contain_text("start later")
    await desk.get_by_label("Start of this stage").fill("2040-01-08T10:00")
    await desk.locator("summary", has_text="The event's page").click()
    await desk.get_by_label("Description").fill("**All** are <i>welcome</i>: https://example.org/hall")
    await button(desk, "Create the tournament").dblclick()

    await link(desk, "Edit the event's page").click()
    (created,) = await director.tournaments.mine()
    Image.new("RGB", (1200, 400), "teal").save(poster := io.BytesIO(), "PNG")
    file = {"name": "poster.png", "mimeType": "image/png", "buffer": poster.getvalue()}
    await desk.get_by_label("Choose a picture").set_input_files(file)
    await desk.get_by_label("What the picture shows").fill("Two cats")
    await desk.get_by_label("Prizes").fill("- A cup")
    await desk.reload()
    await desk.get_by_label("Preview").check()
    await expect(desk.get_by_role("region", name="Prizes").get_by_role("listitem")).to_have_text("A cup")
    await director.tournaments[created["id"]].page.edit(prizes="A medal", contact="desk@example.org")
    await button(desk, "Save").click()
    await expect(desk.locator(".their-text")).to_contain_text("A medal")
    await button(desk, "Save").click()
    await expect(desk).to_have_url(f"/t/{created['id']}/about")

    visitor = await visitors.open(f"/t/{created['id']}", width=360, zone="Asia/Tokyo")
    await expect(visitor.get_by_role("img", name="Two cats")).to_have_js_property("naturalWidth", 1200)
    description = visitor.get_by_role("region", name="Description")
    await expect(description).to_contain_text("All are <i>welcome</i>")
    await expect(description.get_by_role("link")).to_have_attribute("rel", "noopener noreferrer nofollow ugc")
    await expect(visitor.get_by_role("region", name="Schedule")).to_contain_text("Sun, Jan 8, 2040, 3:00 AM GMT+9")
    await expect(visitor.get_by_role("region", name="Prizes")).to_contain_text("A cup")
    await expect(link(visitor, "desk@example.org")).to_have_attribute("href", "mailto:desk@example.org")
    await expect(button(visitor, "Join the tournament")).to_be_visible()
    await assert_accessible(visitor)
