"""Web Push, to a push service of the test's own."""

import json
import logging
from itertools import pairwise

import pytest
from prometheus_client import REGISTRY

from fairtable_client import Problem
from fairtable_messages.delivery.send_queue import Job
from fairtable_messages.push.channel import PushChannel
from fairtable_runtime.asyncutil import now
from tests.support.limits import stated, stated_in_prose
from tests.support.people import play_out
from tests.support.platform import until
from tests.support.push import CUT, HANG, encoded, push_service
from tests.support.roles import PASSWORD
from tests.support.tournaments import account, new_tournament, sit_together

pytestmark = pytest.mark.services("gateway", "accounts", "tournaments", "messages")


@pytest.fixture(autouse=True)
async def pushes(stopped_platform):
    async with push_service() as service:
        stopped_platform.environment["FAIRTABLE_PUSH_ENDPOINTS"] = service.url
        yield service


def attempts(outcome):
    return REGISTRY.get_sample_value("fairtable_sends_total", {"queue": "push", "outcome": outcome}) or 0


async def nothing_waits():
    await until(lambda: REGISTRY.get_sample_value("fairtable_sends_waiting", {"queue": "push"}) == 0)


async def devices_of(client):
    return [each["device"] for each in (await client.push.subscriptions())["subscriptions"]]


def stored_jobs(platform):
    rows = platform.sql("messages", "SELECT value FROM erasable WHERE shelf = 'erasable queue push'")
    return [Job.model_validate_json(value) for (value,) in rows]


def waits_of(browser):
    """Between its attempts, by how much less each had to live."""
    return [int(one.headers["TTL"]) - int(next.headers["TTL"]) for one, next in pairwise(browser.attempts)]


def erasable_rows(platform):
    return str(platform.sql("messages", "SELECT key, value FROM erasable"))


async def sign_in(people, username, over=None):
    client = people.onlooker(over and over.token)
    await client.sign_in(username, PASSWORD)
    return client


@pytest.mark.services("gateway", "accounts", "tournaments", "messages", "feed", "engine-boop-0")
@pytest.mark.settings(SITE_URL="https://games.example.org")
async def test_a_table_is_pushed_and_played_while_another_players_endpoint_hangs(people, pushes):
    tournament, players = await new_tournament(people, 2, rounds=1)
    hanging, working = [await pushes.subscribe(player) for player in players]
    hanging.usual_answer = HANG
    await players[1].push.change_preferences(push={"event_starting": False}, language="ru", time_zone="Europe/Moscow")
    await tournament.start()

    push = await working.push(1)
    await hanging.attempt(1)
    match = await sit_together(players)
    assert (push.message["title"], push.message["link"], push.message["lang"]) == (
        "Ваш стол готов",
        f"/m/{match}",
        "ru",
    )
    assert push.message["body"].startswith("Club night · тур 1 · стол 1") and push.message["body"].endswith(" MSK")
    assert push.headers["Urgency"] == "high" and 0 < int(push.headers["TTL"]) <= 120
    assert match not in str(push.headers) and push.claims["sub"] == "https://games.example.org"
    assert (await play_out(match, players)).status == "over"


async def test_failures_are_tried_again_within_bounds_and_a_dead_subscription_is_dropped(
    platform, people, pushes, clock, caplog
):
    caplog.set_level(logging.INFO)
    tournament, players = await new_tournament(people, 7)
    failing, flaky, busy, gone, unknown, refusing, moved = [await pushes.subscribe(player) for player in players]
    failing.usual_answer, gone.usual_answer, unknown.usual_answer, refusing.usual_answer = 503, 410, 404, 403
    flaky.answers += [HANG, CUT]
    busy.answers += [(429, {"Retry-After": "500"})]
    moved.usual_answer = 307, {"Location": f"{pushes.url}/elsewhere"}
    clock.freeze()
    await tournament.announce(text := '<b>Lunch</b> & "tea"\nTTL: 0')

    await flaky.attempt(1)
    await until(lambda: sorted(job.failures for job in stored_jobs(platform)) in ([0, 1, 1], [1, 1, 1]))
    most, deadline = stated("Attempts at a push")
    assert deadline == PushChannel.limits.attempt_seconds
    await clock.jump(deadline, mid_send=True)
    while await until(lambda: all(job.due > now() for job in stored_jobs(platform))) and (
        jobs := stored_jobs(platform)
    ):
        await clock.jump((min(job.due for job in jobs) - now()) / 1000)

    first, *later = stated_in_prose("A push is tried again after {} s, {} s, {} s, {}, {} and {}")
    assert waits_of(failing) == [max(first, deadline), *later]
    assert (waits_of(busy), len(flaky.attempts)) == ([500], 3)
    assert [len(each.attempts) for each in (failing, gone, unknown, refusing, moved)] == [most, 1, 1, 1, 1]
    assert flaky.bodies == busy.bodies == [f"Club night\n{text}"]
    assert pushes.strays == []
    assert [len(await devices_of(player)) for player in players] == [1, 1, 1, 0, 0, 1, 1]
    assert f"{pushes.url} answered 503" in caplog.text and "/push/" not in caplog.text


