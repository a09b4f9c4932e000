import asyncio

import pytest

from fairtable_record import verify
from fairtable_runtime.asyncutil import now
from tests.support.people import events_of
from tests.support.platform import until


async def test_every_player_gets_the_same_table_with_the_seats_moved_on(people):
    settings = {"options": {"mode": "expert"}, "clock": {"per_move": 60}, "private": True, "look": "station"}
    match, players = await people.table("bugrace", 3, spectator_delay=1, **settings)
    for player in players[1:]:
        await player.resign(match)
    assert await players[0].offered_rematch(match) is None

    (rematch,) = set(await asyncio.gather(*(player.rematch(match) for player in players)))
    assert [await player.offered_rematch(match) for player in players] == [rematch] * 3
    table = await players[0].match(rematch)
    assert {name: getattr(table, name) for name in settings} == settings
    assert (table.players, table.spectator_delay, table.seating_deadline - table.at) == ([None] * 3, 1, 120_000)
    assert table.commitment != (await players[0].match(match)).commitment
    assert [table.id for table in await players[2].my_tables()] == [rematch]
    assert [await player.sit(rematch) for player in players] == [2, 0, 1]


async def test_a_rematch_needs_a_match_that_was_played_to_its_end(people):
    match, (player, _) = await people.table()
    assert (await people.http("POST", f"matches/{match}/rematch", player)).refusal == (409, "not_over")
    assert await player.offered_rematch(match) is None
    await player.sit(closed := await player.create_match("boop"))
    await player.abandon(closed)
    assert (await people.http("POST", f"matches/{closed}/rematch", player)).refusal == (409, "not_started")


async def test_whoever_has_a_seat_held_may_decline_but_no_stranger(people):
    match, (asker, rival) = await people.table()
    await rival.resign(match)
    await asker.sit(rematch := await asker.rematch(match))
    assert (await people.http("POST", f"matches/{rematch}/abandon", await people.guest())).refusal == (403, "forbidden")
    await rival.abandon(rematch)
    assert (await asker.match(rematch)).status == "abandoned"
    assert events_of(await asker.record(rematch))[-1]["data"]["by"] == rival.id
    assert await asker.rematch(match) == rematch


async def test_a_spectator_cannot_tell_from_a_rematch_that_a_delayed_match_is_over(people):
    (match, players), spectator = await people.table(spectator_delay=600), await people.guest()

    async def seen():
        replies = [await people.http(method, f"matches/{match}/rematch", spectator) for method in ("GET", "POST")]
        tables = [t for t in await spectator.tables() if any(p and p.id == players[0].id for p in t.players)]
        return [reply.refusal for reply in replies], tables

    while_running = await seen()
    assert while_running[0] == [(403, "not_seated")] * 2 and len(while_running[1]) == 1
    await players[0].resign(match)
    rematch = await players[0].rematch(match)
    for player in players:
        await player.sit(rematch)
        assert await seen() == while_running
    await players[0].resign(rematch)
    assert await seen() == while_running


async def test_a_rematch_is_listed_once_the_match_before_is_known_to_be_over(people, clock):
    clock.freeze()
    match, players = await people.table(spectator_delay=60)
    ended = (await players[0].resign(match)).event.at
    rematch = await players[0].rematch(match)
    for player in players:
        await player.sit(rematch)

    async def is_listed():
        return rematch in [table.id for table in await players[0].tables()]

    assert not await is_listed()
    await clock.jump(60)
    await until(is_listed)
    assert now() >= ended + 60_000


async def finished(people, *table):
    match, players = await people.table(*table)
    for player in players[1:]:
        await player.resign(match)
    return match, players


async def test_an_offer_says_whose_it_is_how_long_it_stands_and_what_became_of_it(people, clock):
    clock.freeze()
    match, (asker, rival) = await finished(people)

    async def standing(player):
        offer = await player.rematch_offer(match)
        return offer["status"], offer["id"], offer["may_offer"]

    assert await standing(rival) == ("none", None, True)
    await asker.sit(first := await asker.rematch(match))
    offers = [await player.rematch_offer(match) for player in (asker, rival)]
    assert [(o["by"], o["accepted"], o["seconds_left"]) for o in offers] == [
        (asker.id, True, 120),
        (asker.id, False, 120),
    ]
    assert await standing(rival) == ("offered", first, False)

    await asker.decline_rematch(match)
    assert await standing(asker) == ("withdrawn", None, True)
    assert (second := await asker.rematch(match)) != first
    await rival.decline_rematch(match)
    assert [await standing(asker), await standing(rival)] == [("declined", None, False), ("declined", None, True)]
    assert (await asker.match(second)).unplayed == "declined"

    await asker.sit(third := await rival.rematch(match))
    await rival.sit(third)
    assert await standing(asker) == ("playing", third, False)
    await rival.resign(third)
    assert await standing(asker) == ("played", None, True)
    assert (await asker.rematch_offer(match))["table"] == third


@pytest.mark.parametrize(("game", "seats", "accepting"), [("boop", 2, 1), ("bugrace", 3, 2)])
async def test_an_offer_that_expires_has_no_places(people, clock, game, seats, accepting):
    match, players = await finished(people, game, seats)
    rematch = await players[0].rematch(match)
    for player in players[:accepting]:
        await player.sit(rematch)
    await clock.advance(121)
    last = [frame async for frame in players[0].frames(rematch)][-1]
    assert (last.status, last.places, last.unplayed) == ("abandoned", None, "expired")
    assert verify(await players[0].record(rematch)).sound
    offer = await players[-1].rematch_offer(match)
    assert (offer["status"], offer["id"]) == ("expired", None)
    if accepting > 1:
        assert set((await players[0].match(last.next)).reserved) == {player.id for player in players[:accepting]}
    else:
        assert last.next is None
    assert await players[-1].rematch(match) != rematch
