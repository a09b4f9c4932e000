"""The example game, played by clicks at any site that has it: `python -m tests.support.example_in_browser URL`."""

import asyncio
import sys

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, in_chromium, link
from tests.support.people import People


def cell(page, column, row):
    """Rows count from the top."""
    return page.get_by_role("button", name=f"Column {column}, row {row}")


async def play_four_in_a_row(url):
    """In a browser of its own. Gives the match's id."""
    async with People(url) as people, in_chromium(url) as visitors:
        match = await play_and_replay(people, visitors)
    assert visitors.faults == []
    return match


async def play_and_replay(people, visitors):
    match, (first, second) = await people.table("four-in-a-row")
    desk = await visitors.open(f"/m/{match}", first)
    phone = await visitors.open(f"/m/{match}", second, width=360, dark=True)
    # A screen reader is told only of what happens once the board is there.
    await expect(cell(phone, 4, 6)).to_have_accessible_name("Column 4, row 6, empty")

    # A double click makes one move, and any cell of a column stands for the column.
    await cell(desk, 4, 1).dblclick()
    await expect(cell(phone, 4, 6)).to_have_accessible_name("Column 4, row 6, Seat 0, just changed")
    await expect(phone.get_by_role("log")).to_contain_text("Seat 0: 4.")
    await cell(phone, 1, 3).tap()

    await expect(cell(desk, 4, 1)).to_be_enabled()
    await expect(desk.get_by_role("grid").locator('[tabindex="0"]')).to_have_count(1)
    await desk.keyboard.press("ArrowRight")
    await expect(cell(desk, 5, 1)).to_be_focused()
    await desk.keyboard.press("Enter")
    for page, column in (phone, 1), (desk, 6), (phone, 1), (desk, 7):
        await cell(page, column, 2).click()

    await expect(desk.get_by_role("heading", name="You win")).to_be_visible()
    await expect(phone.get_by_role("button", name="Seat 0, marked")).to_have_count(4)
    assert (await first.match(match)).places == [1, 2]
    await assert_accessible(phone)
    assert await desk.evaluate("document.querySelector('.plain-table').offsetHeight <= innerHeight - 100")

    await link(desk, "Replay").click()
    await desk.wait_for_url("**/replay*")
    moves = desk.get_by_role("list", name="Moves").get_by_role("button")
    await expect(moves).to_have_text(
        [f"{number + 1}. Seat {number % 2}: {column}" for number, column in enumerate("4151617")]
    )
    await moves.nth(2).click()
    await expect(desk.locator(".plain-grid .plain-piece")).to_have_count(3)
    await button(desk, "One move on").click()
    await expect(cell(desk, 1, 5)).to_have_accessible_name("Column 1, row 5, Seat 1, just changed")
    return match


if __name__ == "__main__":
    print(asyncio.run(play_four_in_a_row(sys.argv[1])))
