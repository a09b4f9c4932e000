"""An account's address: confirming, changing and removing it, and what the mail server does to that."""

import logging

import grpc
import pytest

from fairtable_messages.email import own_address
from fairtable_proto.v1 import email_pb2 as pb
from fairtable_proto.v1.email_pb2_grpc import EmailServiceStub
from fairtable_proto.v1.status_pb2 import GetStatusRequest
from fairtable_proto.v1.status_pb2_grpc import StatusServiceStub
from fairtable_runtime.asyncutil import now
from tests.support.limits import stated
from tests.support.mail import SITE_URL, confirm_address, links_in
from tests.support.platform import until
from tests.support.rpc import call_service

pytestmark = pytest.mark.services("gateway", "accounts", "messages")
PASSWORD, ANN, NEW = "correct horse battery", "ann.private@example.org", "ann.new@example.net"
DAY = 86_400


async def account(people, username):
    client = people.onlooker()
    client.id = (await client.create_account(username, PASSWORD)).id
    return client


def set_address(people, who, address, password=PASSWORD, **more):
    return people.http("PUT", "me/email", who, {"address": address, "password": password} | more)


def confirm(people, mail):
    return people.http("POST", "email/confirm", body={"token": links_in(mail)[0].partition("#")[2]})


async def own(people, who):
    return (await people.http("GET", "me/email", who)).body


def ask(platform, method, **fields):
    return call_service(platform, "messages", EmailServiceStub, method, getattr(pb, f"{method}Request")(**fields))


async def mail_trouble(platform):
    status = await call_service(platform, "messages", StatusServiceStub, "GetStatus", GetStatusRequest(), "operator")
    return status.mail_trouble


async def test_an_address_is_confirmed_changed_and_removed(platform, people, mail, clock):
    ann, bob = await account(people, "ann"), await account(people, "bob")
    assert (await set_address(people, ann, ANN, "a wrong guess")).refusal == (403, "wrong_old_password")
    assert (await set_address(people, await people.guest(), ANN)).refusal == (409, "no_account")
    for bad in ("ann", f"{ANN}\r\nBcc: {NEW}", f"{ANN}, {NEW}"):
        assert (await set_address(people, ann, bad)).body["reason"] == "bad_address"

    body = {"address": f" {ANN} ", "password": PASSWORD, "language": "ru"}
    for _ in range(2):
        asked = await people.http("PUT", "me/email", ann, body, headers={"Host": "elsewhere.example"})
    assert (asked.body["address"], asked.body["pending"]) == (None, ANN)
    first = await mail.next_to(ANN)
    assert first["Subject"] == "Подтвердите адрес на play.example.org"
    assert (first["Auto-Submitted"], first.get_content_type()) == ("auto-generated", "text/plain")
    assert first["Date"].datetime and first["Message-ID"].endswith("@example.org>") and first.raw.isascii()
    (link,) = links_in(first)
    assert link.startswith(f"{SITE_URL}/email/confirm#") and "UTC" in first.get_content()
    assert (await people.http("GET", "/email/confirm")).status == 200
    assert not (await ask(platform, "FindAddressOwners", address=ANN)).players

    await clock.jump(DAY + 1)
    assert (await confirm(people, first)).body["reason"] == "dead_mail_link"
    assert len(mail.mails) == 1
    await people.http("POST", "me/email/resend", ann)
    again = await mail.next_to(ANN)
    assert [(await confirm(people, again)).body for _ in range(2)] == [{"username": "ann"}] * 2

    # That somebody has an address shows in nothing, since two accounts may share one.
    assert (await set_address(people, bob, ANN)).body | {"pending_expires_at": 0} == asked.body | {
        "pending_expires_at": 0
    }
    await confirm(people, await mail.next_to(ANN))
    assert set((await ask(platform, "FindAddressOwners", address=ANN.upper())).players) == {ann.id, bob.id}

    await set_address(people, ann, NEW, language="en")
    assert (await own(people, ann))["address"] == ANN
    await confirm(people, await mail.next_to(NEW))
    told = await mail.next_to(ANN)
    assert "was changed" in told["Subject"] and NEW not in told.get_content()
    assert (await confirm(people, again)).status == 409
    assert (await ask(platform, "FindAddressOwners", address=ANN)).players == [bob.id]

    # Whoever knew the old password cannot finish a change of address.
    await set_address(people, ann, "thief@example.com")
    stolen = await mail.next_to("thief@example.com")
    await people.http("POST", "me/password", ann, {"old": PASSWORD, "new": PASSWORD + "!"})
    assert "password" in (await mail.next_to(NEW))["Subject"]
    assert (await confirm(people, stolen)).status == 409

    assert (await people.http("DELETE", "me/email", ann)).body["address"] is None
    assert "was removed" in (await mail.next_to(NEW))["Subject"]
    assert not (await ask(platform, "MailPasswordLink", player=ann.id, path="/x", expires_at=now() + 9999)).queued


