"""People at real browsers."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from tests.support.programs import find_chromium

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=30_000)


class Visitors:
    def __init__(self, browser, url):
        self.browser, self.url, self.faults, self._contexts = browser, url, [], []

    async def open(self, path="/", who=None, *, width=1280, dark=False, language="en", motion=False, zone=None):
        """A page in a browser of its own. `who` is a client whose token it is to have as its cookie."""
        context = await self.browser.new_context(
            base_url=self.url,
            viewport={"width": width, "height": 800 if width > 600 else 740},
            color_scheme="dark" if dark else "light",
            locale=language,
            timezone_id=zone,
            reduced_motion="no-preference" if motion else "reduce",
            has_touch=width < 600,
        )
        self._contexts.append(context)
        if who:
            await context.add_cookies([{"name": "fairtable", "value": who.token, "url": self.url, "httpOnly": True}])
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.on("request", self._check_origin)
        await page.goto(path)
        return page

    def _check_origin(self, request):
        if not request.url.startswith((self.url, "blob:")):
            self.faults.append(f"asked another origin for {request.url}")

    async def close(self):
        for context in self._contexts:
            await context.close()


@asynccontextmanager
async def in_chromium(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        visitors = Visitors(browser, url)
        yield visitors
        await visitors.close()
        await browser.close()


async def assert_accessible(page):
    """Nothing serious by axe, and nothing wider than the screen."""
    await page.evaluate(AXE.read_text())
    found = (await page.evaluate("axe.run({resultTypes: ['violations']})"))["violations"]
    serious = [(v["id"], [n["html"] for n in v["nodes"]]) for v in found if v["impact"] in ("serious", "critical")]
    assert not serious, serious
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@asynccontextmanager
async def network_cut(page, url, press, *, delivered):
    """Awaits `press()`, and cuts the browser's network while the POST to `url` that it causes is under way.

    If `delivered`, the server gets the request and only its answer is lost. The network is back after the block.
    """
    cut = asyncio.Event()

    async def intercept(route):
        if route.request.method != "POST":
            await route.fallback()
            return
        if not cut.is_set():
            await page.context.set_offline(True)
            if delivered:
                assert (await route.fetch()).ok
        await route.abort("internetdisconnected")
        cut.set()

    await page.route(url, intercept)
    await press()
    await asyncio.wait_for(cut.wait(), 30)
    yield
    await page.unroute(url, intercept)
    await page.context.set_offline(False)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def confirm(page, name):
    await button(page, name).click()
    await button(page.get_by_role("dialog"), name).click()


async def confirm_with_reason(page, name, why):
    await button(page, name).click()
    dialog = page.get_by_role("dialog").last
    await dialog.get_by_label("Reason").fill(why)
    await button(dialog, name).click()


def findings(page):
    return page.get_by_role("region", name="Checked on this device")


async def open_file(page, content):
    await page.goto("/replay")
    await page.get_by_label("Choose a file").set_input_files({"name": "r", "mimeType": "text/plain", "buffer": content})
