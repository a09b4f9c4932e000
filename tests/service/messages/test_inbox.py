"""Each cause raises one notice, which stops holding when its cause does."""

import asyncio
import json

import pytest

from fairtable_proto.v1.inbox_pb2 import ListNoticesRequest
from fairtable_proto.v1.inbox_pb2_grpc import InboxServiceStub
from fairtable_runtime.asyncutil import now
from tests.support.cases import ruled
from tests.support.limits import stated
from tests.support.people import bearer
from tests.support.platform import until
from tests.support.roles import PASSWORD
from tests.support.rpc import call_service
from tests.support.tournaments import account, beat, new_tournament, seats_in, table_of

HOUR, DAY = 3600, 24 * 3600
FRIENDLY = ("gateway", "accounts", "matchmaking", "feed", "engine-boop-0", "messages")
EVENTS = (*FRIENDLY, "tournaments")
RESULT = {"places": [1, 2], "why": "As played."}


async def told(player, *kinds):
    """The kind and state of each notice, the newest first."""
    notices = await player.inbox.notices()
    return [(notice["kind"], notice["state"]) for notice in notices if not kinds or notice["kind"] in kinds]


async def newest(player):
    return (await player.inbox.notices())[0]


async def summary_with(socket, unread):
    async with asyncio.timeout(15):
        while (message := await socket.receive_json())["type"] != "inbox" or message["unread"] != unread:
            pass
    return message


@pytest.mark.services(*EVENTS, "review")
async def test_a_round_is_told_once_whatever_happens_to_the_service(platform, people):
    tournament, players = await new_tournament(people, 3, rounds=2, pacing="manual", spectator_delay=600)
    await tournament.start()
    await tournament.pair()
    assert [await told(player) for player in players] == [[], [], []], "a draft is told to nobody"
    await tournament.publish()
    (seated,) = await seats_in(tournament, 1)
    (free,), (first, second) = ([p for p in players if (p.number in seated) == plays] for plays in (False, True))
    notice, match = await newest(first), await table_of(first)
    about = {"kind": "table_ready", "link": f"/m/{match}", "tournament_name": "Club night", "round": 1, "table": 1}
    assert about.items() <= notice.items()
    assert notice["deadline"] == (await people.http("GET", f"matches/{match}")).body["seating_deadline"]
    assert {"kind": "bye", "bye": "pairing", "state": "current"}.items() <= (await newest(free)).items()
    await first.sit(match)
    assert [await told(first), await told(second)] == [[("table_ready", "done")], [("table_ready", "current")]]

    await tournament.unpublish()
    assert await told(free) == [("bye", "stale")]
    await until(lambda: _is(told(second), [("table_ready", "stale")]))

    # The call to a table does not need this service, which tells of the table when it is back.
    await platform.kill("messages")
    await tournament.pair()
    await tournament.publish()
    (seated,) = await seats_in(tournament, 1)
    winner, loser = (player for player in players if player.number in seated)
    await until(lambda: _is(_kinds_of_calls(winner), ["table_ready"]))
    await platform.start("messages")
    assert (await told(winner))[0] == ("table_ready", "current")

    match = await beat(winner, loser)
    case = await ruled(tournament.director, loser, match, "dismiss")
    assert await told(winner, "case", "ruling", "your_turn") == [("ruling", "current"), ("case", "stale")]
    assert await told(loser, "case", "ruling") == [("ruling", "current")]
    assert await told(tournament.director) == [("case", "stale")]
    assert "happened" not in str(await winner.inbox.notices())
    await people.http("POST", f"cases/{case['id']}/read", winner, {})
    assert await told(winner, "ruling") == [("ruling", "done")]

    await loser.inbox.mark_read([(await newest(loser))["id"]])
    before = [await player.inbox.page() for player in players]
    await platform.stop()
    await platform.rebuild()
    await platform.start(*EVENTS, "review")
    assert [await player.inbox.page() for player in players] == before


