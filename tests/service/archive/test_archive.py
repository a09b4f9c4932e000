"""The archive and the log."""

import csv
import io
import zipfile
from datetime import UTC, datetime

from fairtable_api.archive import ArchivePage
from fairtable_record import merkle, verify
from tests.support.rated import rated_win
from tests.support.roles import member
from tests.support.tournaments import beat, new_tournament


async def ids(reader, **filters):
    return [match.id async for match in reader.archive.search(page=2, **filters)]


async def test_a_search_is_paged_exported_and_kept_from_those_who_may_not_know(platform, people):
    winner, loser, stranger = await member(platform, people, "=1+1"), await people.guest("Серый"), people.onlooker()
    played = [await rated_win(platform, winner, loser) for _ in range(3)][::-1]
    private = await rated_win(platform, loser, winner, private=True)
    delayed = await rated_win(platform, winner, loser, spectator_delay_ms=600_000)
    assert await ids(stranger, player=winner.username.upper()) == played
    assert await ids(loser, player=winner.id) == [private, *played]
    assert await ids(loser, player=winner.id, result="lost", game="boop") == [private]
    assert not await stranger.archive.leaves(match=delayed)

    body = (await people.http("GET", f"archive?player={winner.id}")).body
    assert ArchivePage.model_validate(body).model_dump() == body
    at = body["matches"][0]["ended_at"]
    day = str(datetime.fromtimestamp(at // 1000, UTC).date())
    assert played[0] in await ids(stranger, player=winner.id, since=day, until=day)
    assert await ids(stranger, player=winner.id, since=at + 1) == []

    rows = list(csv.DictReader(io.StringIO((await stranger.archive.spreadsheet(player=winner.id)).decode("utf-8-sig"))))
    assert [(r["match"], r["name 1"], r["name 2"], r["place 2"]) for r in rows] == [
        (match, "'=1+1", "Серый", "2") for match in played
    ]
    part = await people.http("GET", f"archive/matches.csv?player={winner.id}&limit=2")
    rest = await people.http("GET", part.headers["Link"][1:].partition(">")[0])
    assert [match.encode() in rest.body for match in played] == [False, False, True] and "Link" not in rest.headers
    with zipfile.ZipFile(io.BytesIO(await loser.archive.records(player=loser.id))) as packed:
        assert packed.namelist() == ["matches.csv", *(f"{match}.jsonl" for match in (private, *played))]
        assert not any(verify(packed.read(name)).fault for name in packed.namelist()[1:])


async def test_a_private_match_is_proved_to_be_in_the_log_which_does_not_name_it(platform, people):
    archive = people.onlooker().archive
    earlier = await archive.checkpoint()
    match = await rated_win(platform, *await people.guests(2), private=True)
    (leaf,), now = await archive.leaves(match=match), await archive.checkpoint()
    root = bytes.fromhex(now.root)
    assert match[-24:] not in leaf.text and now.key == await people.onlooker().host_key()
    assert merkle.includes(
        root, now.size, leaf.index, leaf.text.encode(), await archive.inclusion(leaf.index, now.size)
    )
    proof = await archive.consistency(earlier.size, now.size)
    assert merkle.extends(root, now.size, bytes.fromhex(earlier.root), earlier.size, proof)


async def test_a_bad_question_is_refused(people):
    for route in (
        *(f"archive?{query}" for query in ("game=go", "result=won", "before=x", "limit=101")),
        *(f"archive?{query}" for query in ("since=14.03.2026", "since=2026", "since=2026-03-02&until=2026-03-01")),
        "archive/records.zip?limit=1001",
        "log/inclusion?index=1&size=1",
        "log/inclusion?index=0&size=999999999",
        "log/consistency?old=2&size=1",
        f"log/leaves?start={2**64}",
        "log/leaves?subject=boop",
    ):
        assert (await people.http("GET", route)).refusal == (422, "invalid"), route
    assert (await people.http("GET", "archive?player=nobody-at-all")).refusal == (404, "no_such_player")


async def test_a_search_takes_the_names_that_the_site_shows(platform, people):
    tournament, (ann, rival) = await new_tournament(people, 2, rounds=1)
    await ann.rename("Анна К")
    await tournament.start()
    in_tournament, stranger = await beat(ann, rival), people.onlooker()
    # Neither a namesake with no game that the reader may find, nor next week's tournament, is in the way.
    namesake = await people.guest("анна  к")
    private = await namesake.create_match("boop", 2, private=True)
    for player in (namesake, rival):
        await player.sit(private)
    await namesake.resign(private)
    next_week, players = await new_tournament(people, 2, rounds=1, director=tournament.director)
    assert await ids(stranger, player="АННА К") == await ids(stranger, tournament="club NIGHT") == [in_tournament]
    assert await ids(stranger, tournament="night") == [in_tournament]
    assert await ids(stranger, tournament="No such cup") == []
    assert (await people.http("GET", "archive?player=Player 1")).refusal == (404, "no_such_player")

    assert (await people.http("GET", "archive?player=Анна К", rival)).refusal == (409, "ambiguous")
    choices = (await rival.archive.names(player="Анна К"))["players"]
    assert [(each["id"], each["last_match"]["id"]) for each in choices] == [
        (namesake.id, private),
        (ann.id, in_tournament),
    ]
    assert await ids(rival, player="Анна К", tournament=tournament.id) == [in_tournament]
    await people.http("PUT", f"tournaments/{tournament.id}/entrants/1", tournament.director, {"name": "Anna Karenina"})
    assert await ids(rival, player="Anna Karenina", tournament="Club night") == [in_tournament]

    await next_week.start()
    await beat(*players)
    assert (await people.http("GET", "archive?tournament=Club night")).refusal == (409, "ambiguous")
    choices = (await stranger.archive.names(tournament="Club night"))["tournaments"]
    assert [each["id"] for each in choices] == [next_week.id, tournament.id]
