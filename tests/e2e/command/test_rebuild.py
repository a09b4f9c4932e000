"""`fairtable rebuild` on a data folder whose derived tables have been ruined."""

from tests.support.cases import ruled
from tests.support.people import People
from tests.support.rated import rated_win
from tests.support.roles import member
from tests.support.tournaments import beat, new_tournament, reaches

DERIVED = "('frame_heard', 'ending_heard', 'ratings_revised', 'archive_heard', 'archive_filed', 'rebuilt')"


def contents(platform):
    own_events = f"SELECT {{position}}, * FROM stored_events WHERE topic NOT IN {DERIVED} ORDER BY 1"
    return {store: platform.sql(store, own_events) for store in platform.stores.names()}


async def test_every_read_answers_as_before(own_platform, fairtable, monkeypatch):
    platform = own_platform("--no-limits")
    monkeypatch.setenv("FAIRTABLE_STORE", platform.stores.url)
    async with People(platform.url) as people:
        arbiter = await member(platform, people, "Arbiter", "arbiter", "admin")
        orange, grey = await people.guests(2)
        corrected = await rated_win(platform, orange, grey)
        await rated_win(platform, orange, grey, private=True)
        await rated_win(platform, grey, orange, spectator_delay_ms=600_000)
        case = await ruled(arbiter, grey, corrected, "result", places=[2, 1])
        running, _ = await people.table("bugrace", 2)
        tournament, entrants = await new_tournament(people, 2, rounds=1)
        await tournament.start()
        await beat(*entrants)
        await reaches(tournament, lambda state: state.status == "finished")
        await tournament.sign_off()
        routes = [
            *("me", "me/matches", "matches", "ratings/boop", "archive", "archive/matches.csv", "cases", "log/leaves"),
            *("log/inclusion?index=1&size=4", "log/consistency?old=3&size=4", f"archive?player={grey.id}&result=won"),
            *(f"players/{grey.id}{view}" for view in ("", "/matches", "/ratings")),
            *(f"matches/{corrected}{view}" for view in ("", "/record", "/replay")),
            *(f"tournaments/{tournament.id}{view}" for view in ("/standings", "/minutes", "/bundle")),
            *(f"matches/{running}", f"cases/{case['id']}", "tournaments"),
        ]

        async def answers():
            root = (await grey.archive.checkpoint()).root
            replies = {route: await people.http("GET", route, grey) for route in routes}
            assert {route: reply.status for route, reply in replies.items()} == dict.fromkeys(routes, 200)
            return {route: reply.body for route, reply in replies.items()} | {"root": root}

        before = await answers()
        status, said = await fairtable("rebuild", "--data", platform.data)
        assert status == 1 and ("is running" if platform.stores.url else "in use") in said
        platform.stop()

        kept = contents(platform)
        for store in kept:
            platform.sql(store, "DELETE FROM shelves WHERE length(key) % 2 = 1")
            platform.sql(store, "UPDATE shelves SET value = {bytes:ff00}")
            platform.sql(store, "INSERT INTO shelves VALUES ('open', 'no such thing', {bytes:ff})")
            platform.sql(store, f"UPDATE stored_events SET state = {{bytes:ff}} WHERE topic IN {DERIVED}")
        platform.sql("matchmaking", "DROP TABLE shelves")
        status, said = await fairtable("rebuild", "--data", platform.data)
        assert status == 0, said
        assert contents(platform) == kept
        platform.start()
        assert await answers() == before
