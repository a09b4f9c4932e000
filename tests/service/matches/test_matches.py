"""Tables, seats and actions, through the real services."""

import asyncio

import pytest

from fairtable_api.accounts import Guest, Me, PastMatches, Profile, Session, SignedIn
from fairtable_api.games import Games
from fairtable_api.lobby import ListedTables, Ticket
from fairtable_api.matches import Acted, Frame, Preview, Rematch, Replay, Seated
from fairtable_client import Problem
from fairtable_record import verify
from tests.support.people import events_of, play_out


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("boop", 2, {}), ("bugrace", 2, {"mode": "family"}), ("bugrace", 3, {}), ("bugrace", 4, {"mode": "expert"})],
)
async def test_a_match_is_played_to_its_end_and_its_record_verifies(people, game, seats, options):
    match, players = await people.table(game, seats, options=options)
    last = await play_out(match, players)

    receipts = [receipt for player in players for receipt in player.wallet.receipts(match)]
    verdict = verify(await people.onlooker().record(match), await players[0].host_key(), receipts)
    assert verdict.fault is None
    assert verdict.receipts == len(receipts) > seats
    assert (last.status, last.reason) == ("over", "rules")
    assert list(verdict.history[-1].result.places) == last.places


async def test_creating_a_table_seats_nobody_and_the_last_seat_starts_it(people):
    first, second, third = await people.guests(3)
    match = await first.create_match("bugrace", 2)
    table = await first.match(match)
    assert (table.status, table.players, table.you, len(table.commitment)) == ("seating", [None, None], None, 64)

    assert await first.sit(match, 1) == 1
    assert await second.sit(match) == 0
    started = await second.match(match)
    assert (started.status, started.to_act, bool(started.legal)) == ("playing", [0, 1], True)
    assert (await people.http("POST", f"matches/{match}/seats", third, {"nonce": ""})).refusal == (409, "table_full")


async def test_sitting_down_twice_gives_the_same_receipt(people):
    player = await people.guest()
    match = await player.create_match("boop")
    once, twice = [await people.http("POST", f"matches/{match}/seats", player, {"nonce": n}) for n in "ab"]
    assert once.body == twice.body
    assert (await player.match(match)).seq == 2


async def test_two_people_who_reach_for_one_seat_do_not_both_get_it(people):
    players = await people.guests(6)
    match = await players[0].create_match("boop")
    asks = (people.http("POST", f"matches/{match}/seats", who, {"nonce": "n", "seat": 0}) for who in players)
    assert sorted(reply.status for reply in await asyncio.gather(*asks)) == [200] + [409] * 5


async def test_a_player_who_was_shown_another_commitment_is_not_seated(people):
    player = await people.guest()
    match = await player.create_match("bugrace", 2)
    reply = await people.http("POST", f"matches/{match}/seats", player, {"nonce": "n", "commitment": "0" * 64})
    assert reply.refusal == (409, "wrong_commitment")


async def test_one_key_opens_one_table(people):
    player, other = await people.guests(2)
    settings = {"game": "bugrace", "seats": 2, "key": "k"}
    replies = await asyncio.gather(*(people.http("POST", "matches", player, settings) for _ in range(5)))
    assert [reply.body for reply in replies] == [replies[0].body] * 5
    assert (await people.http("POST", "matches", other, settings)).body["id"] != replies[0].body["id"]
    assert (await people.http("POST", "matches", player, settings | {"seats": 3})).refusal == (409, "key_reused")


async def test_four_seats_that_keep_at_the_same_instant_are_all_accepted(people):
    match, players = await people.table("bugrace", 4, options={"mode": "expert"})
    frames = [await player.match(match) for player in players]
    kept = await asyncio.gather(*(p.act(match, f.step, f.legal[0]) for p, f in zip(players, frames, strict=True)))
    assert {answer.event.data["step"] for answer in kept} == {frames[0].step}
    assert sorted(answer.event.data["seat"] for answer in kept) == [0, 1, 2, 3]
    assert (await players[0].match(match)).step == frames[0].step + 1


async def test_an_action_sent_again_gets_the_same_receipt_and_is_one_event(people):
    match, (orange, grey) = await people.table()
    first, *repeats = await asyncio.gather(*(orange.act(match, 0, " KC3", "once") for _ in range(3)))
    await grey.act(match, 1, "kf6", "once")

    assert [*repeats, await orange.act(match, 0, " KC3", "once")] == [first] * 3
    assert first.event.data["action"] == "kc3"
    assert (await orange.match(match)).seq == first.event.seq + 1
    with pytest.raises(Problem) as refused:
        await orange.act(match, 2, "ka1", "once")
    assert (refused.value.status, refused.value.code) == (409, "key_reused")


async def test_a_seat_may_resign_out_of_turn_and_saying_it_twice_is_harmless(people):
    match, (orange, grey) = await people.table()
    assert (await people.http("GET", f"matches/{match}/record")).refusal == (409, "not_over")
    assert await grey.resign(match) == await grey.resign(match)
    ended = await orange.match(match)
    assert (ended.status, ended.places, ended.reason) == ("over", [1, 2], "resignation")
    assert verify(await orange.record(match)).sound


async def test_a_race_goes_on_without_a_racer_who_resigns(people):
    match, players = await people.table("bugrace", 3)
    await players[1].resign(match)
    last = await play_out(match, players)
    assert (last.places[1], last.reason) == (3, "rules")
    assert verify(await players[1].record(match)).sound


