"""A mailed link sets a new password, once."""

import asyncio
import logging

import pytest

from fairtable_accounts.recovery import links
from fairtable_gateway.accounts import link_requests
from fairtable_runtime.rpc import ApiError
from tests.support.limits import stated
from tests.support.mail import SITE_URL, confirm_address, links_in
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import refusal

pytestmark = pytest.mark.services("gateway", "accounts", "messages")
ANN, NEW, HOUR = "ann@example.org", "a new and better password", 3600
DEAD = "dead_password_link"


@pytest.fixture
async def ann(platform, people, mail):
    await confirm_address(people, mail, ann := await member(platform, people, "Ann"), ANN, PASSWORD)
    return ann


@pytest.fixture
def worked_off(monkeypatch):
    """Waits until the gateway has dealt with every request so far: it takes them in order."""
    looked_up, look_up = [], link_requests.LinkRequests._players_named

    async def noting(self, account):
        looked_up.append(account)
        return await look_up(self, account)

    async def wait(people):
        await ask(people, last := f"nobody {len(looked_up)}")
        await until(lambda: last in looked_up)

    monkeypatch.setattr(link_requests.LinkRequests, "_players_named", noting)
    return wait


def ask(people, account, **headers):
    return people.http("POST", "password-links", body={"account": account}, headers=headers)


async def next_secret(mail, address=ANN):
    (link,) = links_in(await mail.next_to(address))
    page, _, secret = link.partition("#")
    assert page == f"{SITE_URL}/account/reset"
    return secret


async def new_secret(people, mail, address=ANN):
    await ask(people, address)
    return await next_secret(mail, address)


async def check(people, secret):
    answer = (await people.http("POST", "password-links/check", body={"secret": secret})).body
    return answer.get("username") or answer.get("reason") or answer["code"]


def use(people, secret, password=NEW):
    return people.http("POST", "password-links/use", body={"secret": secret, "password": password})


async def test_a_link_tells_nobody_anything_and_works_once(platform, people, mail, ann, clock, caplog):
    caplog.set_level(logging.DEBUG)
    await ann.recovery.make_codes(PASSWORD)
    forged = {"Host": "evil.example", "X-Forwarded-Host": "evil.example"}
    accounts = (f" {ANN.upper()} ", "nobody@example.org", "nobody", (await member(platform, people)).username, "@\0")
    answers = [await ask(people, account, **forged) for account in accounts]
    assert {(answer.status, answer.body, *sorted(answer.headers)) for answer in answers} == {
        (202, b"", *sorted(answers[0].headers))
    }
    secret = await next_secret(mail)
    await clock.jump(61)
    await people.onlooker().recovery.ask_for_link(ann.username)
    spare = await next_secret(mail)

    assert [await check(people, each) for each in (secret, secret, secret[:-1])] == [ann.username, ann.username, DEAD]
    assert (await use(people, secret, "short")).refusal == (422, "bad_password")
    taps = await asyncio.gather(*(use(people, each) for each in (secret, secret, secret, spare)))
    assert sorted(tap.status for tap in taps) == [201, 409, 409, 409]
    assert await ann.session() is None
    assert "was changed" in (await mail.next_to(ANN))["Subject"]

    winner = people.onlooker(next(tap.body["token"] for tap in taps if tap.status == 201))
    assert (len(await winner.devices.list()), await winner.recovery.codes_left()) == (1, 0)
    assert (await winner.admin.events(ann.id))[-1]["kind"] == "password_set_by_link"
    assert await refusal(ann.sign_in(ann.username, PASSWORD)) == "wrong_password"
    await ann.sign_in(ann.username, NEW)
    # The test's own mail server logs what it is sent.
    logged = "".join(record.getMessage() for record in caplog.records if record.name != "mail.log")
    assert secret not in logged and ANN not in logged.lower() and secret.encode() not in platform.stored_bytes()


