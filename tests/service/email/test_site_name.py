"""The site's own name in its mail."""

from email.headerregistry import Address

import pytest

from fairtable_messages.email.letters import sender_for
from tests.support.mail import SITE_URL
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import new_tournament


@pytest.mark.services("gateway", "accounts", "messages", "tournaments")
async def test_mail_names_the_site_and_its_address(platform, people, mail):
    admin = await member(platform, people, "Admin", "admin")
    tournament, _ = await new_tournament(people, 0, director=admin)
    await admin.admin.change_site(name="Клуб")

    async def has_heard():
        return "Клуб" in str(await tournament.mailing())

    await until(has_heard)
    await people.http("PUT", "me/email", admin, {"address": "ann@example.org", "password": PASSWORD})
    host = SITE_URL.partition("//")[2]
    assert (await mail.next_to("ann@example.org"))["Subject"] == f"Confirm your address on Клуб ({host})"


def test_a_sender_with_no_name_takes_the_sites():
    unnamed, named = (Address(name, "play", "example.org") for name in ("fairtable", "Boop Club"))
    assert sender_for("=?utf-8?q?=0A?=", unnamed).display_name == "= ?utf-8?q?=0A?="
    assert (sender_for("Клуб", named), sender_for("", unnamed)) == (named, unnamed)
