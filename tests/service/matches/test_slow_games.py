"""Games with days for a move: their players come and go."""

import asyncio

import pytest

from fairtable_domain.shares import Ceiling
from fairtable_engine import match_repository, table_shares
from fairtable_engine.match_repository import MatchRepository
from fairtable_gateway.live import table_calls
from fairtable_record import verify
from fairtable_runtime.asyncutil import now
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.tournaments import account, new_tournament, reaches, table_of, verified

HOUR, DAY = 3600, 24 * 3600
ENGINE = "engine-boop-0"
TO_PLAY = ("gateway", "accounts", "matchmaking", "feed", ENGINE)


async def game_between(first, second, per_move, **settings):
    match = await first.create_match("boop", clock={"per_move": per_move}, **settings)
    await first.sit(match, 0)
    await second.sit(match, 1)
    return match


async def due(player):
    return [call["match"] for call in await player.my_moves()]


@pytest.mark.services(*TO_PLAY)
async def test_my_moves_come_by_urgency_and_never_push_out_a_live_table(platform, people, clock, monkeypatch):
    clock.freeze()
    monkeypatch.setattr(table_calls, "MOST_TABLES", 1)
    monkeypatch.setattr(table_calls, "MOST_SLOW_TABLES", 3)
    player, rival = await people.guests(2)
    live = await game_between(player, rival, 2 * DAY // 100)
    week, day, days, hours = [
        await game_between(player, rival, n, spectator_delay=60) for n in (7 * DAY, DAY, 3 * DAY, 5 * HOUR)
    ]
    waiting = await game_between(rival, player, HOUR)

    calls = await player.calls()
    assert [(call["match"], call["slow"]) for call in calls] == [
        (live, False),
        (hours, True),
        (day, True),
        (days, True),
    ]
    assert (calls[2]["deadline"], calls[2]["players"][0]["id"]) == (now() + DAY * 1000, rival.id)

    await player.act(hours, 0, "kc3")
    await player.resign(day)
    await platform.restart("matchmaking")
    assert (await due(player), await due(rival)) == ([live, days, week], [waiting, hours])
    own = {
        table["id"]: table["deadlines"] for table in (await people.http("GET", "me/matches", player)).body["matches"]
    }
    assert (own[live], own[hours]) == (None, [None, now() + 5 * HOUR * 1000])
    public = (await people.http("GET", "matches?status=playing")).body["matches"]
    assert len(public) == 6 and not any(table["deadlines"] for table in public)
    assert [table["id"] for table in (await people.http("GET", "matches?limit=1")).body["matches"]] == [live]


@pytest.mark.services(*TO_PLAY)
async def test_only_an_outage_that_matters_is_written_into_a_slow_game(platform, people, clock, monkeypatch):
    clock.freeze()
    player, rival = await people.guests(2)
    ample, pressed = await game_between(player, rival, 7 * DAY), await game_between(player, rival, HOUR)

    async def after_outage(seconds):
        await platform.kill(ENGINE)
        await clock.jump(seconds)
        await platform.start()
        await clock.advance(1)

    async def given_back(match):
        return (await player.match(match)).seq - 3

    await after_outage(60)
    await until(lambda: given_back(pressed))
    assert await given_back(ample) == 0

    # Live play goes on before the slow games are loaded, and a slow one that is asked for is told of the outage.
    load, may_load = MatchRepository.load_slow_matches, asyncio.Event()

    async def held_up(matches):
        await may_load.wait()
        await load(matches)

    monkeypatch.setattr(MatchRepository, "load_slow_matches", held_up)
    await after_outage(8 * DAY)
    await player.act(await game_between(player, rival, 30), 0, "kc3")
    await player.act(pressed, 0, "kc3")
    may_load.set()

    async def has_its_week():
        await clock.advance(0.1)
        return (await people.onlooker().match(ample)).clocks[0] > 6.9 * DAY * 1000

    await until(has_its_week)
    await player.resign(ample)
    record = await player.record(ample)
    assert verify(record).sound and [event["type"] for event in events_of(record)].count("clock_adjusted") == 1


@pytest.mark.services(*TO_PLAY)
async def test_a_slow_table_waits_for_players_who_are_away(people, clock, monkeypatch):
    clock.freeze()
    monkeypatch.setattr(table_shares, "FOR_GUESTS", Ceiling(2, 2))
    monkeypatch.setattr(match_repository, "MAX_OPEN", 2)
    host, stranger = await people.guests(2)
    played = await game_between(host, stranger, 3 * DAY)
    table = await host.create_match("boop", clock={"per_move": DAY})
    assert (await host.match(table)).seating_deadline == now() + 7 * DAY * 1000
    another = {"game": "boop", "seats": 2, "clock": {"per_move": DAY}}
    assert (await people.http("POST", "matches", host, another)).refusal == (503, "full")
    await host.abandon(await host.create_match("boop", clock={"per_move": 30}))

    await host.act(played, 0, "kc3")
    await clock.jump(2 * HOUR)
    assert [listed.id for listed in await people.onlooker().tables("seating")] == [table]
    await clock.advance(21)
    assert (await people.http("POST", f"matches/{played}/reopen", host)).body["reason"] == "slow_game"

    await stranger.resign(played)
    await host.rematch(played)
    assert (await stranger.rematch_offer(played))["seconds_left"] == 3 * DAY
    assert [(call["kind"], call["slow"]) for call in await stranger.calls()] == [("table_ready", True)]


@pytest.mark.services(*TO_PLAY, "tournaments", "review")
async def test_a_slow_tournament_gives_a_move_s_time_to_sit_down(people, clock):
    director = await account(people)
    tournament, (early, late) = await new_tournament(people, 2, director=director, rounds=1, clock={"per_move": DAY})

    async def amended(**changes):
        reply = await people.http("PATCH", f"tournaments/{tournament.id}", director, changes)
        return reply.body.get("reason") or reply.body["seating"]

    assert await amended(name="League") == DAY
    assert await amended(format="arena") == "slow_arena"
    assert await amended(clock={"per_move": 30}) == 120
    assert await amended(clock={"per_move": DAY}, seating=5 * DAY) == 5 * DAY
    assert await amended(clock={"per_move": 3 * DAY}) == 5 * DAY
    assert await amended(clock={"per_move": 7 * DAY}) == 7 * DAY

    await tournament.start()
    await early.sit(match := await table_of(early))
    [call] = await late.calls()
    assert (call["kind"], call["slow"], call["table"]) == ("table_ready", True, 1)
    assert call["deadline"] - now() > 6.9 * DAY * 1000
    await late.sit(match)

    case = await people.http(
        "POST", f"matches/{match}/cases", late, {"ground": "other", "text": "?", "stop_clocks": True}
    )
    assert case.body["lapses_at"] - now() > 23 * HOUR * 1000
    assert await due(early) == await due(late) == []
    await late.resign(match)
    await reaches(tournament, lambda state: state.over)
    await verified(tournament)