async def _is(answer, expected):
    return await answer == expected


async def _kinds_of_calls(player):
    return [call["kind"] for call in await player.calls()]


@pytest.mark.services(*FRIENDLY)
async def test_a_slow_game_tells_of_each_turn_and_warns_when_time_is_short(platform, people, clock):
    match, (first, second) = await people.table(clock={"per_move": HOUR})
    _, (live, _) = await people.table(clock={"per_move": HOUR - 1})
    assert [await told(first), await told(second), await told(live)] == [[("your_turn", "current")], [], []]
    await first.act(match, 0, "ka1")
    await first.rename("Beetle")
    turn = await newest(second)
    assert (turn["kind"], turn["players"]) == ("your_turn", [{"id": first.id, "name": "Beetle"}])

    # With the engine away no time is given back yet, so the deadline comes nearer.
    await platform.stop("engine-boop-0")
    await clock.jump(0.74 * HOUR)
    assert await told(second) == [("your_turn", "current")]
    await platform.restart("messages")
    async with people.session.ws_connect(f"{people.url}/api/v1/live/ws", headers=bearer(second)) as socket:
        assert (await summary_with(socket, unread=1))["banner"] == []
        await clock.jump(0.02 * HOUR)
        (warning,) = (await summary_with(socket, unread=2))["banner"]
        assert (warning["kind"], warning["deadline"]) == ("little_time", turn["deadline"])
    assert await told(first) == [("your_turn", "done")]

    await platform.start("engine-boop-0")
    await until(lambda: _is(_deadlines_after(second, turn["deadline"]), [True, True]))
    await second.act(match, 1, "kf6")
    assert await told(second) == [("little_time", "done"), ("your_turn", "done")]
    await second.resign(match)
    assert await told(first) == [("your_turn", "stale"), ("your_turn", "done")]


async def _deadlines_after(player, time):
    return [notice["deadline"] > time for notice in await player.inbox.notices()]


@pytest.mark.services(*FRIENDLY, "dealer", "engine-bugrace-0")
async def test_every_racer_is_told_of_a_turn_and_a_first_start_raises_only_what_still_holds(platform, people, clock):
    await platform.stop("messages")
    race, racers = await people.table("bugrace", 3, clock={"per_move": DAY})
    frame = await until(lambda: _with_a_choice(racers[0], race))
    await racers[0].act(race, frame.step, frame.legal[0])
    match, players = await people.table(clock={"per_move": DAY})
    await players[0].act(match, 0, "ka1")
    await players[0].resign(match)
    await clock.jump(60)
    await platform.start("messages")
    await until(lambda: _is(told(racers[2]), [("your_turn", "current")]))
    assert await told(racers[1]) == [("your_turn", "current")]
    assert [await told(player) for player in (racers[0], *players)] == [[], [], []]


async def _with_a_choice(player, match):
    return frame if (frame := await player.match(match)).legal else None


@pytest.mark.services(*EVENTS)
async def test_a_scheduled_start_is_told_at_its_time_and_follows_its_changes(people, clock):
    start = now() + 2 * HOUR * 1000
    tournament, (keen, idle, leaver) = await new_tournament(people, 3, starts_at=start)
    await leaver.tournament.withdraw(leaver.number)
    await tournament.amend(check_in=True)
    assert (await newest(keen))["check_in"] is True
    await keen.tournament.check_in(keen.number)
    assert await told(keen) == [("event_starting", "stale")]
    await clock.jump(1.1 * HOUR)
    assert {"time": start, "check_in": True, "read": False}.items() <= (await newest(idle)).items()
    assert len(await told(idle)) == 2
    assert len(await told(keen)) == 1, "someone who has checked in is reminded later"

    await tournament.amend(starts_at=start + HOUR * 1000)
    assert (await told(idle))[0] == ("event_starting", "stale")
    await clock.jump(1.7 * HOUR)
    assert {"time": start + HOUR * 1000, "state": "current"}.items() <= (await newest(keen)).items()

    await tournament.announce("<b>Doors</b>\nopen at six.")
    assert (await newest(keen))["text"].startswith("<b>Doors</b>")
    await tournament.cancel("The hall is flooded.")
    assert (await told(keen))[:3] == [
        ("event_cancelled", "current"),
        ("announcement", "stale"),
        ("event_starting", "stale"),
    ]
    assert [await told(leaver), await told(tournament.director)] == [[], []]


