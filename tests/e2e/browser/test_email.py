"""A director confirms their address and mails a roster's links, and a recipient opts out."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, link
from tests.support.mail import MailServer, links_in
from tests.support.roles import PASSWORD
from tests.support.tournaments import new_tournament

ROSTER = b"Name,Email\nIda <b>Moss</b>,ida@example.org\nTom Reed,tom at example.org\nPat Lee,pat@example.org\n"


@pytest.fixture
async def mail():
    async with MailServer() as server:
        yield server


@pytest.fixture
async def platform(own_platform, mail):
    """`fairtable up` is left to find the site's address."""
    return await asyncio.to_thread(own_platform, "--no-limits", **mail.environment | {"FAIRTABLE_SITE_URL": ""})


async def test_an_address_is_confirmed_and_a_rosters_links_are_mailed(visitors, people, mail):
    tournament, _ = await new_tournament(people, 0)
    await tournament.import_roster(ROSTER)
    page = await visitors.open("/account", tournament.director, width=360)
    await button(page, "Add an address").click()
    await page.get_by_label("Email address").fill("director@example.org")
    await page.get_by_label("Your password on this site").fill(PASSWORD)
    await button(page, "Send a confirmation link").click()
    await expect(page.get_by_text("Open the link that we are sending")).to_be_visible()
    await assert_accessible(page)

    await page.goto(links_in(await mail.next_to("director@example.org"))[0])
    await expect(button(page, "Confirm")).to_be_visible()
    assert not (await tournament.director.email.get())["address"]
    await button(page, "Confirm").click()
    await expect(page.get_by_text("is confirmed.")).to_be_visible()
    await page.evaluate("location.hash = 'another'")
    await expect(button(page, "Confirm")).to_be_visible()
    await link(page, "To your account").click()
    await expect(page.get_by_label(": Email").first).to_be_checked()

    mail.refused = {"pat@example.org"}
    await page.goto(f"/t/{tournament.id}/desk")
    await link(page, "Mail the links").click()
    tom = page.get_by_role("listitem").filter(has_text="Tom Reed")
    await expect(tom).to_contain_text("This is not one email address")
    await button(tom, "Change the address").click()
    await page.get_by_label("Email address").fill("tom@example.org")
    await button(page, "Save").click()
    await confirm(page, "Send 3 mails")
    await expect(page.get_by_text("Sent: 2. On their way: 0. To send: 0. Not reached: 1.")).to_be_visible()
    await expect(page.get_by_role("listitem").filter(has_text="Ida <b>Moss</b>")).to_contain_text("Sent")
    await assert_accessible(page)

    await page.goto(links_in(await mail.next_to("tom@example.org"))[-1])
    await button(page, "Unsubscribe").click()
    await expect(button(page, "Subscribe again")).to_be_visible()
    assert (await tournament.mailing())["rows"][1]["status"] == "opted_out"
