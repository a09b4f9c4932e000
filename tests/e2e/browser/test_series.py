"""Three evenings of a club, and their season table."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, link
from tests.support.series import enter_results, first_evening, play_evening

POINTS, BEST = [12, 7, 4, 1], 2
# Bob comes as Robert to the third evening.
EVENINGS = [["Ann", "Bob", "Gus", "Dee"], ["Gus", "Ann", "Dee"], ["Robert", "Gus", "Ann"]]


def season_by_hand():
    """Each row as the page must show it: place, name, total, and the points of each evening."""
    rows = []
    for names in (["Ann"], ["Gus"], ["Dee"], ["Bob", "Robert"]):
        won = [next((POINTS[order.index(name)] for name in names if name in order), 0) for order in EVENINGS]
        counted = sorted(range(len(won)), key=lambda evening: -won[evening])[:BEST]
        cells = [str(points) if at in counted else f"({points})" if points else "·" for at, points in enumerate(won)]
        rows.append([names[-1], sum(won[at] for at in counted), *cells])
    rows.sort(key=lambda row: (-row[1], row[0]))
    return [[str(1 + sum(other[1] > row[1] for other in rows)), *map(str, row)] for row in rows]


async def test_three_evenings_make_a_season_table(people, visitors):
    evening, gus = await first_evening(people, ["Ann", "Bob", "Dee"]), await people.guest("Gus")
    director = evening.director
    await gus.tournaments[evening.id].enter()
    await play_evening(evening, *EVENINGS[0])
    await evening.sign_off()
    desk = await visitors.open(f"/t/{evening.id}", director)
    phone = await visitors.open("/rules/boop", gus, width=360)

    for order in EVENINGS[1:]:
        await button(desk, "Run it again").click()
        await button(desk.get_by_role("dialog"), "Run it again").click()
        here = desk.get_by_role("region", name="Who is here?")
        await expect(here.get_by_role("button")).to_have_text(["Ann", "Bob", "Dee", "Gus"])
        await phone.goto(f"/t/{evening.id}")
        await link(phone, "Open the evening").click()
        await button(phone, "I am coming").click()
        await expect(button(here, "Gus")).to_have_attribute("aria-pressed", "true")

        evening = director.tournaments[desk.url.rpartition("/")[2]]
        for name in set(order) - {"Gus", "Robert"}:
            await button(here, name).click()
            await expect(button(here, name)).to_have_attribute("aria-pressed", "true")
        if "Robert" in order:
            await evening.import_roster(b"Name\nRobert")
        await evening.start()
        await enter_results(evening, {name: place for place, name in enumerate(order)})
        await evening.sign_off()

    await link(desk, "Season table").click()
    await button(desk, "Robert").click()
    await desk.get_by_label("The same person as").select_option(label="Bob · Points: 8")
    await button(desk, "Join the two").click()
    await expect(button(desk, "Part them again")).to_be_visible()
    await link(desk, "Manage").click()
    await desk.get_by_label("Points by place").fill(", ".join(map(str, POINTS)))
    await desk.get_by_label("Best evenings that count").fill(str(BEST))
    await button(desk, "Save").click()
    await expect(desk.get_by_text("Saved.")).to_be_visible()
    await button(desk, "Run it every week").click()
    await expect(button(desk, "Skip")).to_have_count(6)

    await link(phone, "Season table").click()
    cells = [cell for row in season_by_hand() for cell in row]
    await expect(phone.locator(".season tbody").locator("th, td")).to_have_text(cells)
    await expect(phone.locator(".season .own")).to_contain_text("Gus")
    await expect(phone.get_by_role("region", name="Past evenings")).to_contain_text("Winner: Robert")
    await expect(link(phone, "Open the evening")).to_be_visible()
    await assert_accessible(phone)
    await director.series[(await evening.get()).series].stop()
