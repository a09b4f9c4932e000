"""No deadline runs while players cannot act."""

import asyncio
from contextlib import aclosing

import pytest

from fairtable_engine import match_repository
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.tournaments import (
    beat,
    new_tournament,
    play_round,
    reaches,
    scores,
    sit_together,
    table_of,
    verified,
)

HOUR = 3600


async def outage(platform, seconds, *services):
    """Of those services, or of the whole site."""
    await platform.kill(*services)
    await platform.clock.jump(seconds)
    await platform.start()


async def outages_in(people, tournament, count):
    async def logged():
        events = (await people.http("GET", f"tournaments/{tournament.id}/minutes")).body["minutes"]
        found = [event["data"] for event in events[::-1] if event["type"] == "outage"]
        return len(found) >= count and found

    return await until(logged)


@pytest.mark.parametrize("service", ["tournaments", "feed", "matchmaking", "accounts"])
async def test_seating_waits_for_a_service_through_which_players_find_their_table(platform, people, clock, service):
    clock.freeze()
    tournament, (early, absent) = await new_tournament(people, 2, rounds=1, seating=6)
    await tournament.start()
    match, opened = await table_of(early), now()
    await platform.kill(service)
    await clock.advance(8)
    await people.http("POST", f"matches/{match}/seats", early, {"nonce": "n"})
    await clock.advance(8)
    await platform.start()
    await clock.advance(5)
    waiting = (await people.http("GET", f"matches/{match}", early)).body
    assert (waiting["status"], waiting["seating_deadline"]) == ("seating", opened + 22_000)
    await clock.advance(1)
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {early.number: 1, absent.number: 0}
    given_back = [event["data"]["ms"] for event in events_of(await early.record(match)) if "ms" in event["data"]]
    assert given_back == [8000, 8000]
    await verified(tournament)


async def test_a_friendly_table_does_not_wait_for_the_tournaments_service(platform, people, clock):
    host = await people.guest()
    match = (await people.http("POST", "matches", host, {"game": "boop", "seats": 2, "seating": 5})).body["id"]
    await host.sit(match)
    await platform.kill("tournaments")
    await clock.advance(6)
    assert [frame async for frame in host.frames(match)][-1].status == "abandoned"


@pytest.mark.parametrize("away", [(), ("gateway",), ("tournaments",), ("accounts",)], ids=str)
async def test_a_start_a_break_and_an_arena_get_back_what_an_outage_took(platform, people, clock, away):
    clock.freeze()
    soon, _ = await new_tournament(people, 2, starts_at=now() + 3000, check_in=True)
    tomorrow, _ = await new_tournament(people, 0, starts_at=now() + 24 * HOUR * 1000)
    resting, players = await new_tournament(people, 4, rest=20)
    arena, _ = await new_tournament(people, 2, format="arena", duration=60)
    await resting.start(), await play_round(resting, players, 1), await arena.start()
    began = now()
    await outage(platform, HOUR, *away)

    for tournament, moves in ((soon, "start"), (resting, "break"), (arena, "arena")):
        (logged,) = await outages_in(people, tournament, 1)
        assert (logged["moves"], logged["from"], logged["to"], logged["ms"]) == (moves, began, now(), HOUR * 1000)
    assert ((state := await soon.get()).status, state.paused, state.next_round_at) == ("entry", False, now() + 3000)
    assert (await tomorrow.get()).next_round_at == began + 24 * HOUR * 1000
    assert ((state := await resting.get()).round, state.next_round_at) == (1, now() + 20_000)
    assert (await people.http("GET", f"tournaments/{arena.id}")).body["ends_at"] == now() + 60_000

    for number in (1, 2):
        await soon.check_in(number)
    await clock.jump(3)
    await reaches(soon, lambda state: state.round == 1)
    await soon.unpublish()
    await verified(soon), await verified(resting)


@pytest.mark.parametrize("reason", ["engine_away", "engine_full"])
async def test_whoever_waits_for_tables_is_told_why_and_loses_nothing(platform, people, clock, monkeypatch, reason):
    clock.freeze()
    swiss, players = await new_tournament(people, 4, seating=5, spectator_delay=600)
    arena, _ = await new_tournament(people, 2, format="arena", duration=20)
    with monkeypatch.context() as trouble:
        if reason == "engine_full":
            trouble.setattr(match_repository, "MAX_OPEN", 0)
        else:
            await platform.kill("engine-boop-0")
        await swiss.start(), await arena.start()

        async def both_are_told():
            await clock.jump(1)
            return (await swiss.get()).hold_up and (await arena.get()).hold_up

        await until(both_are_told)
        await clock.jump(60)
        told = [(await reader.get()).hold_up for reader in (swiss, players[0].tournament)]
        assert [(each["reason"], each["tables"]) for each in told] == [(reason, 2), (reason, 1)]
        assert (await people.http("GET", f"tournaments/{swiss.id}")).body["hold_up"] is None
        lacking_since = (await arena.get()).hold_up["since"]
    await platform.start()

    async def all_is_well():
        await clock.jump(0.2)
        return not (await swiss.get()).hold_up and not (await arena.get()).hold_up

    await until(all_is_well)
    await play_round(swiss, players, 1)
    assert sorted((await scores(swiss)).values()) == [0, 0, 1, 1]
    (logged,) = await outages_in(people, arena, 1)
    assert logged["from"] <= lacking_since < logged["to"] - 60_000
    assert (await arena.get()).status == "running"


async def test_a_stop_of_the_clocks_and_a_place_in_the_queue_outlast_an_outage(platform, people, clock):
    clock.freeze()
    tournament, players = await new_tournament(people, 2)
    await tournament.start()
    case = (await players[0].cases.open(await sit_together(players), "clock", "Is anyone there?"))["id"]
    await (waiting := await people.guest()).join_queue("bugrace")
    await outage(platform, HOUR, "gateway")
    await clock.advance(2)
    stopped = await players[0].cases.get(case)
    assert (stopped["clocks_stopped"], stopped["lapses_at"]) == (True, now() - 2000 + 15 * 60_000)
    assert (await waiting.ticket()).status == "waiting"


@pytest.mark.parametrize("saw_its_end", [True, False])
async def test_a_game_that_a_restore_opens_again_is_offered_again(platform, people, backup, saw_its_end):
    tournament, (winner, loser) = await new_tournament(people, 2, rounds=2, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    async with aclosing(winner.tournament.my_matches()) as matches:
        assert await anext(matches) == (match := await sit_together([winner, loser]))
        restore = await backup()
        offered = asyncio.ensure_future(anext(matches)) if saw_its_end else None
        await beat(winner, loser)
        await platform.kill()
        await restore()
        await platform.start()
        async with asyncio.timeout(30):
            assert await (offered or anext(matches)) == match
    assert (await winner.match(match)).status == "playing"


async def test_a_tournament_whose_start_is_far_off_costs_no_writes(platform, people, clock, monkeypatch):
    await new_tournament(people, 0, starts_at=now() + HOUR * 1000)
    saves, commit = [], EventStore.commit

    async def counted(store, records, position=None):
        if position and position.application_name == "last-heard":
            saves.append(position.notification_id)
        await commit(store, records, position)

    monkeypatch.setattr(EventStore, "commit", counted)
    await clock.advance(6)
    assert len(saves) <= 1
    await clock.jump(HOUR - 200)
    await until(lambda: len(saves) > 1)