@pytest.mark.services(*EVENTS)
async def test_real_boards_are_told_and_a_guest_takes_their_notices_to_an_account(people):
    tournament, (guest, other) = await new_tournament(people, 2, in_person=True, rounds=2, pacing="manual")
    await tournament.start()
    await tournament.pair()
    await tournament.publish()
    await tournament.announce("Welcome.")
    welcome, board = await guest.inbox.notices()
    assert [board[field] for field in ("kind", "match", "round", "table")] == ["table_ready", None, 1, 1]
    await guest.inbox.mark_read([welcome["id"]])

    owner = await account(people, "Owner")
    await guest.sign_in(owner.id, PASSWORD)
    kept = {(notice["id"], notice["state"]) for notice in await owner.inbox.notices()}
    assert kept == {(welcome["id"], "current"), (board["id"], "current")}
    assert (await owner.inbox.page())["unread"] == 1
    await tournament.amend(name="Club final")
    await people.http("PUT", f"tournaments/{tournament.id}/rounds/1/boards/1/result", tournament.director, RESULT)
    assert await told(other, "table_ready") == [("table_ready", "done")]
    assert (await newest(other))["tournament_name"] == "Club final"


@pytest.mark.services(*EVENTS, "review")
async def test_an_inbox_keeps_its_newest_notices_and_is_read_in_pages(platform, people, clock):
    (most,) = stated("Notices in one inbox")
    tournament, (player,) = await new_tournament(people, 1)
    for number in range(most + 21):
        await tournament.announce(f"Number {number}.")
    first = await player.inbox.page(limit=most - 1)
    last = await player.inbox.page(before=first["next"])
    texts = [notice["text"] for notice in first["notices"] + last["notices"]]
    assert (texts, last["next"]) == ([f"Number {number}." for number in range(most + 20, 20, -1)], None)
    async with people.session.ws_connect(f"{people.url}/api/v1/live/ws", headers=bearer(player)) as socket:
        summary = await summary_with(socket, unread=most)
        await player.inbox.mark_read(upto=summary["newest"] - 1)
        assert [notice["text"] for notice in (await summary_with(socket, unread=1))["banner"]] == texts[:1]
        await clock.jump(7 * DAY)
        await summary_with(socket, unread=0)

    assert len(json.loads(await player.export())["inbox"]["notices"]) == most
    await player.close_account()
    left = await call_service(
        platform, "messages", InboxServiceStub, "ListNotices", ListNoticesRequest(player=player.id)
    )
    assert json.loads(left.page)["notices"] == []


@pytest.mark.services(*FRIENDLY)
async def test_challenges_that_are_not_accepted_stop_raising_notices(people):
    from_one, from_all = stated("Challenges that raise a notice")[:3:2]
    target, friend, *strangers = await people.guests(2 + from_all)

    async def challenge(sender):
        return await sender.create_match("boop", reserved=[sender.id, target.id])

    for _ in range(from_one + 1):
        await target.sit(match := await challenge(friend))
        assert (await told(friend))[0] == ("table_ready", "current")
        await friend.sit(match)
    assert await told(target) == [("challenge", "done")] * (from_one + 1)
    for _ in range(from_one + 1):
        await friend.abandon(await challenge(friend))
    assert (await told(target)).count(("challenge", "stale")) == from_one
    for stranger in strangers:
        await challenge(stranger)
    assert (await told(target)).count(("challenge", "current")) == from_all - from_one
