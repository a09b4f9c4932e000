"""A player sees where they are signed in, and signs out from afar."""

import aiohttp
import pytest

from fairtable_accounts.identity import devices, sessions
from fairtable_accounts.identity.tokens import issue_token
from fairtable_proto.v1.facts_pb2 import ReadFactsRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from tests.service.accounts.test_accounts import PASSWORD, account, another_device, parting_of
from tests.support.limits import stated
from tests.support.rpc import call_service
from tests.support.tournaments import refusal

PHONE = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


async def id_of(client):
    return (await client.devices.list())[0]["id"]


async def ended_devices(platform):
    read = await call_service(platform, "accounts", FactsServiceStub, "ReadFacts", ReadFactsRequest(), "messages")
    return [fact.device_ended.device for fact in read.batch.facts if fact.HasField("device_ended")]


@pytest.mark.services("gateway", "accounts")
async def test_devices_are_listed_by_a_coarse_name_and_older_tokens_with_none(platform, people, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(sessions, "issue_device_token", lambda changes, _: issue_token(changes))
        oldest = await account(people)
    script = await another_device(people, oldest)
    credentials = {"username": oldest.account.username, "password": PASSWORD}
    await people.http("POST", "sessions", body=credentials, headers={"User-Agent": PHONE})

    listed = [(device["browser"], device["system"], device["current"]) for device in await script.devices.list()]
    assert listed == [("Python", None, True), ("Firefox", "Android", False), (None, None, False)]
    assert b"Gecko" not in platform.stored_bytes()

    assert stated("A player's devices") == [devices.MOST_LISTED]
    monkeypatch.setattr(devices, "MOST_LISTED", 2)
    page = (await people.http("GET", "me/devices", oldest)).body
    assert ([device["browser"] for device in page["devices"]], page["total"]) == ([None, "Firefox"], 3)
    await script.devices.end(await id_of(oldest))
    assert await oldest.session() is None


@pytest.mark.services("gateway", "accounts", "engine-boop-0", "feed")
async def test_ending_a_device_holds_at_once_and_other_services_are_told(platform, people):
    owner, stranger = await account(people), await account(people)
    lost, spare = await another_device(people, owner), await another_device(people, owner)
    ids = [await id_of(client) for client in (lost, spare, owner)]
    bot = (await people.http("POST", "me/bots", owner, {"username": "some-bot"})).body["id"]
    made = await people.http("POST", f"me/bots/{bot}/tokens", owner, {"label": "Desk", "scopes": ["play"]})
    bot = people.onlooker(made.body["token"])
    assert await refusal(bot.devices.list()) == await refusal(bot.devices.end_others()) == "scope"

    await stranger.devices.end(ids[0])
    assert await lost.session()
    async with people.socket(await owner.create_match("boop"), lost) as socket:
        await owner.devices.end(ids[0])
        assert await refusal(lost.create_match("boop")) == "bad_token"
        assert await parting_of(socket) == ("bad_token", aiohttp.WSCloseCode.POLICY_VIOLATION)
    await owner.devices.end(ids[0])
    assert await spare.session()

    await owner.devices.end_others()
    assert [bool(await client.session()) for client in (spare, owner, bot)] == [False, True, True]
    await owner.close_account(PASSWORD)
    assert (await ended_devices(platform))[:3] == ids