async def test_a_table_that_never_fills_is_abandoned_and_its_secret_revealed(people, clock):
    player = await people.guest()
    match = await player.create_match("bugrace", 3, seating=30)
    await clock.advance(30)
    last = [frame async for frame in player.frames(match)][-1]
    assert (last.status, last.places) == ("abandoned", None)
    record = await player.record(match)
    assert [event["type"] for event in events_of(record)][-2:] == ["ended", "revealed"]
    assert verify(record).sound


async def test_its_creator_can_close_a_table_and_a_stranger_cannot(people):
    creator, stranger = await people.guests(2)
    match = await creator.create_match("boop")
    assert (await people.http("POST", f"matches/{match}/abandon", stranger)).refusal == (403, "forbidden")
    await creator.abandon(match)
    assert (await stranger.match(match)).status == "abandoned"
    assert (await people.http("POST", f"matches/{match}/seats", stranger, {"nonce": ""})).refusal == (409, "match_over")


async def test_a_reserved_seat_is_kept_for_its_player(people):
    host, invited, stranger, late = await people.guests(4)
    match = await host.create_match("boop", reserved=[invited.id, None])
    asked = await people.http("POST", f"matches/{match}/seats", stranger, {"nonce": "", "seat": 0})
    assert asked.refusal == (403, "seat_reserved")
    assert await stranger.sit(match) == 1
    assert (await people.http("POST", f"matches/{match}/seats", late, {"nonce": ""})).refusal == (403, "seat_reserved")
    assert await invited.sit(match) == 0


async def test_the_absent_forfeit_and_the_racers_who_came_get_a_new_secret(people, clock):
    players = await people.guests(3)
    match = await players[0].create_match("bugrace", 3, reserved=[player.id for player in players], seating=30)
    await asyncio.gather(players[0].sit(match), players[2].sit(match))
    await clock.advance(30)
    last = [frame async for frame in players[0].frames(match)][-1]
    assert (last.status, last.reason, last.places) == ("over", "forfeit", [1, 3, 1])

    successor = await players[0].match(last.next)
    assert successor.reserved == [players[0].id, players[2].id]
    assert successor.commitment != last.commitment
    assert verify(await players[1].record(match)).sound


async def test_the_lobby_lists_public_tables_and_only_its_players_see_a_private_one(people):
    host, other = await people.guests(2)
    public, private = await host.create_match("boop"), await host.create_match("boop", private=True)

    async def listed(status):
        return {table.id for table in await other.tables(status)} & {public, private}

    assert (await listed("seating"), await listed("playing")) == ({public}, set())
    for match in (public, private):
        await host.sit(match), await other.sit(match)
    assert (await listed("seating"), await listed("playing")) == (set(), {public})
    assert {table.id for table in await other.my_tables()} == {public, private}
    assert (await people.onlooker().match(private)).status == "playing"
    await host.resign(public)
    assert await listed(None) == set()


async def test_a_preview_appends_nothing(people):
    match, (orange, _) = await people.table()
    before = await orange.match(match)
    assert (await orange.preview(match, "KA1")).view["position"].startswith("....../" * 5 + "o.....")
    assert await orange.match(match) == before


async def test_a_finished_match_is_found_again_after_it_has_left_memory(people):
    match, (orange, _) = await people.table()
    receipt = await orange.act(match, 0, "kc3", "first")
    await orange.resign(match)
    record = await orange.record(match)
    for _ in range(101):
        await orange.abandon(await orange.create_match("boop"))
    assert await orange.record(match) == record
    assert await orange.act(match, 0, "kc3", "first") == receipt


async def test_answers_have_exactly_the_fields_that_openapi_describes(people):
    def check(model, reply):
        assert model.model_validate(reply.body).model_dump(exclude_unset=True) == reply.body
        # They have these only when they apply.
        optional = {Frame: "closed layout removal unplayed", Preview: "layout", Session: "ban site"}
        assert set(reply.body) == set(model.model_fields) - set(optional.get(model, "").split())

    match, (player, _) = await people.table("bugrace", clock={"per_move": 60})
    seen = await people.http("GET", f"matches/{match}", player)
    action = {"step": 0, "action": seen.body["legal"][0], "key": "k"}
    check(Frame, seen)
    check(Seated, await people.http("POST", f"matches/{match}/seats", player, {"nonce": ""}))
    check(Preview, await people.http("POST", f"matches/{match}/preview", player, {"action": action["action"]}))
    check(Acted, await people.http("POST", f"matches/{match}/actions", player, action))
    check(ListedTables, await people.http("GET", "me/matches", player))
    check(Games, await people.http("GET", "games"))
    check(Ticket, await people.http("GET", "queue", player))
    check(Guest, await people.http("POST", "guests", body={"name": "A"}))
    credentials = {"username": player.id, "password": "long enough"}
    check(SignedIn, await people.http("POST", "accounts", player, credentials))
    check(SignedIn, await people.http("POST", "sessions", body=credentials))
    check(Me, await people.http("GET", "me", player))
    check(Session, await people.http("GET", "session", player))
    check(Profile, await people.http("GET", f"players/{player.id}"))
    await player.resign(match)
    check(PastMatches, await people.http("GET", f"players/{player.id}/matches"))
    check(Rematch, await people.http("POST", f"matches/{match}/rematch", player))
    check(Replay, await people.http("GET", f"matches/{match}/replay"))
    schema = (await people.http("GET", "/openapi.json")).body
    assert "/api/v1/matches/{id}/actions" in schema["paths"]
