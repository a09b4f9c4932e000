"""Notices by mail."""

from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.support.mail import SITE_URL, confirm_address, links_in
from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.tournaments import account

ANN, HALF_HOUR = "ann@example.org", 1800


@pytest.mark.services("gateway", "accounts", "engine-boop-0", "feed", "messages")
async def test_turns_share_a_mail_that_can_be_unsubscribed_from(platform, people, mail, clock):
    ann, bob = await account(people, "Ann"), await people.guest("=?utf-8?q?=0ABcc:_x?= <b>")
    await confirm_address(people, mail, ann, ANN, PASSWORD)
    await people.http("PATCH", "me/notice-preferences", ann, {"time_zone": "Asia/Tokyo"})

    def waiting():
        return len(platform.sql("messages", "SELECT 1 FROM erasable WHERE shelf = 'erasable queue email'"))

    async def games_with_her_move(count):
        matches = [await ann.create_match("boop", 2, clock={"per_move": 3 * 86_400}) for _ in range(count)]
        for match in matches:
            await ann.sit(match)
            await bob.sit(match)
        await until(lambda: waiting() == count)
        return matches

    played, *left = await games_with_her_move(3)
    await ann.act(played, 0, "ka1")

    async def move_is_known():
        return any(notice["state"] == "done" for notice in (await people.http("GET", "me/inbox", ann)).body["notices"])

    await until(move_is_known)
    await clock.jump(HALF_HOUR)
    gathered = await mail.next_to(ANN)
    *games, _, stop = links_in(gathered)
    assert gathered["Subject"] == "Games waiting for your move: 2" and "JST" in gathered.get_content()
    assert sorted(games) == sorted(f"{SITE_URL}/m/{match}" for match in left)
    assert f"\r\nList-Unsubscribe: <{stop}>\r\n".encode() in gathered.raw
    assert gathered["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    path, multipart = (
        urlsplit(stop).path,
        aiohttp.FormData({"List-Unsubscribe": "One-Click"}, default_to_multipart=True),
    )
    assert (await people.http("GET", path)).status == 200 and not (await ann.email.get())["unsubscribed"]
    assert (await people.http("POST", path + "0")).status == 404
    for form in ({"List-Unsubscribe": "One-Click"}, multipart):
        webmail = {"Origin": "https://mail.example.com", "Sec-Fetch-Site": "cross-site"}
        assert (await people.http("POST", path, data=form, headers=webmail)).status == 200
        assert (await ann.email.get())["unsubscribed"]
        assert (await people.onlooker().email.unsubscribe(stop, undo=True))["subscribed"]

    # What waits when she unsubscribes is dropped.
    await until(lambda: not waiting())
    await games_with_her_move(1)
    await ann.email.set_subscribed(False)
    await clock.jump(HALF_HOUR)
    await until(lambda: not waiting())
    await ann.email.set_subscribed(True)
    await games_with_her_move(1)
    await clock.jump(HALF_HOUR)
    single = await mail.next_to(ANN)
    assert single["Subject"] == "Your move · = ?utf-8?q?=0ABcc:_x?= <b>" and "Bcc" not in single
    assert len(mail.mails) == 3

    # Play goes on while the server hangs, and a mailbox that has gone is flagged.
    await until(lambda: not waiting())
    mail.hangs, mail.attempts = True, []
    await games_with_her_move(1)
    await clock.jump(HALF_HOUR)
    await until(lambda: mail.attempts)
    await ann.act(left[0], 0, "ka1")
    mail.hangs, mail.refused = False, {ANN}
    await clock.jump(31, mid_send=True)
    await clock.jump(61)

    async def flagged():
        return (await ann.email.get())["refused"]

    await until(flagged)
