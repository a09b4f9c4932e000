"""`fairtable admin`."""

import argparse
import asyncio
import subprocess

import pytest

from fairtable_cli.commands import admin as command
from fairtable_cli.failure import Failure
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
