import re
import secrets

from playwright.async_api import expect

from fairtable_proto.v1.accounts_pb2 import IssuePasswordLinkRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from tests.support.browsers import assert_accessible, button, link
from tests.support.roles import PASSWORD, member
from tests.support.rpc import call_service
from tests.support.tournaments import new_tournament, reaches, sit_together


async def test_a_guest_becomes_an_account_keeps_their_games_and_signs_in_elsewhere(visitors, people):
    match, (guest, rival) = await people.table()
    await rival.resign(match)
    username = f"игрок-{secrets.token_hex(3)}"

    async def submit(page, form, password):
        region = page.get_by_role("region", name=form)
        await region.get_by_label("Username").fill(username)
        await region.get_by_label("Password").fill(password)
        await region.get_by_role("button").click()

    page = await visitors.open("/account", guest)
    await submit(page, "New account", "short")
    await expect(page.get_by_role("alert")).to_have_text("A password has 8 to 200 characters.")
    await assert_accessible(page)
    await submit(page, "New account", "first password")
    await expect(page.get_by_text(f"@{username}")).to_be_visible()
    await expect(page.locator(f"[href='/m/{match}/replay']")).to_contain_text("Won")
    await assert_accessible(page)

    await page.get_by_role("link", name="Account settings and sign-out").click()
    await page.get_by_label("Current password").fill("first password")
    await page.get_by_label("New password").fill("second password")
    await page.get_by_role("button", name="Change the password").click()
    await expect(page.get_by_text("The password is changed")).to_be_visible()
    await page.get_by_role("button", name="Sign out").click()
    await expect(page.get_by_role("link", name="Sign in")).to_be_visible()

    phone = await visitors.open("/account", width=360, dark=True)
    await submit(phone, "I have an account", "first password")
    await expect(phone.get_by_role("alert")).to_have_text("The username or the password is wrong.")
    await submit(phone, "I have an account", "second password")
    await expect(phone.locator(f"[href='/m/{match}/replay']")).to_be_visible()
    await assert_accessible(phone)


async def test_a_forgotten_password_is_replaced_by_a_code_or_a_link(platform, visitors, people):
    owner = await member(platform, people)
    desk = await visitors.open(f"/p/{owner.id}", owner)
    await expect(desk.get_by_text("This site sends no email.")).to_be_visible()
    await button(desk, "Make recovery codes").click()
    await desk.get_by_label("Your password").fill(PASSWORD)
    await button(desk, "Show my codes").click()
    async with desk.expect_download() as saving:
        await button(desk, "Download").click()
    codes = (await desk.get_by_label("Your codes").input_value()).split()
    assert (await (await saving.value).path()).read_text("utf-8").split()[-10:] == codes

    phone = await visitors.open("/account?then=/ratings", width=360)
    await link(phone, "Forgot your password?").click()
    await phone.get_by_label("Recovery code", exact=True).fill(codes[3].upper())
    await phone.get_by_label("Username").fill(owner.username)
    await phone.get_by_label("New password").fill("second password")
    await assert_accessible(phone)
    await button(phone, "Set the password").click()
    await expect(phone.get_by_text("9 codes are left")).to_be_visible()
    await expect(link(desk, "Sign in").first).to_be_attached()
    await button(phone, "Continue").click()
    await expect(phone).to_have_url(re.compile("/ratings$"))

    # This site sends no mail, so the link is asked for as the gateway would.
    asked = IssuePasswordLinkRequest(player=owner.id)
    secret = (await call_service(platform, "accounts", AccountsServiceStub, "IssuePasswordLink", asked)).secret
    await phone.goto("/account/reset#mistyped")
    await expect(button(phone, "Send me a link")).to_be_visible()
    await phone.goto(f"/account/reset#{secret}")
    await phone.get_by_label("New password").fill("third password")
    await button(phone, "Set the password").click()
    await expect(phone.get_by_role("heading", name="Your new password is set")).to_be_focused()
    assert secret not in phone.url

    await owner.sign_in(owner.username, "third password")
    await phone.reload()
    await expect(phone.get_by_role("listitem").filter(has_text="This device")).to_contain_text("Chrome on ")
    await button(phone, "Sign it out").click()
    await expect(phone.get_by_text("Python is signed out.")).to_be_visible()
    assert await owner.session() is None


async def test_a_guest_who_signs_in_during_a_game_plays_on_in_every_tab(visitors, people):
    username = f"anna-{secrets.token_hex(3)}"
    await people.onlooker().create_account(username, "first password")
    match, (guest, _) = await people.table()
    table = await visitors.open(f"/m/{match}", guest)
    await expect(table).to_have_title(re.compile("Your turn"))

    page = await table.context.new_page()
    await page.goto("/account")
    form = page.get_by_role("region", name="I have an account")
    await form.get_by_label("Username").fill(username)
    await form.get_by_label("Password").fill("first password")
    await form.get_by_role("button").click()
    for tab in (page, table):
        await expect(tab.get_by_role("list", name="Players")).to_contain_text(username)
        await expect(tab).to_have_title(re.compile("Your turn"))

    await page.goto("/account")
    await expect(page.get_by_text("You are in a game.")).to_be_visible()


async def test_an_unnamed_guest_is_asked_for_a_name_and_a_renaming_reaches_open_pages(visitors, people):
    tournament, (rival,) = await new_tournament(people, 1, rounds=1)
    guest = await people.guest("Guest")
    guest.tournament = guest.tournaments[tournament.id]
    phone = await visitors.open(f"/t/{tournament.id}", guest, width=360)
    await phone.get_by_label("Your name").fill("Ada")
    await button(phone, "Join the tournament").click()
    await expect(phone.get_by_role("banner")).to_contain_text("Ada")
    # The entry is sent after the name, and leaving the page would cut it off.
    await reaches(guest.tournament, lambda state: state.my_number)
    await phone.goto("/account")
    await tournament.start()
    match = await sit_together([rival, guest])
    paths = (f"/m/{match}", f"/t/{tournament.id}/standings", f"/t/{tournament.id}/watch")
    pages = [await visitors.open(path) for path in paths]
    for page in pages:
        await expect(page.get_by_role("main")).to_contain_text("Ada")

    await phone.get_by_label("Your name").fill("\u3164")
    await button(phone, "Change my name").click()
    await expect(phone.get_by_role("alert")).to_have_text("Type a name.")
    await phone.get_by_label("Your name").fill("Countess")
    await button(phone, "Change my name").click()
    await expect(phone.get_by_text("Your name is changed.")).to_be_visible()
    for page in pages:
        await expect(page.get_by_role("main")).to_contain_text("Countess")
        await expect(page.get_by_role("main")).not_to_contain_text("Ada")
    await guest.rename("Lovelace")
    await expect(phone.get_by_role("banner")).to_contain_text("Lovelace")
