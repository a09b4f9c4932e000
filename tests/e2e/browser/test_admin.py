"""A volunteer runs the site from a phone. It is a site of this test's own, since its settings change."""

import pytest
from playwright.async_api import expect

from fairtable_proto.v1.site_pb2 import CreateFirstAdminLinkRequest
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from tests.support.browsers import assert_accessible, button, confirm, link
from tests.support.in_process import InProcessPlatform
from tests.support.roles import PASSWORD, member
from tests.support.rpc import call_service
from tests.support.tournaments import new_tournament, reaches

NAME = "The <b>Riverside</b> Board Game and Social Club of Upper Tooting"


@pytest.fixture
async def platform(tmp_path):
    async with InProcessPlatform(tmp_path / "data") as site:
        yield await site.start()


async def sign_up(page, username):
    form = page.get_by_role("region", name="New account")
    await form.get_by_label("Username").fill(username)
    await form.get_by_label("Password").fill(PASSWORD)
    await form.get_by_role("button").click()


async def find_one(page, tab, sought):
    await link(page.get_by_role("main"), tab).click()
    found = page.get_by_role("region", name=tab)
    await found.get_by_role("searchbox").fill(sought)
    await expect(found.get_by_role("link")).to_have_count(1)


async def close(page, kind, sought, title):
    await find_one(page, f"{kind.title()}s", sought)
    await button(page, f"Close: {title}").click()
    await page.get_by_label("Reason").fill("Spam.")
    await button(page, f"Close the {kind}").click()
    await expect(page.get_by_text(f"Closed: {title}.")).to_be_visible()


async def test_the_first_admin_names_the_site_moderates_it_and_lets_in_only_the_invited(platform, visitors, people):
    rude = await member(platform, people, "Rude")
    match = await rude.create_match("boop", 2, private=True)
    await rude.sit(match)
    tournament, _ = await new_tournament(people, 0, director=rude)
    await rude.tournaments.create("Open", "boop")
    first = await call_service(
        platform, "accounts", SiteServiceStub, "CreateFirstAdminLink", CreateFirstAdminLinkRequest(), "operator"
    )
    page = await visitors.open(first.path, width=360)
    await sign_up(page, "volunteer")
    await expect(page).to_have_url("/admin")

    await find_one(page, "Players", "rud")
    await page.get_by_role("link", name="Rude").click()
    await confirm(page.get_by_role("group", name="Site arbiter"), "Give the role")
    await expect(page.get_by_text("Role given · volunteer · Site arbiter")).to_be_visible()
    await close(page, "table", f"{visitors.url}/m/{match}", "Rude")
    played, seated = await people.table()
    table = await visitors.open(f"/m/{played}", seated[0], width=360)
    title = " – ".join(player["name"] for player in (await people.http("GET", f"matches/{played}")).body["players"])
    await close(page, "table", f"{visitors.url}/m/{played}", title)
    await expect(table.get_by_text("An admin of the site closed this table")).to_be_visible()
    await expect(button(table, "Rematch")).to_have_count(0)
    await close(page, "tournament", "club", "Club night")
    await reaches(tournament, lambda state: state.status == "cancelled")
    await page.get_by_role("link", name="Services").click()
    await expect(page.get_by_role("listitem").filter(has_text="Accounts and ratings")).to_contain_text("Working")

    await link(page, "Settings").click()
    await page.get_by_label("The site’s name").fill(NAME)
    await page.get_by_role("textbox", name="Contact").fill("desk@example.org")
    await page.get_by_role("textbox", name="Privacy notice").fill("We keep **your games**.")
    await button(page, "Save").click()
    await expect(page).to_have_title(f"Settings · Manage the site · {NAME}")
    await confirm(page, "Close the site to guests")
    await confirm(page, "Close sign-ups")
    await button(page, "Make an invitation").click()
    invitation = await page.get_by_label("Send this link").input_value()
    await assert_accessible(page)

    newcomer = await visitors.open(first.path, width=360)
    await expect(newcomer.get_by_role("heading", name="This link does not work")).to_be_visible()
    await expect(newcomer.get_by_role("contentinfo")).to_contain_text("desk@example.org")
    await link(newcomer, "Privacy notice").click()
    await expect(newcomer.get_by_role("strong")).to_have_text("your games")
    await link(newcomer, NAME).click()
    card = newcomer.get_by_role("region", name="boop.")
    await expect(card).to_contain_text("You need an account to play here")
    await link(card, "Sign in").click()
    await expect(newcomer.get_by_role("region", name="New account")).to_contain_text("by invitation")
    await newcomer.goto(invitation)
    await sign_up(newcomer, "newcomer")
    await expect(button(card, "Play now")).to_be_visible()
    await newcomer.goto("/admin")
    await expect(newcomer.get_by_role("heading", name="This page is for the site’s admins")).to_be_visible()
