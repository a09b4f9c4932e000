"""Groups and the tie for third place, on a phone."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.tournaments import enter_in_order, large_field


async def test_each_group_has_its_own_table_and_the_bracket_a_tie_for_third_place(people, visitors):
    tournament, last = await large_field(people, 7, format="round_robin", groups=2)
    await enter_in_order(tournament, 1)
    page = await visitors.open(f"/t/{tournament.id}/standings", last, width=360)
    await expect(page.get_by_text("Group B · Place 3")).to_be_visible()
    first, second = (page.locator(".group-table").filter(has_text=f"Group {name}") for name in "AB")
    await expect(first.get_by_role("rowheader")).to_have_text(["Entrant 004", "Entrant 001", "Entrant 005"])
    await page.get_by_text("Crosstable").click()
    await expect(second.locator(".own td.cross")).to_have_text(["0", "", "…", ""])
    await assert_accessible(page)
    await page.get_by_text("Overall").click()
    await expect(page.get_by_role("cell", name="B1")).to_have_count(2)

    cup, _ = await large_field(people, 4, format="knockout", third_place=True, final_best_of=3)
    await enter_in_order(cup, 1)
    await page.goto(f"/t/{cup.id}/bracket")
    await expect(page.locator(".bracket-stage").filter(has_text="Third place")).to_contain_text("Zoë Last")
    await expect(page.locator(".tie").filter(has_text="Best of 3")).to_contain_text("Tie 4")
    await assert_accessible(page)
