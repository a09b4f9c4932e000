"""Follows "Run your first tournament" on a site of its own, and saves the pictures. Run it with `make screenshots`."""

import asyncio
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Locator, Page, async_playwright, expect

from tools.bench.servers import new_fairtable

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
ROSTER = {"Amber Fox": 1620, "Blue Heron": 1540, "Coral Crab": 1480, "Grey Wolf": 1410}
ROUNDS = 3

expect.set_options(timeout=30_000)


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def link(page: Page, name: str) -> Locator:
    return page.get_by_role("link", name=name, exact=True)


async def confirm(page: Page, name: str) -> None:
    await button(page, name).click()
    await button(page.get_by_role("dialog"), name).click()


async def save(part: Page | Locator, name: str) -> None:
    """With a palette, which makes a picture a third of the size."""
    picture = Image.open(io.BytesIO(await part.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


async def visit(browser: Browser, url: str, width: int = 900) -> Page:
    page = await browser.new_page(viewport={"width": width, "height": 700}, locale="en", reduced_motion="reduce")
    await page.goto(url)
    return page


async def create(page: Page) -> None:
    await link(page, "Tournaments").click()
    await link(page, "New tournament").click()
    await link(page, "Create an account or sign in").click()
    account = page.get_by_role("region", name="New account")
    await account.get_by_label("Username").fill("tabby")
    await account.get_by_label("Password").fill("a long password")
    await button(account, "Create an account").click()
    await page.get_by_label("Name of the tournament").fill("Friday Cup")
    await page.get_by_text("Format and clock").click()
    await page.get_by_label("Rounds", exact=True).select_option(str(ROUNDS))
    await page.get_by_text("Start and pace").click()
    await page.get_by_label("After a director's review").check()
    # The form's button keeps to the screen, so all of the form must be on it.
    await page.set_viewport_size({"width": 900, "height": 1600})
    await save(page.locator(".settings-form"), "tournament-settings")
    await page.set_viewport_size({"width": 900, "height": 700})
    await button(page, "Create the tournament").click()


async def bring_players(browser: Browser, desk: Page) -> dict[str, Page]:
    await desk.get_by_label("Or paste the names").fill("\n".join(f"{n}, {rating}" for n, rating in ROSTER.items()))
    await button(desk, "Preview").click()
    await expect(button(desk, "Add 4 players")).to_be_visible()
    await save(desk.get_by_role("region", name="Roster"), "tournament-roster")
    await button(desk, "Add 4 players").click()

    await link(desk, "Hand out the links").click()
    slips = {name: desk.get_by_role("listitem").filter(has_text=name).get_by_label("Personal link") for name in ROSTER}
    links = {name: await slip.input_value() for name, slip in slips.items()}
    await save(desk.get_by_role("main"), "tournament-links")
    players = {name: await visit(browser, url, width=390) for name, url in links.items()}
    for page in players.values():
        await button(page, "That is me: take my place").click()
    await expect(desk.get_by_text("4 of 4 are here")).to_be_visible()
    await link(desk, "Players").click()
    await expect(desk.get_by_role("cell", name="Ready")).to_have_count(4)
    await save(desk.get_by_role("main"), "tournament-players")
    return players


async def play_round(desk: Page, players: dict[str, Page], number: int) -> None:
    earlier = {page.url for page in players.values()}
    await button(desk, f"Pair round {number}").click()
    await expect(button(desk, "Grey Wolf")).to_be_visible()
    if number == 1:
        await save(desk.get_by_role("main"), "tournament-draft")
    await button(desk, f"Publish round {number}").click()
    for page in players.values():
        await page.wait_for_url(lambda url: "/m/" in url and url not in earlier)
    # The lower seed of each table resigns, so that the standings are the same every time.
    for page in {page.url: page for page in players.values()}.values():
        await button(page, "Resign").click()
        await button(page, "Yes, resign").click()


async def run_tournament(url: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        desk = await visit(browser, url)
        await create(desk)
        players = await bring_players(browser, desk)
        await confirm(desk, "Start the tournament")
        for number in range(1, ROUNDS + 1):
            await play_round(desk, players, number)
        await confirm(desk, "Sign off")
        await link(desk, "Standings").click()
        await expect(desk.get_by_role("heading", name="Final standings")).to_be_visible()
        await expect(link(desk, "Download the tournament record")).to_be_visible()
        await save(desk.get_by_role("main"), "tournament-standings")


if __name__ == "__main__":
    with new_fairtable() as site:
        asyncio.run(run_tournament(site.url))
