"""An admin closes tables and tournaments, and sees how the services are."""

import io

from fairtable_record import verify
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.chat import notices
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import bundle_if_ready, new_tournament, refusal, sit_together

WHY = "It breaks the site's rules."


async def told(people, player, kind):
    return [notice["text"] for notice in await until(lambda: notices(people, player, kind))]


async def match_for(player):
    """Once the engine has opened it."""
    match = (await player.ticket()).match
    return match if match in [table.id for table in await player.my_tables()] else None


async def has_left(player, match):
    return (await player.ticket()).match != match


async def logged(admin):
    return [(event["kind"], event["by"]["id"], event["details"]) async for event in admin.admin.log() if event["by"]]


async def test_a_table_is_closed_with_a_reason_that_its_players_are_told(platform, people):
    admin, second = [await member(platform, people, "Admin", "admin") for _ in range(2)]
    race, players = await people.table("bugrace")
    creator = await people.guest("Creator")
    empty, own = await creator.create_match("boop"), await admin.create_match("boop")
    await admin.sit(own)
    over, (loser, _) = await people.table()
    await loser.resign(over)
    assert await refusal(players[0].admin.close_table(race, WHY)) == "forbidden"
    refused = [await refusal(admin.admin.close_table(match, WHY)) for match in (own, over, "none")]
    assert refused == ["own_match", "match_over", "no_such_match"]

    for match in (race, empty):
        await admin.admin.close_table(match, WHY)
        await second.admin.close_table(match, "A second tap.")
        record = await players[0].record(match)
        assert verify(record).fault is None
        (ruling,) = (event["data"] for event in events_of(record) if event["type"] == "ruled")
        assert (ruling["kind"], ruling["by"], ruling["why"]) == ("annul", admin.id, WHY)
        assert (await players[0].match(match)).removal == "closed_by_admin"
    assert [await told(people, player, "ruling") for player in (*players, creator)] == [[WHY]] * 3
    closed = [("table_closed", admin.id, {"match": match, "why": WHY}) for match in (empty, race)]
    assert sorted(await logged(admin), key=str) == sorted(closed, key=str)

    for player in players:
        await player.join_queue("boop")
    await admin.admin.close_table(paired := await until(lambda: match_for(players[0])), WHY)
    await until(lambda: has_left(players[0], paired))
    assert (await people.http("GET", "queue", players[0])).body["held_back"] is None

    assert await refusal(creator.admin.services()) == "forbidden"
    await platform.stop("bots", "dealer")
    states = {state["name"]: state for state in await admin.admin.services()}
    assert states.keys() == set(platform.names)
    assert (
        states["bots"]["troubles"]
        == states["dealer"]["troubles"]
        == [{"kind": "not_answering", "detail": "not answering"}]
    )
    assert states["accounts"]["events"] and states["gateway"]["version"] and not states["gateway"]["troubles"]


async def test_a_tournament_under_way_is_closed_and_its_record_stays_sound(platform, people, clock):
    admin = await member(platform, people, "Admin", "admin")
    tournament, players = await new_tournament(people, 2)
    director = tournament.director
    await tournament.page.edit(prizes="A cup.")
    await admin.tournaments[tournament.id].page.remove()
    await tournament.start()
    match = await sit_together(players)
    assert await refusal(admin.admin.close_table(match, WHY)) == "tournament_table"
    assert await refusal(director.admin.close_tournament(tournament.id, WHY)) == "forbidden"

    for why in (WHY, "A second tap."):
        await admin.admin.close_tournament(tournament.id, why)
    seen = (await people.http("GET", f"tournaments/{tournament.id}")).body
    assert (seen["status"], seen["cancellation"]["why"], seen["cancellation"]["by_admin"]) == ("cancelled", WHY, True)
    assert [await told(people, player, "event_cancelled") for player in (*players, director)] == [[WHY]] * 3
    assert sorted(await logged(admin)) == [
        ("page_removed", admin.id, {"tournament": tournament.id}),
        ("tournament_closed", admin.id, {"tournament": tournament.id, "name": "Club night", "why": WHY}),
    ]
    await players[0].resign(match)
    bundle = await until(lambda: bundle_if_ready(tournament))
    assert verify_bundle(io.BytesIO(bundle), await admin.host_key()).flaw is None
    assert admin.id.encode() in bundle

    first, _ = await new_tournament(people, 0, director=director)
    weekly = await first.run_weekly(2, "19:00", "Europe/Berlin")
    await admin.admin.close_tournament(weekly["evening"], WHY)
    await clock.jump(8 * 86_400)
    await until(lambda: notices(people, director, "series_stopped"))
    assert (await director.series[weekly["series"]].get())["stopped"]["reason"] == "closed_by_admin"