async def test_what_waits_outlasts_a_crash_and_a_rebuild_and_is_sent_once_if_it_still_holds(
    platform, people, pushes, clock
):
    tournament, players = await new_tournament(people, 4)
    served, waiting, leaving, declining = browsers = [await pushes.subscribe(player) for player in players]
    for browser in browsers[1:]:
        browser.answers += [(503, {"Retry-After": "300"})]
    retried = attempts("retried")
    await tournament.announce("One")
    await until(lambda: served.received and attempts("retried") == retried + 3)
    await players[3].push.change_preferences(push={"announcement": False})

    await platform.kill("messages")
    await players[2].sign_out()
    await tournament.announce("Two")
    await platform.stop()
    await platform.rebuild()
    await clock.jump(300)
    await platform.start("gateway", "accounts", "tournaments", "messages")
    await served.push(2)
    await waiting.push(2)
    await nothing_waits()
    assert served.bodies == sorted(waiting.bodies) == ["Club night\nOne", "Club night\nTwo"]
    assert len(leaving.attempts) == len(declining.attempts) == 1

    served.answers += [(503, {"Retry-After": "300"})]
    await tournament.announce("Three")
    await served.attempt(3)
    await until(lambda: any(job.failures for job in stored_jobs(platform)) and len(stored_jobs(platform)) == 1)
    await clock.jump(40 * 86_400)
    await nothing_waits()
    assert len(served.attempts) == 3


@pytest.mark.services("gateway", "accounts", "messages")
async def test_a_subscription_ends_with_its_device_and_a_guest_who_signs_in_keeps_it(people, pushes):
    ann, bob = await account(people, "Ann"), await account(people, "Bob")
    phone, tablet, laptop, shared = [await sign_in(people, ann.id) for _ in range(4)]
    for device in (phone, tablet, laptop, shared):
        await pushes.subscribe(device)
    listed = await devices_of(ann)
    await phone.sign_out()
    await people.http("DELETE", f"me/devices/{listed[1]}", ann)
    await sign_in(people, bob.id, over=shared)
    assert (await devices_of(ann), await devices_of(bob)) == ([listed[2]], [])
    await ann.change_password(PASSWORD, "another password")
    assert await devices_of(ann) == []

    guest = await people.guest()
    browser = await pushes.subscribe(guest)
    await guest.push.change_preferences(language="ru")
    signed_in = await sign_in(people, bob.id, over=guest)
    (kept,) = (await signed_in.push.subscriptions())["subscriptions"]
    assert kept["current"] and await devices_of(guest) == []

    async def speaks_russian():
        return (await bob.push.preferences())["language"] == "ru"

    await until(speaks_russian)
    await bob.push.send_test(kept["device"])
    assert browser.received[0].message["title"] == "Уведомления работают"

    # The browser's cookie was lost, and somebody else uses it now.
    await ann.push.subscribe(browser.endpoint, **browser.keys)
    assert (len(await devices_of(ann)), await devices_of(bob)) == (1, [])


@pytest.mark.services()
async def test_a_player_manages_their_own_subscriptions_and_closing_erases_them(platform, people, pushes):
    ann, stranger = await account(people, "Ann"), await people.guest()
    browser = await pushes.subscribe(ann)
    (device,) = await devices_of(ann)
    await stranger.push.unsubscribe(device)
    assert (await people.http("POST", f"me/push/{device}/test", stranger)).refusal == (404, "not_found")
    browser.answers += [500]
    with pytest.raises(Problem, match="answered 500"):
        await ann.push.send_test(device)

    async def refusal(endpoint=browser.endpoint, **keys):
        reply = await people.http("PUT", "me/push", ann, {"endpoint": endpoint, "keys": browser.keys | keys})
        assert reply.refusal == (422, "invalid")
        return reply.body.get("reason")

    assert await refusal(f"{platform.url}/healthz") == "push_service_unknown"
    for bad in ({"p256dh": encoded(b"\4" + b"\1" * 64)}, {"p256dh": ""}, {"auth": "c2hvcnQ"}, {"auth": "é" * 22}):
        assert await refusal(**bad) == "push_keys"
    for bad in ({"language": "xx"}, {"time_zone": "../../etc"}, {"push": {"gossip": True}}):
        assert (await people.http("PATCH", "me/notice-preferences", ann, bad)).refusal == (422, "invalid")
    longest = f"{pushes.url}/".ljust(stated("A push subscription's endpoint")[0], "x")
    await refusal(longest + "x")
    await stranger.push.subscribe(longest, **browser.keys)

    await ann.push.change_preferences(email={"bye": False}, time_zone="Asia/Tokyo")
    export = json.loads(await ann.export())
    assert [each["endpoint"] for each in export["push_subscriptions"]] == [browser.endpoint]
    assert export["notice_preferences"]["time_zone"] == "Asia/Tokyo" and browser.keys["auth"] not in str(export)
    assert [kind for kind, on in export["notice_preferences"]["email"].items() if not on] == ["bye"]

    (most,) = stated("Push subscriptions of one player")
    for count in range(2, most + 2):
        await pushes.subscribe(await sign_in(people, ann.id))
        listed = await devices_of(ann)
        assert (len(listed), device in listed) == (min(count, most), count <= most)
    await ann.push.unsubscribe(listed[0])
    assert await devices_of(ann) == listed[1:]

    await stranger.push.unsubscribe(*await devices_of(stranger))
    assert pushes.url in erasable_rows(platform) and "Tokyo" in erasable_rows(platform)
    await ann.close_account(PASSWORD)
    await until(lambda: pushes.url not in erasable_rows(platform) and "Tokyo" not in erasable_rows(platform))
    assert not any(b"/push/" in message for _, message in platform.bus.messages)
