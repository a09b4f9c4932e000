"""The page signs by itself, and tells a player what somebody else did in their name."""

import json

import pytest
from playwright.async_api import expect

from fairtable_record import signing_of, verify
from fairtable_record.fingerprints import fingerprint
from tests.support.browsers import assert_accessible, button
from tests.support.in_process import InProcessPlatform
from tests.support.roles import member

AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle"


@pytest.fixture
async def platform(tmp_path):
    async with InProcessPlatform(tmp_path / "data") as site:
        yield await site.start()


async def play(page, square):
    async with page.expect_response(lambda reply: reply.url.endswith("/actions") and reply.ok):
        await expect(page.locator(".turn.yours")).to_be_visible()
        await page.locator(f'[data-square="{square}"]').click()


async def test_an_admin_who_resigns_for_a_player_is_found_out(platform, people, visitors, fairtable, tmp_path):
    admin, arbiter = [await member(platform, people, role.title(), role) for role in ("admin", "arbiter")]
    vera, rival = await member(platform, people, "Vera"), await people.guest("Rival")
    match = await vera.create_match("boop", 2)
    await rival.sit(match, 1)
    page = await visitors.open("/healthz", vera, width=360)
    await page.add_init_script(AS_ON_PLAIN_HTTP)
    await page.goto(f"/m/{match}")
    await button(page, "Sit down").click()

    # The first try names an event that the host does not have, as after a restore.
    async def lose_the_event(route):
        await rival.cases.open(match, "other", "Nothing much.")
        await arbiter.cases.rule((await arbiter.cases.queue())[0]["id"], "dismiss", "Play on.")
        await route.fulfill(status=409, content_type="application/problem+json", json={"code": "stale"})

    await page.route("**/actions", lose_the_event, times=1)
    await play(page, "c3")
    await rival.act(match, 1, "kf6")
    notice = page.get_by_role("region", name="Done in your name")
    await vera.act(match, 2, "ka1")
    await expect(notice).to_contain_text("Your 2nd move was made on another device. If you changed device, all is well")
    await button(notice, "That was me").click()
    await expect(notice).to_have_count(0)

    impostor = people.onlooker()
    await impostor.sign_in(vera.username, await admin.admin.reset_password(vera.id))
    await impostor.resign(match)
    await expect(notice.get_by_role("alert")).to_contain_text("resigned in your name, from another device")
    await page.goto("/")
    await page.get_by_role("region", name="You were signed out during a game").get_by_role("link").click()
    await expect(notice).to_contain_text("The admin Admin reset this account’s password")
    await assert_accessible(page)
    await button(notice, "Raise a case").click()
    await button(page.get_by_role("dialog"), "Send").click()
    await expect(notice).to_contain_text("Your case is open")

    await button(notice, "Keep my proof").click()
    async with page.expect_download() as downloading:
        await button(page.get_by_role("dialog"), "That was not me").click()
    await (await downloading.value).save_as(proof := tmp_path / "proof.jsonl")
    history = verify(await rival.record(match)).history
    own, second, forged = signing_of(step.last for step in history)[0].keys
    assert (second, forged) == (vera.signer, impostor.signer)
    header = json.loads(proof.read_text().splitlines()[0])
    assert header == {"proof": 1, "host_key": await rival.host_key(), "player_keys": [own, second]}
    _, said = await fairtable("verify", proof, "--key", fingerprint(header["host_key"]))
    assert f"No key of yours signed this in the name of Vera: the resignation at seq {history[-2].last.seq}" in said
    assert (await fairtable("verify", proof, "--signer", own, "--signer", second))[0] == 1

    (case,) = await arbiter.cases.queue()
    desk = await visitors.open(f"/cases/{case['id']}", arbiter)
    await expect(desk.get_by_text("Somebody else resigned in my name").first).to_be_visible()
    in_order = ["Changed key at their 2nd move", "The admin Admin reset", "Changed key at the resignation"]
    await expect(desk.locator(".signing").first.locator("p")).to_contain_text(in_order)
    await expect(desk.locator(".signing").last).to_contain_text("Signed throughout")
    await arbiter.cases.rule(case["id"], "annul", "Vera did not resign.")
    await expect(page.get_by_text("Vera did not resign.").first).to_be_visible()
