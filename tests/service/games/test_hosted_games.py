"""Games from other packages: any name and any seats, faults in their code, and taking one away."""

import asyncio
import io
import json

import pytest

from fairtable_cli.supervisor.supervisor import service_names
from fairtable_client import Problem
from fairtable_domain.match_ids import engine_name
from fairtable_record import verify
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.games.highest_number import FAULTY, FOR_FOUR, MODULE, entry_for, name_for
from tests.support.installed_games import installed
from tests.support.people import events_of, play_out
from tests.support.platform import until
from tests.support.tournaments import account, reaches, refusal, scores, seats_in, sit_together, table_of

FOUR, GAME = "highest_number-4", "four-in-a-row"
SEAT_COUNTS = [(1,), (2, 3), (3,), (2, 4), (5, 6)]
FORMATS = ("swiss", "round_robin", "knockout", "double_knockout", "arena")


async def entered(director, players, game, **settings):
    tournament = await director.tournaments.create("Cup", game, rest=0, **settings)
    tournament.director = director
    for player in players:
        player.tournament = player.tournaments[tournament.id]
        player.number = (await player.tournament.enter()).my_number
    return tournament


async def from_queue(players, game):
    (match,) = set(await asyncio.gather(*(player.find_match(game) for player in players)))
    return match


@pytest.mark.services("gateway", "accounts", "tournaments")
@pytest.mark.games(*map(entry_for, SEAT_COUNTS))
async def test_each_format_is_made_or_refused_with_those_that_suit(platform, people):
    director = await account(people)
    listed = {game["game"]: game["formats"] for game in (await people.http("GET", "games")).body["games"]}
    for game in map(name_for, SEAT_COUNTS):
        for format in FORMATS:
            made = await people.http("POST", "tournaments", director, {"name": "Cup", "game": game, "format": format})
            assert made.status == (201 if format in listed[game] else 422), made.body
            if made.status == 422:
                assert ("as a Swiss or an arena" if listed[game] else "for one player") in made.body["detail"]
        templates = await people.http("GET", f"tournament-templates?game={game}")
        assert list(templates.body.get("formats", ())) == list(listed[game]), templates.body

    # A draft follows its field: two byes become a table, and then the table is short again.
    tournament = await director.tournaments.create("Cup", "seats-3", in_person=True, pacing="manual", rounds=1)
    await tournament.import_roster(b"Name\nAda\nBen")
    assert await refusal(tournament.start()) == "too_few"
    await tournament.import_roster(b"Name\nCy\nDi\nEd")
    await tournament.start()
    await tournament.pair()
    draft = await tournament.round(1)
    await tournament.import_roster(b"Name\nFlo")
    await tournament.check_in(6)
    assert len((await tournament.round(1))["boards"]) == 2
    await tournament.withdraw(draft["boards"][0]["seats"][0]["number"])
    draft = await tournament.round(1)
    assert (len(draft["boards"]), len(draft["byes"])) == (1, 2)


@pytest.mark.games(FOR_FOUR, entry_for((1,)))
async def test_a_game_for_exactly_four_has_a_queue_ratings_and_a_swiss(platform, people, clock):
    players = [await account(people, f"Player {number}") for number in range(5)]
    match = await from_queue(players[:4], FOUR)
    await play_out(match, players[:4])
    assert [each["game"] for each in await ratings_of(people, players[0])] == [FOUR]
    alone = await from_queue(players[4:], "seats-1")
    assert not (await play_out(alone, players[4:])).rated

    tournament = await entered(await account(people), players, FOUR, rounds=2, seating=60)
    await tournament.start()
    await reaches(tournament, lambda state: state.round == 1)
    (first,) = await seats_in(tournament, 1)
    seated = [players[number - 1] for number in first]
    await play_out(await sit_together(seated), seated)
    await reaches(tournament, lambda state: state.round == 2)
    before, (second,) = await scores(tournament), await seats_in(tournament, 2)
    assert sum(before.values()) == 6 + 2 * 1.5 and {*first, *second} == {1, 2, 3, 4, 5}

    # Three cannot play it, so those who came win by forfeit.
    for number in second[:3]:
        await players[number - 1].sit(await table_of(players[number - 1]))
    await clock.advance(61)
    await reaches(tournament, lambda state: state.over)
    final = await scores(tournament)
    assert [final[number] - before[number] for number in second] == [3, 3, 3, 0]
    bundle = await until(lambda: bundle_of(people, tournament))
    report = verify_bundle(io.BytesIO(bundle))
    assert (report.flaw, report.not_recomputed) == (None, [])


