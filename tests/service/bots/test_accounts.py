"""Bot accounts, their tokens, and the stream that they play by."""

import re

import pytest

from fairtable_client import Problem
from tests.support.bots import challenge, new_bot, serving
from tests.support.people import at_random
from tests.support.tournaments import account, new_tournament, reaches, refusal, take_part


async def test_a_bot_declines_what_it_does_not_accept(people):
    bot, person = await new_bot(people), await people.guest()
    async with serving(bot, accept=lambda table: table.game == "boop"):
        match = await person.create_match("bugrace", reserved=[person.id, bot.id])
        assert [frame.status async for frame in person.frames(match)][-1] == "abandoned"


async def test_a_bot_meets_only_those_who_allow_bots(people):
    bot, (person, purist) = await new_bot(people), await people.guests(2)
    assert await refusal(bot.sit(await purist.create_match("boop"))) == "seat_reserved"
    closed, _ = await new_tournament(people, 0)
    assert await refusal(bot.tournaments[closed.id].enter()) == "no_bots"
    async with serving(bot):
        clock = {"initial": 777}
        await purist.join_queue("boop", clock=clock), await bot.join_queue("boop", clock=clock)
        found = await person.match(match := await person.find_match("boop", clock=clock, bots=True))
        assert ({seated.id for seated in found.players}, found.rated) == ({person.id, bot.id}, False)
        assert (await purist.ticket()).status == "waiting"
        await purist.leave_queue(), await person.resign(match)

        tournament, (entrant,) = await new_tournament(people, 1, bots=True, rounds=2)
        await bot.tournaments[tournament.id].enter()
        await tournament.start()
        await take_part(entrant)
        await reaches(tournament, lambda state: state.over)
        assert {cell["kind"] for row in (await tournament.standings())["standings"] for cell in row["cells"]} == {
            "played"
        }


async def test_a_token_does_only_what_its_scopes_allow_on_every_route(people):
    bot, allowed = await new_bot(people, "queue"), set()
    for path, methods in (await people.http("GET", "/openapi.json")).body["paths"].items():
        for method, route in methods.items():
            if method != "get" and "security" in route:
                reply = await people.http(method, re.sub(r"\{\w+\}", "1", path), bot)
                if reply.status != 403 or reply.body.get("reason") != "scope":
                    allowed.add(route["operationId"])
    assert allowed == {"join_queue", "leave_queue"}
    assert await refusal(bot.sign_in((await bot.session()).username, "")) == "wrong_password"

    usual = (await people.http("POST", f"me/bots/{bot.id}/tokens", bot.owner, {"label": "usual"})).body
    (listed,) = await bot.owner.bots.mine()
    assert [token["scopes"] for token in listed["tokens"]] == [["queue"], ["play", "tournaments"]]
    tournament, _ = await new_tournament(people, 0, bots=True)
    await people.onlooker(usual["token"]).tournaments[tournament.id].enter()
    assert await people.onlooker(usual["token"]).tournaments[tournament.id].add_key()

    full = people.onlooker((await bot.owner.bots.issue_token(bot.id, "full"))["token"])
    match = await challenge(await people.guest(), bot, "bugrace", {})
    await full.sit(match)
    assert ((await full.match(match)).you, (await bot.match(match)).you) == (1, None)


async def test_only_its_owner_manages_a_bot_and_a_revoked_token_stops_at_once(people):
    bot, stranger, person = await new_bot(people), await account(people), await people.guest()
    assert await refusal(person.bots.create("guests-bot")) == "no_account"
    assert await refusal(stranger.bots.issue_token(bot.id, "mine")) == "forbidden"
    assert await refusal(stranger.bots.revoke_token(bot.id, bot.token_id)) == "forbidden"
    assert (await people.http("GET", f"players/{bot.id}")).body["owner"]["id"] == bot.owner.id
    assert bot.token not in str(await bot.owner.bots.mine())
    async with serving(bot) as task:
        await person.play(await challenge(person, bot), at_random(3))
        await bot.owner.bots.revoke_token(bot.id, bot.token_id)
        with pytest.raises(Problem, match="token"):
            await task
    assert (await bot.owner.bots.mine())[0]["tokens"] == []
