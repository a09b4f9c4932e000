import pytest

from fairtable_runtime.asyncutil import now
from tests.support.platform import until


async def played(players, **settings):
    match = await players[0].create_match("boop", **settings)
    for player in players:
        await player.sit(match)
    await players[1].resign(match)
    return match


async def history(reader, player, page=50):
    return [match.id async for match in reader.past_matches(player.id, page)]


async def test_a_profile_is_public(people):
    before, guest = now(), await people.guest("Ada")
    profile = await people.onlooker().profile(guest.id)
    assert (profile.id, profile.name, profile.username) == (guest.id, "Ada", None)
    assert before <= profile.since <= now()
    await guest.create_account(guest.id, "long enough")
    assert (await guest.profile(guest.id)).username == guest.id


async def test_only_a_player_has_a_profile(people):
    players = await people.guests(2)
    match = await played(players)
    await history(players[0], players[0])
    for nobody in ("p" + "0" * 20, "x", match):
        for path in (f"players/{nobody}", f"players/{nobody}/matches"):
            assert (await people.http("GET", path)).refusal == (404, "no_such_player")


async def test_history_has_the_match_just_finished_and_pages_from_the_newest(people):
    players, matches = await people.guests(2), []
    for _ in range(5):
        matches.insert(0, await played(players))
        assert await history(players[0], players[0]) == matches
    for page in (1, 2, 5):
        assert await history(people.onlooker(), players[1], page) == matches
    newest = (await people.http("GET", f"players/{players[0].id}/matches?limit=5")).body
    assert newest["next"] is None
    assert newest["matches"][0] == {
        "id": matches[0],
        "game": "boop",
        "players": [{"id": player.id, "name": f"Seat {seat}"} for seat, player in enumerate(players)],
        "places": [1, 2],
        "reason": "resignation",
        "ended_at": (await players[0].match(matches[0])).at,
        "private": False,
        "rating_change": None,
    }


async def test_history_leaves_out_what_never_started_or_has_not_ended(people, clock):
    _, (player, rival) = await people.table()
    await player.sit(closed := await player.create_match("boop"))
    await player.abandon(closed)
    await player.sit(forfeited := await player.create_match("boop", reserved=[player.id, rival.id], seating=30))
    await clock.advance(30)
    assert [frame async for frame in player.frames(forfeited)][-1].reason == "forfeit"
    assert await history(player, player) == await history(rival, rival) == []


async def test_private_and_delayed_matches_are_kept_from_others_and_from_their_cursor(people):
    players, stranger = await people.guests(2), await people.guest()
    hidden, shown = [], []
    for _ in range(2):
        hidden += [await played(players, spectator_delay=600) for _ in range(3)]
        hidden.append(await played(players, private=True))
        shown.insert(0, await played(players))
    hidden.append(await played(players, spectator_delay=600))

    assert set(await history(players[0], players[0], 2)) == {*hidden, *shown}
    for reader in (stranger, people.onlooker(), players[1]):
        assert await history(reader, players[0], 1) == shown
    path = f"players/{players[0].id}/matches"
    assert (await people.http("GET", f"{path}?limit=1")).body["next"].endswith(shown[0])
    assert (await people.http("GET", f"{path}?limit=2")).body["next"] is None


async def test_a_delayed_match_appears_when_its_time_comes(people, clock):
    clock.freeze()
    players, stranger = await people.guests(2), people.onlooker()
    match = await played(players, spectator_delay=60)
    await clock.jump(59.999)
    assert await history(stranger, players[0]) == []
    await clock.jump(0.001)
    assert await until(lambda: history(stranger, players[0])) == [match]
    assert now() >= (await players[0].match(match)).at + 60_000


@pytest.mark.parametrize("query", ["before=yesterday", "limit=0", "limit=101"])
@pytest.mark.services("gateway", "accounts")
async def test_a_bad_page_is_refused(people, query):
    guest = await people.guest()
    assert (await people.http("GET", f"players/{guest.id}/matches?{query}")).refusal == (422, "invalid")
