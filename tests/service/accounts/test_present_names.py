"""After a renaming the old name is left in signed records, and nowhere else."""

import asyncio
import json

import pytest

from fairtable_accounts.identity import current_names
from tests.support.people import bearer
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.route_crawler import CALLS, crawl
from tests.support.tournaments import account, beat, new_tournament, reaches, sit_together, table_of

RUDE, POLITE = 'Rude "R" \\ Грубиян', "Polite"


@pytest.fixture
async def admin(platform, people):
    return await member(platform, people, "Admin", "admin")


async def next_of(socket, kind):
    async with asyncio.timeout(30):
        while (message := await socket.receive_json())["type"] != kind:
            pass
    return message


async def test_no_route_shows_a_name_that_an_admin_took_away(people, admin):
    tournament, (rival,) = await new_tournament(people, 1, rounds=1, director=await account(people, "Irate"))
    rude = await people.guest(RUDE)
    rude.tournament = rude.tournaments[tournament.id]
    await rude.tournament.enter()
    await tournament.start()
    played = await beat(rude, rival)
    await reaches(tournament, lambda state: state.over)
    case = await rude.cases.open(played, "result", "A complaint.")
    await tournament.director.cases.rule(case["id"], "dismiss", "The result stands.")
    await rude.chat.room(played).send("Good game.")
    await rude.chat.line(tournament.id, 2).send("A question.")
    await rival.chat.room(tournament.id).report((await rude.chat.room(tournament.id).send("Hello."))["id"])
    await rude.sit(waiting := await rude.create_match("boop", 2))
    picture = (await people.http("GET", f"matches/{waiting}/preview.png")).body
    again = await tournament.run_again()

    await admin.admin.rename(rude.id, name=POLITE)
    await admin.admin.rename(tournament.director.id, name="Calm")
    names = {"matches": [played], "cases": [case["id"]], "players": [rude.id]}
    names |= {"game": ["boop"], "round": [1], "entrant": [1, 2], "kind": ["csv", "trf"]}
    names |= {"chats": [played, tournament.id], "scope": [tournament.id], "token": ["none"]}
    names |= {"tournaments": [tournament.id, again["evening"]], "series": [again["series"]], "season": [1]}
    unread = ("preview.png", "replay.gif", "evaluation", "analysis", "fair-play", "me/stream")
    reads = [call for call in CALLS if call.startswith(("GET", "WS")) and not any(word in call for word in unread)]
    answers = await crawl(people, {"rival": rival, "director": tournament.director}, names, reads)

    def showing(name):
        return {call.split()[1] for (_, call, _), answer in answers.items() if name in repr(answer)}

    signed = {"matches/{id}/record", "tournaments/{id}/bundle", "archive/records.zip"}
    assert showing("Rude") == signed
    # The director's own export lists what was done to their account.
    assert showing("Irate") == signed | {"me/export"}
    assert showing(POLITE) >= {"matches", "matches/{id}/replay", "matches/{id}/ws", "matches/{id}/feed", "cases/{id}"}
    assert showing(POLITE) >= {"tournaments/{id}/standings", "tournaments/{id}/broadcast", "archive"}
    assert showing(POLITE) >= {"series/{id}", "series/{id}/seasons/{season}"}
    assert POLITE.encode() in (await people.http("GET", f"/m/{played}")).body
    assert (await people.http("GET", f"matches/{waiting}/preview.png")).body != picture
    uploaded = await people.http("POST", "replays", data=(await people.http("GET", f"matches/{played}/record")).body)
    assert RUDE in [player["name"] for player in uploaded.body["frames"][-1]["players"]]


async def test_open_streams_and_long_polls_hear_of_a_renaming(people):
    tournament, (first, second) = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    match = await sit_together([first, second])
    seq, before, base = (await second.match(match)).seq, await tournament.get(), f"{people.url}/api/v1"
    async with (
        people.session.ws_connect(f"{base}/matches/{match}/ws?names=true&after={seq}", headers=bearer(second)) as own,
        people.session.ws_connect(f"{base}/matches/{match}/ws?names=true&after={seq - 1}") as public,
        people.session.ws_connect(f"{base}/tournaments/{tournament.id}/broadcast/ws") as broadcast,
    ):
        await next_of(public, "frame")
        if not (await next_of(broadcast, "snapshot"))["frames"]:
            await next_of(broadcast, "frame")
        polling = asyncio.create_task(people.http("GET", f"tournaments/{tournament.id}?unless={before.tag}&wait=25"))
        await first.rename("Ada")
        for socket in (own, public, broadcast):
            assert (await next_of(socket, "names"))["names"] == {first.id: "Ada", second.id: "Player 2"}
        assert (await polling).body["tag"] != before.tag
        await second.resign(match)
        for socket in (own, public, broadcast):
            assert "Player 1" not in json.dumps(await next_of(socket, "frame"))


