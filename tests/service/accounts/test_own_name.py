"""What a player may call themselves, and when."""

import pytest

from tests.support.roles import PASSWORD, member

pytestmark = pytest.mark.services("gateway", "accounts")

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
BLANKS = ["\u3164", "\u2800\u2800", "\ufe0f", "\uffa0 \u115f\u1160", "\u034f\u200d", "\u0301", "\U000e0100", "\u2065"]


def rename(people, who, name):
    return people.http("PATCH", "me", who, {"name": name})


async def test_a_name_needs_a_character_that_can_be_seen(people):
    player = await people.guest("Ada")
    for name in [*BLANKS, "Ada\U000e0067\U000e007f", SCOTLAND[:-1]]:
        assert (await rename(people, player, name)).refusal == (422, "bad_name"), ascii(name)
        assert (await people.http("POST", "guests", body={"name": name})).refusal == (422, "bad_name"), ascii(name)
    for name in (SCOTLAND, f"Isla {SCOTLAND}", "❤\ufe0f", "🪿"):
        assert (await player.rename(name)).name == name
    assert (await player.rename("\u3164Ada\u2800\u2800King")).name == "Ada King"


@pytest.mark.settings(NO_LIMITS=0)
async def test_renaming_is_limited_but_slips_and_second_taps_are_free(people, clock):
    player = await people.guest("Ada")
    for number in range(5):
        assert (await rename(people, player, " ")).status == 422
        await player.rename(f"Ada {number // 2}")
    for name in ("Bea", "Cat"):
        await player.rename(name)
    assert (await rename(people, player, "Dot")).refusal == (429, "too_fast")
    await clock.jump(500)
    await player.rename("Dot")
    assert (await player.me()).name == (await player.profile(player.id)).name == "Dot"


async def test_an_admins_renaming_stands_for_a_week_and_the_old_name_never_returns(platform, people, clock):
    admin, player = await member(platform, people, "Admin", "admin"), await member(platform, people, "Rude")
    await admin.admin.rename(player.id, username=player.id[:12])
    await player.rename("Very Rude")
    await admin.admin.rename(player.id, name="Polite")
    assert (await rename(people, player, "Very Rude!")).body["reason"] == "name_locked"
    await clock.jump(7 * 24 * 3600)
    assert (await rename(people, player, "very  RUDE\ufe0f")).body["reason"] == "name_removed"
    assert (await player.rename("Kind")).name == "Kind"


@pytest.mark.parametrize("placeholder", ["Guest", "Гость"])
async def test_a_guest_with_no_name_is_asked_for_one_or_takes_the_username(people, placeholder):
    asked, joining = await people.guest(placeholder), await people.guest(placeholder)
    assert (await people.http("GET", "me", asked)).body["unnamed"]
    assert not (await rename(people, asked, placeholder)).body["unnamed"]
    assert (await asked.create_account("ada", PASSWORD)).name == placeholder
    assert (await joining.create_account("bea", PASSWORD)).name == "bea"
    assert not (await people.http("GET", "me", joining)).body["unnamed"]
