import pytest
from playwright.async_api import async_playwright

from tests.support.browsers import QUIET, Visitors
from tests.support.chromium import find_chromium


@pytest.fixture
async def visitors(platform):
    """Fails the test on any script error, breach of the Content-Security-Policy, or call to another origin."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        present = Visitors(browser, platform.url)
        yield present
        await present.close()
        await browser.close()
    assert present.faults == []
