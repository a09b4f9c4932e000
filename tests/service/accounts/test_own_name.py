"""What a player may call themselves, and when."""

import asyncio

import orjson
import pytest

from fairtable_accounts.identity import current_names
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.storage import EventRecord, EventStore
from fairtable_runtime.storage.locations import StoreLocations
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.rpc import call_service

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


async def test_names_that_an_earlier_release_stored(stopped_platform):
    def history(id, name, *later):
        events = [("guest_admitted", {"name": name}), *later]
        return [EventRecord(id, n, topic, orjson.dumps(data | {"at": 5})) for n, (topic, data) in enumerate(events, 1)]

    def account(username):
        return "account_opened", {"username": username, "password_hash": "x"}

    def was_indexed(row):
        return row[0] == current_names.CHANGED_NAMES

    ids = [f"p{number:020}" for number in range(4)]
    renamed = "renamed", {"name": "Guest", "username": "rude", "by": None}
    events = [*history(ids[0], "Guest", account("ada")), *history(ids[1], "\u3164", account("bea"))]
    events += [*history(ids[2], "Rude", account("rude"), renamed), *history(ids[3], "Cat")]
    stores = StoreLocations(stopped_platform.data, stopped_platform.environment["FAIRTABLE_STORE"])
    lease = stores.lease("accounts")
    assert lease is None or lease.take()
    store = EventStore(stores.open("accounts", lease), lambda entry: filter(was_indexed, current_names.index(entry)))
    writing = asyncio.create_task(store.run())
    await store.commit(events)
    writing.cancel()
    store.close()
    if lease:
        lease.release()
    platform = await stopped_platform.start("accounts")

    def ask(method, request):
        return call_service(platform, "accounts", AccountsServiceStub, method, request)

    async def called(name):
        return list((await ask("ListNamesakes", pb.ListNamesakesRequest(name=name))).players)

    assert await until(lambda: called("cat")) == [ids[3]]
    assert [await called(name) for name in ("ada", "bea", "Guest", "Rude")] == [*([id] for id in ids[:3]), []]
    renamings = (await ask("AwaitRenamings", pb.AwaitRenamingsRequest())).renamings
    assert {(each.name, each.imposed_at) for each in renamings} == {("ada", 0), ("bea", 0), ("Guest", 5)}