async def test_what_ends_a_link(platform, people, mail, ann, clock, worked_off):
    admin = await member(platform, people, "Admin", "admin")
    secret = await new_secret(people, mail)
    await admin.admin.ban(ann.id, "Abuse.")
    assert (await use(people, secret)).refusal == (403, "banned")
    await admin.admin.unban(ann.id)
    await clock.jump(6 * HOUR - 60)
    assert await check(people, secret) == ann.username
    await clock.jump(61)
    assert (await use(people, secret)).body["reason"] == DEAD

    secret = await new_secret(people, mail)
    await ann.change_password(PASSWORD, NEW)
    assert await check(people, secret) == DEAD
    assert "was changed" in (await mail.next_to(ANN))["Subject"]

    secret = await new_secret(people, mail)
    await confirm_address(people, mail, ann, other := "ann@example.net", NEW)
    assert (await use(people, secret)).body["reason"] == DEAD

    secret = await new_secret(people, mail, other)
    await people.http("DELETE", "me/email", ann)
    assert await check(people, secret) == DEAD
    await mail.next_to(other)
    await confirm_address(people, mail, ann, other, NEW)
    assert await check(people, secret) == DEAD

    # Whoever holds the mailbox cannot undo an admin's reset.
    secret = await new_secret(people, mail, other)
    temporary = await admin.admin.reset_password(ann.id)
    assert "was changed" in (await mail.next_to(other))["Subject"]
    assert await check(people, secret) == DEAD
    await ask(people, other)
    await worked_off(people)
    await ann.sign_in(ann.username, temporary)
    await ann.change_password(temporary, NEW)
    assert "was changed" in (await mail.next_to(other))["Subject"]

    secret = await new_secret(people, mail, other)
    await ann.close_account(NEW)
    assert await check(people, secret) == DEAD


async def test_a_stranger_who_keeps_asking_sends_few_mails_and_the_latest_works(people, mail, ann, clock, worked_off):
    most, hours, apart = stated("Links for a forgotten password")
    assert (most, hours * HOUR * 1000, apart * 1000) == (links.MOST_WORKING, links.LASTS_MS, links.SECOND_TAP_MS)
    for _ in range(24 // hours):
        for attempt in range(most + 2):
            await asyncio.gather(ask(people, ANN), ask(people, ann.username))
            await worked_off(people)
            if attempt < most:
                secret = await next_secret(mail)
            assert await check(people, secret) == ann.username
            await clock.jump(hours * HOUR / (most + 2) + 1)
    assert len(mail.to(ANN)) == 1 + most * 24 // hours
    assert (await people.onlooker().recovery.use_link(f"{SITE_URL}/account/reset#{secret}", NEW)).id == ann.id


async def test_an_outage_spends_no_link_and_loses_no_warning(platform, people, mail, ann):
    secret, codes = await new_secret(people, mail), await ann.recovery.make_codes(PASSWORD)
    await platform.kill("messages")
    answers = await asyncio.gather(use(people, secret), ask(people, ANN), ask(people, "nobody@example.org"))
    assert {answer.refusal for answer in answers} == {(503, "unavailable")}
    await platform.start("messages")
    assert await check(people, secret) == ann.username

    await platform.kill("messages")
    await ann.recovery.use_code(ann.username, codes[0], NEW)
    await platform.start("messages")
    assert "was changed" in (await mail.next_to(ANN))["Subject"]


async def test_the_answer_does_not_wait_for_the_look_up(people, monkeypatch):
    looking = asyncio.Event()

    async def never_ends(self, account):
        looking.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(link_requests.LinkRequests, "_players_named", never_ends)
    assert (await ask(people, ANN)).status == 202
    await looking.wait()

    unread = link_requests.LinkRequests(backends=None)
    for _ in range(stated("Forgotten passwords that")[0]):
        unread.add(ANN)
    with pytest.raises(ApiError, match="too many password links"):
        unread.add(ANN)