async def ratings_of(people, player):
    async def listed():
        return (await people.http("GET", f"players/{player.id}/ratings")).body["ratings"]

    return await until(listed)


async def bundle_of(people, tournament):
    reply = await people.http("GET", f"tournaments/{tournament.id}/bundle")
    return reply.status == 200 and reply.body


@pytest.mark.logs_faults
@pytest.mark.services("gateway", "accounts", "dealer", "feed", "engine-faulty-0")
@pytest.mark.games(FAULTY, "broken = no_such_module:Broken")
async def test_a_fault_in_a_games_code_costs_only_its_own_match(platform, people, clock, extra_games, tmp_path, caplog):
    logged = [record.getMessage() for record in caplog.get_records("setup")]
    assert any("the game broken of the package broken cannot be loaded" in line for line in logged)
    match, (first, second) = await people.table("faulty", clock={"per_move": 30})
    other, others = await people.table("faulty")
    for action in ("2", "nonsense"):
        with pytest.raises(Problem, match="failed in `play`") as raised:
            await first.act(match, 0, action)
        assert raised.value.code == "game_failed" and "secret" not in str(raised.value)
    assert "the secret card" in caplog.text

    async with people.socket(match, second) as broken, people.socket(other, others[1]) as sound:
        await first.act(match, 0, "3")
        while (message := await broken.receive_json())["type"] == "frame":
            pass
        assert message["code"] == "game_failed"
        await others[0].act(other, 0, "1")
        while (await sound.receive_json())["cause"] != "acted":
            pass

    # Its time-out changes nothing, so the match could never end.
    await clock.advance(31)
    record = await until(lambda: record_of(people, match))
    assert verify(record).sound and events_of(record)[-3]["data"]["kind"] == "annul"

    await platform.kill()
    extra_games.close()
    with installed(tmp_path / "upgraded", f"faulty = {MODULE}:FaultyAgain"):
        await platform.start("gateway", "accounts", "dealer", "feed", "engine-faulty-0")
        assert await refusal(others[1].act(other, 1, "1")) == "game_not_installed"
        assert await record_of(people, match) == record
        assert "try another release of faulty" in verify(record).fault.why
        await play_out(*await people.table("faulty"))


@pytest.mark.logs_faults
@pytest.mark.services("gateway", "accounts", "dealer", "feed", "engine-faulty-0")
@pytest.mark.games(FAULTY)
async def test_a_match_that_waits_for_its_rules_gets_its_time_back_and_no_other_does(
    platform, people, clock, extra_games, tmp_path
):
    services = "gateway", "accounts", "dealer", "feed", "engine-faulty-0"
    last_contact = "SELECT max(notification_id) FROM tracking WHERE application_name = 'last-heard'"

    async def think(seconds):
        await clock.advance(seconds)
        await until(lambda: platform.sql("engine-faulty-0", last_contact) == [(now(),)])

    async def time_left(match, player):
        await think(1)
        return (await player.match(match)).clocks[0] / 1000

    clock.freeze()
    old, (old_mover, _) = await people.table("faulty", clock={"per_move": 30})
    await think(5)
    await platform.kill()
    extra_games.close()

    with installed(tmp_path / "without", f"faulty = {MODULE}:FaultyAgain"):
        await platform.start(*services)
        new, (new_mover, _) = await people.table("faulty", clock={"per_move": 60})
        await think(40)
        await platform.restart()
        assert await time_left(new, new_mover) == 60 - 40 - 1
        await platform.kill()

    with installed(tmp_path / "with", f"faulty = {MODULE}:FaultyWithBoth"):
        await platform.start(*services)
        assert await time_left(old, old_mover) == 30 - 5 - 1
        await think(10)
        await platform.restart()
        assert await time_left(old, old_mover) == 30 - 5 - 1 - 10 - 1
        await platform.kill()


async def record_of(people, match):
    reply = await people.http("GET", f"matches/{match}/record")
    return reply.status == 200 and reply.body


