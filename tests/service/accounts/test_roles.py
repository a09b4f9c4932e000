"""The site's roles, as an admin grants them over HTTP."""

from tests.support.roles import grant, member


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
