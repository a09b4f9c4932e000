import json
from pathlib import Path

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.roles import PASSWORD, member


async def test_an_admin_renames_bans_and_resets_and_the_player_exports_and_leaves(platform, visitors, people):
    admin, player = await member(platform, people, "Admin", "admin"), await member(platform, people, "Rude")
    desk = await visitors.open(f"/p/{player.id}", admin)

    async def take(measure, **fields):
        await desk.get_by_role("button", name=measure, exact=True).click()
        for label, text in fields.items():
            await desk.get_by_role("dialog").get_by_role("textbox", name=label).first.fill(text)
        await desk.get_by_role("dialog").get_by_role("button", name=measure).click()
        await expect(desk.get_by_role("dialog")).to_have_count(0)

    async def sign_in(password):
        form = phone.get_by_role("region", name="I have an account")
        await form.get_by_label("Username").fill(player.username)
        await form.get_by_label("Password").fill(password)
        await form.get_by_role("button").click()

    await take("Rename", Name="Polite")
    await expect(desk.get_by_role("heading", level=1)).to_have_text("Polite")
    await take("Ban", Reason="Abuse.")
    phone = await visitors.open("/account", width=360, dark=True)
    await sign_in(PASSWORD)
    await expect(phone.get_by_role("alert")).to_have_text("This account is banned. Abuse.")
    await take("Lift the ban")
    await take("Reset the password")
    await expect(desk.get_by_text(f"Ban lifted · {admin.username}")).to_be_visible()
    await assert_accessible(desk)
    await sign_in(temporary := await desk.locator("code").inner_text())
    await expect(phone.get_by_text("Your password is a temporary one")).to_be_visible()

    async with phone.expect_download() as download:
        await phone.get_by_role("button", name="Download my data").click()
    assert json.loads(Path(await (await download.value).path()).read_bytes())["profile"]["name"] == "Polite"
    await phone.get_by_role("button", name="Close my account").click()
    await phone.get_by_label("Your password").fill(temporary)
    await assert_accessible(phone)
    await phone.get_by_role("button", name="Close it for good").click()
    await expect(phone.get_by_role("heading", name="This account is closed.")).to_be_visible()


async def test_a_browser_at_the_table_says_that_it_is_signed_out(platform, visitors, people):
    admin, player = await member(platform, people, "Admin", "admin"), await member(platform, people, "Player")
    other, rival = people.onlooker(), await people.guest()
    await other.sign_in(player.username, PASSWORD)
    match = await player.create_match("boop", 2)
    await player.sit(match, 0), await rival.sit(match)
    page = await visitors.open(f"/m/{match}", other, width=360)
    banner, turn = page.get_by_role("region", name="Where you are wanted"), page.locator(".turn.yours")
    await expect(turn).to_be_visible()

    await player.change_password(PASSWORD, "another password")
    await expect(banner).to_contain_text("You are signed out")
    await expect(turn).to_have_count(0)
    await assert_accessible(page)
    await banner.get_by_role("link", name="Sign in").click()
    form = page.get_by_role("region", name="I have an account")
    await form.get_by_label("Username").fill(player.username)
    await form.get_by_label("Password").fill("another password")
    await form.get_by_role("button").click()
    await expect(turn).to_be_visible()
    await expect(banner).to_have_count(0)

    await people.http("PUT", f"players/{player.id}/ban", admin, {"why": "Abuse."})
    await expect(banner).to_contain_text("This account is banned")
    await expect(turn).to_have_count(0)
    await page.reload()
    await expect(banner).to_contain_text("The reason: Abuse.")