@pytest.mark.games(GAME)
async def test_taking_a_game_away_loses_nothing(platform, people, clock, extra_games, tmp_path):
    director, players = await account(people), [await account(people, name) for name in ("Ada", "Ben")]
    ada = players[0]
    rated = await from_queue(players, GAME)
    await ada.resign(rated)
    case = (await ada.cases.open(rated, "result", "That is not what happened."))["id"]
    cup = await entered(director, players, GAME, rounds=1)
    await cup.start()
    await ada.resign(await sit_together(players))
    await reaches(cup, lambda state: state.over)
    series = (await cup.run_weekly(2, "19:00", "UTC"))["series"]
    arena = await entered(director, players, GAME, format="arena", duration=600)
    await arena.start()
    running = await sit_together(players)
    await (await people.guest()).join_queue(GAME)
    await ratings_of(people, ada)
    await until(lambda: bundle_of(people, cup))

    kept = [
        *(f"players/{ada.id}/{part}" for part in ("ratings", "matches")),
        *(f"tournaments/{cup.id}/{part}" for part in ("standings", "bundle")),
        *(f"matches/{rated}/{part}" for part in ("record", "cases")),
        *("archive", f"archive?game={GAME}", f"ratings/{GAME}", f"cases/{case}", "me/matches"),
    ]

    async def read_all():
        replies = [await people.http("GET", path, ada) for path in kept]
        assert [reply.status for reply in replies] == [200] * len(kept), replies
        return dict(zip(kept, (reply.body for reply in replies), strict=True))

    async def archived():
        return len((await people.http("GET", "archive")).body["matches"]) == 2

    await until(archived)

    async def arena_ends_at():
        return (await people.http("GET", f"tournaments/{arena.id}")).body["ends_at"]

    before, ends_at = await read_all(), await arena_ends_at()
    await platform.kill()
    extra_games.close()

    stores = StoreLocations(platform.data, platform.environment["FAIRTABLE_STORE"])
    assert set(service_names(stores)) == set(platform.names)
    await platform.rebuild()
    await platform.start()
    assert await read_all() == before
    assert GAME not in json.dumps((await people.http("GET", "games")).body)
    assert len((await people.http("GET", f"tournaments?game={GAME}")).body["tournaments"]) == 3
    for path in (f"series/{series}", f"tournaments/{arena.id}", "me/export", "me/inbox"):
        assert (await people.http("GET", path, ada)).status == 200, path
    for method, path, body in [
        *(("GET", f"matches/{running}{part}", None) for part in ("", "/feed", "/record", "/replay")),
        ("POST", f"matches/{running}/actions", {"step": 0, "action": "1", "key": "k"}),
        ("POST", "matches", {"game": GAME, "seats": 2}),
        ("POST", "queue", {"game": GAME}),
        ("POST", "tournaments", {"name": "Cup", "game": GAME}),
        ("PATCH", f"tournaments/{arena.id}", {"name": "Renamed"}),
    ]:
        refused = await people.http(method, path, director, body)
        assert refused.refusal == (404, "game_not_installed") and refused.body["params"]["game"].startswith(GAME), path
    advice = f"the game {GAME} is not installed here; install its package, which the file calls {GAME},"
    assert advice in verify(before[f"matches/{rated}/record"]).fault.why
    assert advice in verify_bundle(io.BytesIO(before[f"tournaments/{cup.id}/bundle"])).flaw.why
    await play_out(*await people.table(options={"max_moves": 2}))

    # Another arena keeps the service's own record of time running on.
    other = await entered(director, await people.guests(2), "boop", format="arena", duration=7200, seating=7200)
    await other.start()
    await clock.jump(3600)
    await clock.advance(3)
    await platform.kill()

    with installed(tmp_path / "again", GAME):
        await platform.start()

        async def given_back():
            return await arena_ends_at() > ends_at + 3_599_000

        await until(given_back)
        for player in players:
            if (frame := await player.match(running)).legal:
                await player.act(running, frame.step, frame.legal[0])
                assert min((await player.match(running)).clocks) > 150_000
        await ada.resign(running)
        await reaches(arena, lambda state: state.round >= 2)
        assert (await people.http("GET", f"series/{series}")).body["weekly"]
        await platform.kill()


def test_a_store_keeps_the_name_of_its_game(stores):
    names = sorted(engine_name(game) for game in ("a-b", "a_b", "2048", "a_b_c_d_e_f_g_h_i_j_k_l_m_no"))
    for name in names:
        if lease := stores.lease(name):
            assert lease.take()
            lease.release()
        stores.open(name, lease).close()
    assert stores.names() == names
    assert service_names(stores)[-5:] == ["messages", *names]
