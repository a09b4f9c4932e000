"""The site's roles: by the host's command, and by an admin over HTTP."""

import subprocess

from tests.support.platform import FAIRTABLE
from tests.support.roles import PASSWORD, grant, member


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


async def test_only_an_admin_grants_roles_and_only_to_accounts(platform, people):
    chief = await member(platform, people, "Chief", "admin")
    other, guest = await member(platform, people, "Other", "arbiter", "organiser"), await people.guest()

    async def refusal(who, player, role="admin", method="PUT"):
        return (await people.http(method, f"players/{player}/roles/{role}", who)).refusal

    assert await refusal(None, other.id) == (401, "no_token")
    assert await refusal(other, other.id) == await refusal(other, chief.id, method="DELETE") == (403, "forbidden")
    assert await refusal(chief, guest.id) == (409, "no_account")
    assert await refusal(chief, "nobody") == (404, "no_such_player")
    assert await refusal(chief, other.id, "king") == (422, "invalid")
    for _ in range(2):
        assert await chief.revoke_role(other.id, "arbiter") == ["organiser"]
    await grant(platform, chief.id, "admin", held=False)
    assert await refusal(chief, other.id) == (403, "forbidden")
