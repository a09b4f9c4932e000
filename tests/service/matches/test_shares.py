"""Nobody takes all of an engine's tables, and no table is held for ever."""

import asyncio

import pytest
from aiohttp import WSServerHandshakeError

from fairtable_domain.shares import Ceiling
from fairtable_engine import match_repository, table_shares
from fairtable_gateway.http import rate_limits
from fairtable_matchmaking import queues
from fairtable_record import verify
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.tournaments import account, new_tournament, refusal, sit_together

DAY = 24 * 3600


@pytest.fixture
def two_each(monkeypatch):
    monkeypatch.setattr(table_shares, "MOST_TABLES_A_PLAYER", 2)


async def test_a_player_holds_only_their_share_even_across_a_restart(people, platform, two_each):
    played, (player, rival) = await people.table()
    await rival.resign(played)
    asked = [people.http("POST", "matches", player, {"game": "boop", "seats": 2, "key": f"{n}"}) for n in range(4)]
    replies = await asyncio.gather(*asked)
    assert sorted(reply.status for reply in replies) == [201, 201, 409, 409]
    key, own = next((f"{n}", reply.body["id"]) for n, reply in enumerate(replies) if reply.status == 201)
    await platform.restart("engine-boop-0")

    other = await rival.create_match("boop", 2)
    for path, body in [
        ("matches", {"game": "boop", "seats": 2}),
        (f"matches/{other}/seats", {"nonce": "n"}),
        (f"matches/{played}/rematch", None),
        ("queue", {"game": "boop"}),
    ]:
        refused = await people.http("POST", path, player, body)
        assert (refused.refusal, refused.body["params"]) == ((409, "too_many_tables"), {"count": "2"})
    assert (await people.http("POST", "matches", player, {"game": "boop", "seats": 2, "key": key})).body["id"] == own
    await player.sit(own)
    await player.abandon(own)
    await player.sit(other)


async def test_only_what_a_player_chose_and_can_undo_counts(people, two_each):
    race, (player, *_) = await people.table("bugrace", 3)
    await player.resign(race)
    stranger = await people.guest()
    await stranger.create_match("bugrace", 2, reserved=[player.id, None])
    filled = await player.create_match("bugrace", 2)
    for other in await people.guests(2):
        await other.sit(filled)
    for _ in range(2):
        await player.create_match("bugrace", 2)
    assert await refusal(player.create_match("bugrace", 2)) == "too_many_tables"


async def test_house_bots_have_no_share(people, two_each):
    for guest in await people.guests(3):
        match = await guest.create_match("boop", 2)
        assert (await people.http("POST", f"matches/{match}/bots", guest, {"level": "easy"})).status < 300


async def test_guests_leave_room_for_accounts_and_both_for_a_tournament(people, monkeypatch, two_each):
    monkeypatch.setattr(table_shares, "FEW_TABLES", 1)
    monkeypatch.setattr(table_shares, "FOR_GUESTS", Ceiling(1, 3))
    monkeypatch.setattr(table_shares, "FOR_ACCOUNTS", Ceiling(4, 4))
    monkeypatch.setattr(match_repository, "MAX_OPEN", 5)
    tournament, entrants = await new_tournament(people, 2)

    async def turned_away(who):
        reply = await people.http("POST", "matches", who, {"game": "boop", "seats": 2})
        return reply.refusal, reply.body.get("reason")

    greedy, *modest, late = await people.guests(4)
    await greedy.create_match("boop", 2)
    assert await turned_away(greedy) == ((503, "full"), "full_for_guests")
    for guest in modest:
        await entrants[0].sit(friendly := await guest.create_match("boop", 2))
    assert await turned_away(late) == ((503, "full"), "full_for_guests")
    assert (await people.http("POST", "queue", late, {"game": "boop"})).refusal == (503, "full")
    await tournament.director.create_match("boop", 2)
    assert await turned_away(await account(people)) == ((503, "full"), None)

    await tournament.start()
    match = await sit_together(entrants)
    assert (await entrants[0].match(match)).status == "playing"

    monkeypatch.setattr(rate_limits, "KEPT_FOR_SEATS", rate_limits.MOST_STREAMS)
    monkeypatch.setattr(rate_limits, "MORE_FOR_A_FRIENDLY_SEAT", 0)
    for table, who in (match, entrants[0]), (friendly, tournament.director):
        async with people.socket(table, who) as socket:
            assert (await socket.receive_json())["id"] == table
    for table, who in (match, late), (friendly, entrants[0]):
        with pytest.raises(WSServerHandshakeError, match="503"):
            await people.socket(table, who)


async def test_places_in_the_queues_are_kept_for_accounts(people, monkeypatch):
    monkeypatch.setattr(queues, "MAX_QUEUED", 2)
    monkeypatch.setattr(queues, "KEPT_FOR_ACCOUNTS", 1)
    first, second = await people.guests(2)
    asking = [first, second, await account(people), await account(people), first]
    replies = [
        await people.http("POST", "queue", who, {"game": "boop", "clock": {"per_move": 10 + number}})
        for number, who in enumerate(asking)
    ]
    assert [reply.status for reply in replies] == [200, 503, 200, 503, 200]


@pytest.mark.parametrize("game", ["boop", "bugrace"])
async def test_a_game_with_no_clock_is_annulled_after_30_idle_days(people, platform, clock, game):
    idle, (player, _) = await people.table(game)
    slow, (mover, _) = await people.table(game)
    timed, (waiter, _) = await people.table(game, clock={"per_move": 600})
    await clock.jump(30 * DAY - 3600)
    frame = await mover.match(slow)
    await mover.act(slow, frame.step, frame.legal[0])
    await platform.restart(f"engine-{game}-0")
    assert (await player.match(idle)).status == "playing"
    await clock.jump(3600)

    async def annulled():
        return (frame := (await people.http("GET", f"matches/{idle}", player)).body)["complete"] and frame

    frame = await until(annulled)
    assert (frame["places"], frame["reason"], frame["removal"]) == (None, "ruling", "idle")
    record = await player.record(idle)
    assert verify(record).sound
    ruled = next(event["data"] for event in events_of(record) if event["type"] == "ruled")
    assert ruled == {"by": "host", "kind": "annul", "places": None, "why": "Nobody moved for 30 days."}
    assert [(await mover.match(slow)).status, (await waiter.match(timed)).status] == ["playing"] * 2


async def test_a_tournament_always_has_a_clock_so_none_of_its_games_is_idle(people):
    director = await account(people)
    made = await people.http("POST", "tournaments", director, {"name": "Cup", "game": "boop", "clock": None})
    amended = await people.http("PATCH", f"tournaments/{made.body['id']}", director, {"clock": None})
    assert made.body["clock"] == amended.body["clock"] == {"initial": 300, "increment": 3}
