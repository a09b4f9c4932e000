"""`fairtable admin`."""

import argparse
import asyncio
import subprocess

import pytest

from fairtable_cli.commands import admin as command
from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import first_admin
from tests.support.people import People
from tests.support.platform import FAIRTABLE
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import refusal


def admin(data, *words):
    done = subprocess.run([*FAIRTABLE, "admin", "--data", str(data), *words], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


async def test_the_host_grants_lists_and_revokes_and_it_shows_at_once(platform, people):
    player = await member(platform, people)
    name = player.username
    assert admin(platform.data, "grant", name.upper(), "admin") == (0, f"{name} is now an admin\n")
    assert (await people.http("GET", "me", player)).body["roles"] == ["admin"]
    assert (await people.onlooker().sign_in(name, PASSWORD)).roles == ["admin"]
    assert await player.grant_role(player.id, "arbiter") == ["admin", "arbiter"]
    listed = [line.split()[:5] for line in admin(platform.data, "list")[1].splitlines() if line.split()[1] == name]
    assert listed == [["admin", name, "granted", "by", "the"], ["arbiter", name, "granted", "by", name]]
    assert admin(platform.data, "revoke", name, "admin") == (0, f"{name} is no longer an admin\n")
    assert (await player.session()).roles == (await player.profile(player.id)).roles == ["arbiter"]


def test_the_command_says_what_is_missing(platform, tmp_path):
    code, said = admin(platform.data, "grant", "nobody-at-all", "admin")
    assert (code, "no account has the username nobody-at-all" in said) == (1, True)
    code, said = admin(tmp_path, "list")
    assert (code, f"no platform is running on {tmp_path}" in said) == (1, True)


async def test_the_host_moderates_in_the_same_ways_by_command(platform, people, capsys):
    async def run(*words):
        command.add_arguments(parser := argparse.ArgumentParser())
        await asyncio.to_thread(command.run, parser.parse_args(["--data", str(platform.data), *words]))
        return capsys.readouterr().out

    player, guest = await member(platform, people), await people.guest("Rude")
    assert await run("ban", guest.id, "Abuse.") == f"{guest.id} is now banned\n"
    assert await refusal(guest.me()) == "banned"
    assert await run("unban", guest.id) == f"{guest.id} is no longer banned\n"
    assert await run("rename", guest.id, "--name", "Polite") == f"{guest.id} is now Polite\n"
    assert "banned by the host; why: Abuse." in await run("events", guest.id)
    await player.sign_in(player.username, (await run("reset-password", player.username)).split()[-1])
    with pytest.raises(Failure, match="has no password"):
        await run("reset-password", guest.id)


@pytest.mark.system
async def test_up_prints_the_first_admins_link_and_the_host_sets_the_site_up(own_platform, tmp_path, capsys):
    async def run(*words):
        command.add_arguments(parser := argparse.ArgumentParser())
        await asyncio.to_thread(command.run, parser.parse_args(["--data", str(platform.data), *words]))
        return capsys.readouterr().out

    platform = own_platform()
    link = [platform.process.stdout.readline() for _ in range(6)][-1].strip()
    assert link.startswith(f"{platform.url}/setup#")
    assert (await run("link")).split()[-1].startswith(f"{platform.url}/setup#")
    async with People(platform.url) as people:
        match, (player, _) = await people.table()
        case = await player.cases.open(match, "other", "Look at this.")
        (tmp_path / "privacy.md").write_text("We keep little.", "utf-8-sig")
        said = await run("site", "--name", "Club", "--signups", "closed", "--privacy", str(tmp_path / "privacy.md"))
        assert said == "name:     Club\ncontact:  none\nguests:   open\nsign-ups: closed\nprivacy:\n  We keep little.\n"
        chief = people.onlooker()
        assert (await chief.create_account("chief", PASSWORD, invitation=link)).roles == ["admin"]
        with pytest.raises(Failure, match="this site has an admin"):
            await run("link")
        assert await asyncio.to_thread(first_admin.announcement, platform.data, platform.url) == []

        await people.onlooker().create_account(
            "ann", PASSWORD, invitation=(await run("invite", "--uses", "2")).split()[-1]
        )
        await run("uninvite", (await run("invitations")).split()[0])
        assert await run("invitations") == "No invitation is open.\n"
        assert (await run("players", "chi")).endswith("  chief  (@chief, admin)\n")
        assert "There may be more" in await run("players", "--limit", "1")
        assert f"{platform.url}/cases/{case['id']}" in await run("waiting")
        await run("close-table", match, "Enough.")
        await run("close-tournament", (await chief.tournaments.create("Cup", "boop")).id, "Enough.")
        assert (await player.match(match)).reason == "ruling"
        log = await run("log")
        assert f"table closed by the host; match: {match}; why: Enough." in log
        assert "tournament closed by the host; name: Cup" in log
    assert link.partition("#")[2] not in platform.log.read_text()
