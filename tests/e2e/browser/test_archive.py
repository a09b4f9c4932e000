import zipfile

import pytest
from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.rated import rated_win

pytestmark = pytest.mark.empty_site


async def test_a_visitor_searches_the_archive_and_takes_the_records_home(platform, visitors, people):
    orange, grey = await people.guest("<b>Orange</b>"), await people.guest("Grey")
    won = await rated_win(platform, orange, grey)
    await rated_win(platform, grey, orange)
    page = await visitors.open("/", width=360)
    await page.get_by_role("link", name="Archive of finished games").click()
    await page.get_by_label("Player", exact=True).fill(f"{platform.url}/p/{orange.id}")
    await page.keyboard.press("Enter")
    rows = page.get_by_role("region", name="Games found").get_by_role("listitem")
    await expect(page).to_have_url(f"{platform.url}/archive?player={orange.id}")
    await expect(rows).to_have_count(2)
    await page.get_by_label("Result").select_option(label="The player won")
    await page.get_by_label("From", exact=True).fill("2020-01-01")
    await page.get_by_role("button", name="Search").click()
    await page.reload()
    await expect(rows.get_by_role("link")).to_have_attribute("href", f"/m/{won}/replay")
    await expect(rows).to_contain_text("<b>Orange</b>")
    await expect(page.get_by_text(await grey.host_key())).to_be_visible()
    await assert_accessible(page)

    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the match records").click()
    with zipfile.ZipFile(await (await download.value).path()) as packed:
        assert packed.read(f"{won}.jsonl") == await grey.record(won)
    await page.go_back()
    await expect(rows).to_have_count(2)

    namesake = await people.guest("Grey")
    other = await rated_win(platform, namesake, await people.guest("Beetle"))
    await page.get_by_label("Player", exact=True).fill("grey")
    await page.keyboard.press("Enter")
    choices = page.get_by_role("region", name="Which player?").get_by_role("button")
    await expect(choices).to_have_count(2)
    await assert_accessible(page)
    await choices.filter(has_text="Beetle").click()
    await expect(rows.get_by_role("link")).to_have_attribute("href", f"/m/{other}/replay")
    await expect(page.get_by_label("Player", exact=True)).to_have_value("grey")
