"""What one reader is sent does not grow with the field."""

import asyncio
from unittest.mock import patch

from fairtable_tournaments import long_polls
from fairtable_tournaments.views import standings
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.tournaments import beat, large_field, new_tournament


async def test_pages_make_up_the_whole_table_and_carry_the_readers_own_row(people):
    tournament, last = await large_field(people, 120)
    await tournament.set_result(1, 3, [2, 1], "On paper")
    whole = (await tournament.standings())["standings"]
    pages = [await last.tournament.standings_page(offset, cells=True) for offset in (0, 50, 100, 150)]
    assert [row for page in pages for row in page["rows"]] == [row | {"line": n} for n, row in enumerate(whole, 1)]
    assert {(page["total"], page["own"]["name"]) for page in pages} == {(120, "Zoë Last")}
    assert pages[-1]["opponents"] == [{"number": 60, "name": "Entrant 060", "line": 61}]

    found = await tournament.standings_page(name="LAST zoe")
    assert (found["found"], found["own"], found["rows"][0]["line"], found["rows"][0]["cells"]) == (1, None, 120, [])
    assert (await last.tournament.standings_page(limit=0, entrant=7))["own"]["name"] == "Entrant 007"
    await tournament.edit(7, "Ann O'Neil")
    for typed in ("o'neil", "O\u2019Neil", "oneil"):
        assert [row["number"] for row in (await tournament.standings_page(name=typed))["rows"]] == [7]

    async def get(route):
        return await people.http("GET", f"tournaments/{tournament.id}/{route}", last)

    round = (await get("rounds/1?limit=2")).body
    assert ([board["board"] for board in round["boards"]], round["total"]) == ([1, 2, 60], 60)
    entrants = (await get("entrants?limit=2")).body
    assert ([entrant["number"] for entrant in entrants["entrants"]], entrants["counts"]) == (
        [1, 2, 120],
        {"ready": 120},
    )
    await tournament.edit(9, "Last Zoë")
    assert [entrant["number"] for entrant in (await get("entrants?entrant=120")).body["entrants"]] == [9, 120]
    [most] = stated("A page of the standings")
    assert (await get(f"standings/page?limit={most}")).status == 200
    assert (await get(f"standings/page?limit={most + 1}")).refusal == (422, "invalid")


async def test_the_whole_table_is_encoded_once_for_all_readers_and_sent_in_gzip(people):
    tournament, last = await large_field(people, 60)
    path = f"tournaments/{tournament.id}/standings"
    with patch.object(standings, "standings", wraps=standings.standings) as encode:
        replies = [await people.http("GET", path, who) for who in (last, None, tournament.director)]
        plain = await people.http("GET", path, headers={"Accept-Encoding": "identity"})
        assert await last.tournament.standings() == await last.tournament.standings() == plain.body
    assert encode.call_count == 1
    assert all(reply.body == plain.body for reply in replies)
    assert int(replies[0].headers["Content-Length"]) < int(plain.headers["Content-Length"]) / 5
    links = await people.http("GET", f"tournaments/{tournament.id}/entrants", tournament.director)
    assert (links.headers["Cache-Control"], links.headers.get("Content-Encoding")) == ("no-store", None)
    assert not any(entrant["link"] for entrant in await last.tournament.entrants())


async def test_an_etag_follows_a_renaming_and_hides_a_delayed_result(people, clock):
    tournament, players = await new_tournament(people, 4, spectator_delay=600, pacing="manual")
    await tournament.start()
    await tournament.pair()
    await tournament.publish()
    await clock.jump(601)
    paths = [f"tournaments/{tournament.id}/{route}" for route in ("standings", "standings/page", "rounds/1")]

    async def tags():
        return [(await people.http("GET", path, players[1])).headers["ETag"] for path in paths]

    async def statuses(known):
        asked = zip(paths, known, strict=True)
        return {(await people.http("GET", p, players[1], headers={"If-None-Match": tag})).status for p, tag in asked}

    async def all_changed():
        return await statuses(known) == {200}

    known = await tags()
    await beat(players[0], players[2])
    assert (await tournament.standings_page())["rows"][0]["points"] == 1
    assert await statuses(known) == {304}
    on_air = await people.http("GET", f"{paths[1]}?public=true", tournament.director)
    assert on_air.body["rows"][0]["points"] == 0
    await players[3].rename("Beetle")
    await until(all_changed)
    known = await tags()
    await clock.jump(601)
    assert await all_changed()


async def test_other_results_are_gathered_but_ones_own_and_the_directors_word_are_not(people, clock, monkeypatch):
    monkeypatch.setattr(long_polls, "SMALL_FIELD", 1)
    monkeypatch.setattr(long_polls, "LONGEST_GATHER", 20)
    tournament, last = await large_field(people, 20)

    async def waiting(results):
        """A wait that has had time to hear of these boards' results, and has not ended."""
        wait = asyncio.create_task(last.tournament.get((await last.tournament.get()).tag, 25, gather=True))
        directors = asyncio.create_task(tournament.get((await tournament.get()).tag, 25, gather=True))
        for board in results:
            await tournament.set_result(1, board, [1, 2], "On paper")
        await asyncio.wait_for(directors, 5)
        await clock.advance(1)
        assert not wait.done()
        return wait

    wait = await waiting([1, 2, 3])
    await clock.advance(20)
    assert (await wait).playing == 7
    wait = await waiting([4])
    await tournament.announce("Lunch is at one.")
    assert (await asyncio.wait_for(wait, 5)).announcements
    wait = await waiting([5])
    await tournament.set_result(1, 10, [1, 2], "On paper")
    assert (await asyncio.wait_for(wait, 5)).you["board"] is None