async def test_a_server_that_fails_hangs_or_refuses(platform, people, mail, clock, caplog):
    caplog.set_level(logging.INFO, "fairtable_messages")
    ann = await account(people, "ann")
    await confirm_address(people, mail, ann, ANN, PASSWORD)

    async def mail_a_link():
        link = {"path": "/reset#the-secret", "expires_at": now() + 2000 * DAY}
        return (await ask(platform, "MailPasswordLink", player=ann.id, **link)).queued

    # It outlasts a hang and a crash, and meanwhile the link cannot be read from the disk.
    mail.hangs, mail.attempts = True, []
    await mail_a_link()
    await until(lambda: mail.attempts)
    await clock.jump(31, mid_send=True)
    assert "no answer came in time" in await until(lambda: mail_trouble(platform))
    assert b"the-secret" not in platform.stored_bytes()
    mail.hangs = False
    await platform.restart("messages")
    await clock.jump(61)
    assert links_in(await mail.next_to(ANN)) == [f"{SITE_URL}/reset#the-secret"]

    mail.answer, mail.attempts = "451 4.3.0 Try later", []
    await mail_a_link()
    for tried, wait in enumerate((60, 300, 900, 3600, 14_400), 1):
        await until(lambda tried=tried: smtp_failures(platform, tried))
        await clock.jump(wait)
    await until(lambda: "gave up sending" in caplog.text)
    assert len(mail.attempts) == 6
    assert await mail_trouble(platform) == "the mail server refused a recipient (451 4.3.0)"

    # The operator's mistake is not held against the address.
    mail.answer = "554 5.7.1 Relay access denied"
    await mail_a_link()
    await until(lambda: smtp_failures(platform, 7))
    assert "554 5.7.1" in await mail_trouble(platform) and not (await own(people, ann))["refused"]

    mail.answer, mail.refused = None, {ANN, NEW}
    await mail_a_link()
    await set_address(people, ann, NEW)

    async def both_flagged():
        return (seen := await own(people, ann))["refused"] and seen["pending_failed"]

    await until(both_flagged)
    assert not await mail_a_link()
    mail.refused = set()
    await confirm_address(people, mail, ann, ANN, PASSWORD)
    assert await mail_a_link() and not await mail_trouble(platform)
    assert "ann." not in caplog.text


async def smtp_failures(platform, count):
    status = await call_service(platform, "messages", StatusServiceStub, "GetStatus", GetStatusRequest(), "operator")
    return status.counts["mail_attempts_failed"] >= count


async def test_a_site_without_a_mail_server_offers_none(stopped_platform):
    await stopped_platform.start("accounts", "messages")
    assert not (await ask(stopped_platform, "GetMailOffer")).offered
    with pytest.raises(grpc.aio.AioRpcError, match="not_now"):
        await ask(stopped_platform, "SetAddress", player="p1", address=ANN)


async def test_how_many_confirmations_and_password_links_are_sent(platform, people, mail, clock, monkeypatch):
    (an_account,), (an_address,) = stated("Confirmation mails for one"), stated("Confirmation mails to one")
    first, second, third = [await account(people, name) for name in ("first", "second", "third")]
    for number in range(an_address + 1):
        who = (first, second, third)[number // an_account]
        assert (await who.email.set(f"ann+{number}@example.org", PASSWORD))["pending"]
        if number < an_address:
            await mail.next_to(f"ann+{number}@example.org")
    await platform.restart("messages")
    refused = await set_address(people, first, NEW)
    assert (refused.status, refused.body["reason"]) == (429, "too_many_confirmations")
    await confirm_address(people, mail, third, ANN, PASSWORD)
    assert not mail.to(f"ann+{an_address}@example.org")

    (links,) = stated("Password links for one account, and")
    link = {"player": third.id, "path": "/reset#x", "expires_at": now() + 99_000}
    assert [(await ask(platform, "MailPasswordLink", **link)).queued for _ in range(links + 1)] == [
        *[True] * links,
        False,
    ]
    monkeypatch.setattr(
        own_address, "CONFIRMATIONS_IN_ALL", own_address.CONFIRMATIONS_IN_ALL._replace(most=an_address + 1)
    )
    assert (await set_address(people, third, NEW)).body["reason"] == "site_mail_used_up"
    await clock.jump(DAY)
    await confirm_address(people, mail, first, NEW, PASSWORD)
