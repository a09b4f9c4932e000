"""The admins' search of players."""

import pytest

from fairtable_accounts.identity import older_names
from fairtable_accounts.site import admin_log, player_search
from tests.support.limits import stated
from tests.support.people import People
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import refusal

pytestmark = pytest.mark.services("gateway", "accounts")


async def found(admin, search="", **options):
    return [player["name"] async for player in admin.admin.players(search, **options)]


async def test_each_player_is_found_once_by_what_they_are_called_now(platform, people, monkeypatch):
    admin = await member(platform, people, "Chief", "admin")
    ann, gone, rude = [await people.guest(name) for name in ("Joanna", "Hannah", "Rude Ann")]
    await ann.create_account("Ann", PASSWORD)
    await people.http("POST", "me/bots", ann, {"username": "ann-bot"})
    await people.guest("Жанна")
    await people.guest("Susanne")
    await gone.close_account()
    await admin.admin.rename(rude.id, name="Polite")
    await admin.admin.ban(rude.id, "Abuse.")
    assert await refusal(found(ann)) == await refusal(anext(ann.admin.log())) == "forbidden"

    assert await found(admin, "ANN") == ["Joanna", "ann-bot", "Susanne"]
    assert (await found(admin, "жан"), await found(admin, "jo"), await found(admin, "\0")) == (
        ["Жанна"],
        ["Joanna"],
        [],
    )
    assert (await found(admin, gone.id), await found(admin, f" {rude.id} ")) == (["Closed account"], ["Polite"])
    kinds = {"account": ["Joanna", "Chief"], "guest": ["Polite", "Susanne", "Жанна"], "bot": ["ann-bot"]}
    kinds |= {"banned": ["Polite"], "admin": ["Chief"], "arbiter": []}
    assert {only: await found(admin, only=only) for only in kinds} == kinds
    assert (await anext(admin.admin.players(only="banned")))["ban"] == "Abuse."
    await admin.admin.unban(rude.id)
    assert await found(admin, only="banned") == []

    everyone = ["Joanna", "ann-bot", "Chief", "Polite", "Susanne", "Жанна"]
    assert await found(admin) == await found(admin, page=1) == everyone
    assert stated("A search of players") == [player_search.MOST_ROWS, player_search.MOST_READ]
    monkeypatch.setattr(player_search, "ROWS_AT_ONCE", 2)
    for bound in ("MOST_ROWS", "MOST_READ"):
        with monkeypatch.context() as lowered:
            lowered.setattr(player_search, bound, 1)
            short = (await people.http("GET", "admin/players", admin)).body
            assert len(short["players"]) < 3 and short["next"]
            assert await found(admin) == everyone


async def test_what_an_earlier_release_stored_is_found_too(stopped_platform):
    async with People((platform := stopped_platform).url) as people:
        with pytest.MonkeyPatch.context() as earlier:
            earlier.setattr(older_names, "_PASSES", {})
            for part in (player_search, admin_log):
                earlier.setattr(part, "index", lambda entry: ())
            await platform.start("gateway", "accounts")
            admin = await member(platform, people, "Chief", "admin")
            assert await found(admin, admin.username) == []
            await platform.stop("accounts")
        await platform.start("accounts")
        assert await until(lambda: found(admin, admin.username, only="admin")) == ["Chief"]
        assert [event["kind"] async for event in admin.admin.log()] == ["role_granted"]