async def test_which_name_wins_in_a_tournament(platform, people, admin, clock):
    tournament, (walk_in,) = await new_tournament(people, 1, rounds=1)
    await tournament.import_roster(b"Name\nIvan Petrov")
    listed = await people.guest("dragon")
    listed.tournament = listed.tournaments[tournament.id]
    await listed.tournament.enter((await tournament.entrants())[-1]["link"])
    await tournament.start()
    match = await sit_together([walk_in, listed])

    async def shown_everywhere(*names):
        async def agree():
            (table,) = (await people.http("GET", "matches?status=playing")).body["matches"] or [{"players": []}]
            frames = [(await people.http("GET", f"matches/{match}", who)).body for who in (listed, None)]
            lists = [(await tournament.standings())["standings"], *(each["players"] for each in (table, *frames))]
            return all({row["name"] for row in rows} == set(names) for rows in lists)

        await until(agree, 20)
        await clock.advance(0.01)

    def correct(number, name, rating=None):
        return people.http(
            "PUT",
            f"tournaments/{tournament.id}/entrants/{number}",
            tournament.director,
            {"name": name, "rating": rating},
        )

    await shown_everywhere("Player 1", "Ivan Petrov")
    await asyncio.gather(walk_in.rename("Ada"), listed.rename("wyvern"))
    await shown_everywhere("Ada", "Ivan Petrov")
    await correct(1, "Ada", rating=1700)
    await walk_in.rename("Silly")
    await shown_everywhere("Silly", "Ivan Petrov")
    await correct(1, "Player 1")
    await walk_in.rename("Sillier")
    await shown_everywhere("Player 1", "Ivan Petrov")
    await admin.admin.rename(listed.id, name=POLITE)
    await shown_everywhere("Player 1", POLITE)
    await correct(2, "Ivan Petrov")
    await shown_everywhere("Player 1", "Ivan Petrov")
    await platform.restart("tournaments", "gateway")
    await shown_everywhere("Player 1", "Ivan Petrov")
    assert (await admin.profile(listed.id)).name == POLITE


@pytest.mark.services("gateway", "accounts", "engine-boop-0", "feed")
async def test_a_new_gateway_learns_every_renaming_and_keeps_them_through_an_outage(platform, people, monkeypatch):
    monkeypatch.setattr(current_names, "PAGE", 2)
    players = await people.guests(5)
    matches = [await player.create_match("boop", 2) for player in players]
    for player, match in zip(players, matches, strict=True):
        await player.sit(match, seat=0)
        await player.rename(f"Now {player.id}")

    async def all_renamed():
        frames = [await people.onlooker().match(match) for match in matches]
        return [frame.players[0].name for frame in frames] == [f"Now {player.id}" for player in players]

    await platform.restart("gateway")
    await until(all_renamed, 20)
    await platform.stop("accounts")
    assert await all_renamed()


async def test_an_entry_that_passes_to_an_account_keeps_one_name(platform, people):
    tournament, (guest, rival) = await new_tournament(people, 2, rounds=1)
    anna = await member(platform, people, "Anna")
    await guest.sign_in(anna.username, PASSWORD)
    await tournament.start()
    match = await sit_together([guest, rival])
    at_table = {player.name for player in (await rival.match(match)).players}
    assert at_table == {row["name"] for row in (await tournament.standings())["standings"]} == {"Anna", "Player 2"}


async def test_a_held_seat_is_named_as_it_will_be_once_it_is_taken(people):
    tournament, (first, _) = await new_tournament(people, 2)
    await tournament.edit(2, "Ivan Petrov")
    await tournament.start()
    held = await people.onlooker().reserved(await table_of(first))
    assert {player.name for player in held} == {"Player 1", "Ivan Petrov"}

    friendly = await first.create_match("bugrace", 3, reserved=[first.id, None, "nobody"])
    assert [player and player.name for player in await first.reserved(friendly)] == ["Player 1", None, None]
