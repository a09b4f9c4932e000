"""What the messages service holds about a player: exported, erased, and brought back by a restore."""

import json

import pytest

from fairtable_messages.delivery import preferences
from fairtable_runtime.storage import IndexRow
from tests.support.mail import confirm_address
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import account

SERVICES = ("gateway", "accounts", "messages", "engine-boop-0", "feed", "tournaments", "review")
HOUR = 3600
AFTER_CLOSING = {"erasable closed accounts", "erasable mail counts"}
"""That the id is closed, and for a day how many mails it caused."""


@pytest.fixture
async def platform(stopped_platform, mail):
    return await stopped_platform.start(*SERVICES)


async def with_address(people, mail, name):
    player = await account(people, name)
    await confirm_address(people, mail, player, f"{name}.private@example.org", PASSWORD)
    return player


async def table_for(*players, **settings):
    match = await players[0].create_match("boop", 2, **settings)
    for seat, player in enumerate(players):
        await player.sit(match, seat)
    return match


def rows_of(platform, player):
    rows = platform.sql("messages", "SELECT shelf, key, value FROM erasable")
    return {shelf for shelf, key, value in rows if player.id.encode() in key.encode() + value}


async def test_closing_erases_what_the_export_shows_and_a_ban_does_not(platform, people, mail, clock):
    async def leaves_the_disk(name):
        await clock.jump(600)
        return f"{name}.private".encode() not in platform.stored_bytes()

    admin = await member(platform, people, "Admin", "admin")
    ann, bob = [await with_address(people, mail, name) for name in ("ann", "bob")]
    match = await table_for(ann, bob)
    for player, name in ((ann, "ann"), (bob, "bob")):
        assert (await people.http("POST", f"matches/{match}/chat", player, {"text": f"{name}.private"})).status == 201
    data = json.loads(await ann.export())
    assert data["inbox"] and data["notice_preferences"]
    assert (data["email"]["address"], data["chat"]["messages"][0]["text"]) == ("ann.private@example.org", "ann.private")
    assert "bob.private" not in str(data)

    await admin.admin.ban(bob.id, "Rude.")
    await ann.close_account(PASSWORD)
    assert rows_of(platform, ann) == AFTER_CLOSING
    await until(lambda: leaves_the_disk("ann"))
    await admin.admin.unban(bob.id)
    assert json.loads(await bob.export())["email"]["address"] == "bob.private@example.org"

    # A call that was under way writes afterwards, and the service dies before it can erase again.
    service = platform._running["messages"][0]
    await service._store.commit([], erasable=[IndexRow(preferences.TABLE, ann.id, b"{}")])
    await platform.kill("messages")
    assert preferences.TABLE in rows_of(platform, ann)
    await bob.close_account(PASSWORD)
    assert b"bob.private" in platform.stored_bytes()
    await platform.start("messages")
    await until(lambda: leaves_the_disk("bob"))
    assert rows_of(platform, ann) == rows_of(platform, bob) == AFTER_CLOSING


async def test_a_restore_sends_the_waiting_mail_that_still_holds_and_no_other(platform, people, mail, clock, backup):
    ann, bob, rival = (
        await with_address(people, mail, "ann"),
        await with_address(people, mail, "bob"),
        await people.guest(),
    )
    await table_for(ann, rival, clock={"per_move": 24 * HOUR})
    await table_for(bob, rival, clock={"per_move": 7 * 24 * HOUR})
    await until(lambda: all("erasable queue email" in rows_of(platform, player) for player in (ann, bob)))
    await platform.stop()
    restore = await backup()

    await restore()
    await clock.jump(48 * HOUR)
    mail.mails.clear()
    await platform.start("accounts", "messages")
    await until(lambda: not any("erasable queue email" in rows_of(platform, player) for player in (ann, bob)))
    assert [sent.recipients for sent in mail.mails] == [["bob.private@example.org"]]
