"""A recovery code sets a new password, once."""

import asyncio
import json

import aiohttp
import pytest

from tests.service.accounts.test_accounts import parting_of
from tests.support.people import People
from tests.support.platform import until
from tests.support.push import push_service
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import refusal

NEW = "a new and better password"


def use(people, username, code, password=NEW):
    return people.http("POST", "recovery-codes/use", body={"username": username, "code": code, "password": password})


async def test_a_code_works_once_however_it_is_typed_and_while_the_messages_service_is_down(platform, people):
    owner = await member(platform, people)
    assert (await people.http("POST", "password-links", body={"account": owner.username})).body["reason"] == "no_mail"
    assert await refusal(owner.recovery.make_codes("a guess")) == "wrong_old_password"
    match, (guest, _) = await people.table()
    assert await refusal(guest.recovery.make_codes("")) == "no_account"
    replaced, codes = await owner.recovery.make_codes(PASSWORD), await owner.recovery.make_codes(PASSWORD)
    assert len(set(codes)) == await owner.recovery.codes_left() == 10
    stored = platform.stored_bytes()
    assert not any(form.encode() in stored for code in codes for form in (code, code.replace("-", "")))
    await platform.kill("messages")

    wrong = await use(people, owner.username, replaced[0])
    assert (wrong.refusal, wrong.body) == ((401, "wrong_password"), (await use(people, "nobody", codes[0])).body)
    assert (await use(people, owner.username, codes[0], "short")).refusal == (422, "bad_password")
    typed = " " + codes[0].upper().replace("-", " \N{EN DASH}") + "\n"
    async with people.socket(match, owner) as socket:
        await guest.recovery.use_code(owner.username.upper(), typed, NEW)
        assert await parting_of(socket) == ("bad_token", aiohttp.WSCloseCode.POLICY_VIOLATION)
    assert ((await guest.me()).id, (await guest.match(match)).you, await owner.session()) == (owner.id, 0, None)
    assert (await use(people, owner.username, codes[0])).body == wrong.body

    taps = await asyncio.gather(*(use(people, owner.username, codes[1].replace("-", "")) for _ in range(4)))
    assert sorted(tap.status for tap in taps) == [201, 401, 401, 401]
    await platform.start("messages")
    await owner.sign_in(owner.username, NEW)
    export = json.loads(await owner.export())
    assert export["recovery_codes"]["left"] == 8
    assert [event["kind"] for event in export["events"][-3:]] == ["recovery_codes_made", *["password_set_by_code"] * 2]
    assert not any(event["details"] for event in export["events"][-3:])


@pytest.mark.services("gateway", "accounts")
async def test_codes_are_throttled_wait_out_a_ban_and_end_with_any_other_new_password(platform, people, clock):
    owner, admin = await member(platform, people), await member(platform, people, "Admin", "admin")
    codes, name = await owner.recovery.make_codes(PASSWORD), owner.username
    await admin.admin.ban(owner.id, "Abuse.")
    assert (await use(people, name, codes[0])).refusal == (403, "banned")
    await admin.admin.unban(owner.id)

    await owner.change_password(PASSWORD, NEW)
    assert (await use(people, name, codes[0])).status == 401
    await owner.recovery.make_codes(NEW)
    await owner.sign_in(name, temporary := await admin.admin.reset_password(owner.id))
    assert await owner.recovery.codes_left() == 0
    codes = await owner.recovery.make_codes(temporary)
    await owner.close_account(temporary)
    assert (await use(people, name, codes[0])).status == 401


@pytest.mark.services("gateway", "accounts")
@pytest.mark.settings(NO_LIMITS=0)
async def test_wrong_codes_are_slowed_and_a_right_one_forgives_wrong_passwords(platform, people):
    owner, other = await member(platform, people), await member(platform, people)
    guesses = await asyncio.gather(*(use(people, other.username, "a guess") for _ in range(12)))
    assert sorted(guess.status for guess in guesses) == [401] * 10 + [429] * 2

    codes = await owner.recovery.make_codes(PASSWORD)
    tries = await asyncio.gather(*(refusal(people.onlooker().sign_in(owner.username, "a guess")) for _ in range(11)))
    assert "too_fast" in tries
    assert (await use(people, owner.username, codes[0])).status == 201
    assert (await people.onlooker().sign_in(owner.username, NEW)).id == owner.id


async def test_a_reset_ends_every_devices_pushes_also_if_the_messages_service_was_down(stopped_platform):
    async with push_service() as pushes:
        stopped_platform.environment["FAIRTABLE_PUSH_ENDPOINTS"] = pushes.url
        platform = await stopped_platform.start("gateway", "accounts", "messages")
        async with People(platform.url) as people:
            owner, admin = await member(platform, people), await member(platform, people, "Admin", "admin")
            codes = await owner.recovery.make_codes(PASSWORD)

            def subscribed(browser):
                return browser.endpoint in str(platform.sql("messages", "SELECT value FROM erasable"))

            browser = await pushes.subscribe(owner)
            assert subscribed(browser)
            await platform.kill("messages")
            await (elsewhere := people.onlooker()).recovery.use_code(owner.username, codes[0], NEW)
            await platform.start("messages")
            await until(lambda: not subscribed(browser))

            browser = await pushes.subscribe(elsewhere)
            assert subscribed(browser)
            await admin.admin.reset_password(owner.id)
            await until(lambda: not subscribed(browser))
