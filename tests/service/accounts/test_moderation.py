"""What an admin may do to a player, and what a player may do with their own data."""

import asyncio
import json

import pytest

from fairtable_client import Problem
from tests.support.platform import until
from tests.support.roles import PASSWORD, member


@pytest.fixture
async def admin(platform, people):
    return await member(platform, people, "Admin", "admin")


async def refusal(call):
    with pytest.raises(Problem) as refused:
        await call
    return refused.value.code


async def bot_of(people, owner):
    bot = (await people.http("POST", "me/bots", owner, {"username": f"{owner.username}-bot"})).body
    made = await people.http("POST", f"me/bots/{bot['id']}/tokens", owner, {"label": "Desk", "scopes": ["play"]})
    client = people.onlooker(made.body["token"])
    client.id = (await client.me()).id
    return client


async def rated_match(winner, loser):
    match, _ = await asyncio.gather(*(player.find_match("boop") for player in (winner, loser)))
    await loser.resign(match)
    await until(lambda: winner.ratings.of(winner.id))
    return match


async def names_shown(people, reader):
    leaders = {leader.id: leader.name async for leader in reader.ratings.leaders("boop", page=1)}
    lists = [
        (await people.http("GET", path)).body
        for path in (f"players/{reader.id}/matches", f"archive?player={reader.id}")
    ]
    return leaders, [{seat["name"] for match in found["matches"] for seat in match["players"]} for found in lists]


async def test_a_ban_turns_away_a_player_and_their_bots_until_it_is_lifted(platform, people, admin):
    player = await member(platform, people)
    bot, match = await bot_of(people, player), await admin.create_match("boop")
    assert (await admin.admin.ban(player.id, "Abuse in round 2.")).banned and (await admin.profile(bot.id)).banned
    for who in (player, bot):
        reply = await people.http("GET", "me/matches", who)
        assert (reply.refusal, reply.body["params"]) == ((403, "banned"), {"why": "Abuse in round 2."})
    assert await refusal(people.onlooker().sign_in(player.username, PASSWORD)) == "banned"
    assert await refusal(people.onlooker().sign_in(player.username, "a guess")) == "wrong_password"
    browser = {"Cookie": f"fairtable={player.token}"}
    assert (await people.http("GET", f"matches/{match}", headers=browser)).status == 200
    assert (await people.http("GET", "me", headers=browser)).refusal == (403, "banned")
    assert (await people.http("GET", "session", headers=browser)).body == {"player": None, "ban": "Abuse in round 2."}
    assert await refusal(admin.admin.unban(bot.id)) == "not_now"

    assert not (await admin.admin.unban(player.id)).banned
    assert [(await who.me()).id for who in (player, bot)] == [player.id, bot.id]
    events = await admin.admin.events(player.id)
    assert [(event["kind"], event["by"]["id"]) for event in events[-2:]] == [
        ("banned", admin.id),
        ("unbanned", admin.id),
    ]


async def test_only_an_admin_moderates_and_never_themselves(platform, people, admin):
    other = (await member(platform, people, "Arbiter", "arbiter")).admin
    id = admin.id
    for call in (other.ban(id, "No."), other.unban(id), other.rename(id, name="X"), other.reset_password(id)):
        assert await refusal(call) == "forbidden"
    for call in (other.events(id), admin.admin.ban(id, "No."), admin.admin.reset_password(id)):
        assert await refusal(call) == "forbidden"


async def test_a_reset_signs_out_everywhere_and_gives_a_temporary_password(platform, people, admin):
    player = await member(platform, people)
    password = await admin.admin.reset_password(player.id)
    assert await refusal(player.my_tables()) == "bad_token"
    assert await refusal(player.sign_in(player.username, PASSWORD)) == "wrong_password"
    await player.sign_in(player.username, password)
    assert (await people.http("GET", "me", player)).body["temporary_password"]
    await player.change_password(password, PASSWORD)
    assert not (await people.http("GET", "me", player)).body["temporary_password"]


async def test_a_renamed_player_exports_their_data_and_closes_their_account(platform, people, admin):
    player = await member(platform, people, "Rude")
    match, bot, old, new = (
        await rated_match(player, admin),
        await bot_of(people, player),
        player.username,
        player.id[:12],
    )
    case = await player.cases.open(match, "result", "That is not what happened.")
    cup = await people.http(
        "POST", "tournaments", player, {"name": "Cup", "game": "boop", "format": "swiss", "rounds": 3}
    )
    assert cup.status == 201, cup
    assert await refusal(admin.admin.rename(player.id, username=admin.username.upper())) == "username_taken"
    await admin.admin.rename(player.id, name="Polite", username=new)
    assert await refusal(people.onlooker().sign_in(old, PASSWORD)) == "wrong_password"
    leaders, lists = await names_shown(people, admin)
    assert (leaders[player.id], lists) == ("Polite", [{"Admin", "Polite"}] * 2)

    file = await player.export()
    data = json.loads(file)
    assert (data["profile"]["username"], len(data["tokens"]), data["at_limit"]) == (new, 1, [])
    ids = [[each["id"] for each in data[part]] for part in ("bots", "matches", "tournaments", "cases")]
    assert ids == [[bot.id], [match], [cup.body["id"]], [case["id"]]]
    assert data["ratings"][0]["rating"] == 1566 and b"That is not what happened." in file
    assert b"argon2" not in file and player.token.encode() not in file

    copy = people.onlooker(player.token)
    assert await refusal(player.close_account("a guess")) == "wrong_old_password"
    await player.close_account(PASSWORD)
    assert [await refusal(who.my_tables()) for who in (copy, bot)] == ["bad_token"] * 2
    for id in (player.id, bot.id):
        profile = await admin.profile(id)
        assert (profile.name, profile.username, profile.closed) == ("Closed account", None, True)
    leaders, lists = await names_shown(people, admin)
    assert (player.id in leaders, admin.id in leaders, lists) == (False, True, [{"Admin", "Closed account"}] * 2)
    for username in (old, new):
        assert (await people.http("GET", f"archive?player={username}")).refusal == (404, "no_such_player")
        assert await refusal(people.onlooker().create_account(username, PASSWORD)) == "username_taken"
        assert await refusal(people.onlooker().sign_in(username, PASSWORD)) == "wrong_password"
    assert await refusal(admin.admin.rename(player.id, name="Back")) == "no_such_player"
    assert b'"Rude"' in (await people.http("GET", f"matches/{match}/record")).body


async def test_a_temporary_password_signs_in_for_a_day(platform, people, admin, clock):
    clock.freeze()
    player = await member(platform, people)
    password = await admin.admin.reset_password(player.id)
    await clock.jump(24 * 3600)
    await player.sign_in(player.username, password)
    await clock.jump(0.001)
    with pytest.raises(Problem, match="has expired"):
        await player.sign_in(player.username, password)
