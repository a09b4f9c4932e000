"""The lists of tournaments are filtered first, and then cut into pages."""

import pytest

from fairtable_tournaments.listing import index, pages
from tests.support.tournaments import account, new_tournament, play_round, reaches


async def signed_off(people, director, name, game="boop", **settings):
    tournament, players = await new_tournament(people, 2, game, director, rounds=1, **settings)
    await tournament.amend(name=name)
    await tournament.start()
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: state.over)
    await tournament.sign_off()
    return tournament, players


async def cancel_some(director, count):
    for _ in range(count):
        await (await director.tournaments.create("Rained off", "boop")).cancel("Rain")


async def pages_of(people, route, reader=None):
    found, before = [], ""
    while before is not None:
        page = (await people.http("GET", f"{route}&before={before}", reader)).body
        found.append([tournament["name"] for tournament in page["tournaments"]])
        before = page["next"]
    return found


async def names(client, *words, **filters):
    return [tournament["name"] async for tournament in client.tournaments.search(*words, **filters)]


async def test_cancelled_and_unlisted_tournaments_hide_no_finished_one(platform, people):
    director = await account(people)
    _, (player, _) = await signed_off(people, director, "Кубок Орла")
    await signed_off(people, director, "Spring race", "bugrace")
    await signed_off(people, director, "Unlisted", private=True)
    await cancel_some(director, 5)
    await director.tournaments.create("Spring cup", "boop")
    for _ in ("in memory", "from the index"):
        assert await pages_of(people, "tournaments?limit=2") == [["Spring cup", "Spring race"], ["Кубок Орла"]]
        assert await pages_of(people, "tournaments?limit=1&game=boop&status=final") == [["Кубок Орла"]]
        assert await pages_of(people, "me/tournaments?limit=1&game=bugrace", director) == [["Spring race"]]
        assert await names(player, "орла КУБ") == await names(player, mine=True) == ["Кубок Орла"]
        assert await names(player, "spring") == ["Spring cup", "Spring race"]
        assert await names(player, "unlisted") == await names(player, status="cancelled") == []
        assert await names(director, "unlisted", mine=True) == ["Unlisted"]
        assert await names(director, status="cancelled", mine=True) == ["Rained off"] * 5
        await platform.restart("tournaments")
    assert (await people.http("GET", "tournaments?before=nonsense")).body["code"] == "invalid"


async def test_a_long_search_stops_and_says_where_to_go_on(platform, people, monkeypatch):
    director = await account(people)
    await signed_off(people, director, "Needle")
    await cancel_some(director, 7)
    await platform.restart("tournaments")
    monkeypatch.setattr(pages, "MOST_SEARCHED", 3)
    assert await pages_of(people, "me/tournaments?name=needle", director) == [[], [], ["Needle"]]
    assert await names(director, "needle", mine=True) == ["Needle"]


async def test_a_store_with_only_the_old_indexes_lists_whole(platform, people, monkeypatch):
    director = await account(people)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(index, "records", lambda before, after: [])
        _, (player, _) = await signed_off(people, director, "Old cup")
        await cancel_some(director, 2)
    for _ in range(2):
        await platform.restart("tournaments")
        assert await names(player) == await names(player, mine=True) == ["Old cup"]
        assert await names(director, mine=True) == ["Rained off", "Rained off", "Old cup"]


async def test_the_list_keeps_the_spectator_delay_across_a_restart(platform, people, clock):
    director, visitor = await account(people), await people.guest()
    await signed_off(people, director, "Delayed", spectator_delay=600)
    await platform.restart("tournaments")
    assert [tournament["status"] for tournament in await visitor.tournaments.public()] == ["running"]
    assert await names(visitor, status="final") == []
    assert await names(director, status="final", mine=True) == ["Delayed"]
    await clock.jump(601)
    assert [tournament["status"] for tournament in await visitor.tournaments.public()] == ["final"]


@pytest.mark.parametrize(
    ("name", "plain", "encoded"),
    [
        ("Club night #3", "Club-night-3", "Club-night-3"),
        ('--Ёж"; ../$(x)', None, "%D0%81%D0%B6-x"),
        ("***", None, None),
    ],
)
async def test_downloads_are_named_after_the_tournament(people, name, plain, encoded):
    director = await account(people)
    tournament, _ = await signed_off(people, director, name)
    plain, encoded = plain or tournament.id, encoded or tournament.id
    for route, ending in [("export.csv", ".csv"), ("links.csv", "-links.csv"), ("bundle", ".jsonl")]:
        reply = await people.http("GET", f"tournaments/{tournament.id}/{route}", director)
        saved_as = f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{encoded}{ending}"
        assert reply.headers["Content-Disposition"] == saved_as


async def test_neither_one_organisers_many_nor_many_new_organisers_push_out_a_real_tournament(people):
    real, _ = await new_tournament(people, 4)
    await (await account(people)).tournaments.create("Quiet", "boop")
    noisy = await account(people)
    for number in range(4):
        await noisy.tournaments.create(f"Noise {number}", "boop")
    assert await pages_of(people, "tournaments?limit=4") == [
        ["Club night", "Noise 3", "Noise 2", "Quiet"],
        ["Noise 1", "Noise 0"],
    ]
    await (await noisy.tournaments.create("Invited", "boop")).appoint(real.director.id, "arbiter")
    assert await names(real.director, mine=True) == ["Club night", "Invited"]
