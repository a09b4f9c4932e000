"""The archive and the log on a real store, with facts and times of the test's choosing."""

import asyncio
import itertools
import random

import orjson
import pytest
from eventsourcing.persistence import Tracking

from fairtable_proto.v1.archive_pb2 import SearchArchiveRequest
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Event, HostKey
from fairtable_review.archive import match_index, public_log, wiring
from fairtable_review.archive.reactions import ArchiveUpdater
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.sqlite import SqliteRecorder

positions = itertools.count(1)


@pytest.fixture
async def reopen(tmp_path):
    writers = []

    def opened():
        store = EventStore(SqliteRecorder(tmp_path / "review.sqlite"), wiring.index)
        writers.append(asyncio.create_task(store.run()))
        return store, ArchiveUpdater(store)

    yield opened
    for writer in writers:
        writer.cancel()


def ending(match, players, places, at, delay=0, seq=9, game="boop", **settings):
    table = {"match": match, "players": [{"id": id, "name": id} for id in players], "places": places, "reason": "rules"}
    advanced = {"match": match, "seq": seq, "table": table | {"terms": {"game": game, **settings}}}
    seal = orjson.dumps(HostKey(bytes(32)).seal(Event.first(match, at, {}), at))
    return Fact(at=at, public_at=at + delay, match_advanced=advanced, seal=seal)


async def receive(updater, facts, at):
    await updater.react(facts, Tracking("engine archive", next(positions)))
    while await updater.matches.step(at) | await updater.log.step(at):
        pass


async def found(updater, **filters):
    rows, search = [], SearchArchiveRequest(limit=7, **filters)
    while True:
        page = await updater.matches.search(search)
        rows += page.matches
        if not page.next:
            return rows
        assert len(page.matches) == 7
        search.before = page.next


def fits(fact, reader, player, game, tournament, result, since, until):
    table = fact.match_advanced.table
    ids, places = [seated.id for seated in table.players], list(table.places)
    if (table.terms.private and reader not in ids) or (player and player not in ids):
        return False
    outcomes = {"", "annulled" if not places else "drawn" if max(places) == 1 else "decisive"}
    if player and "decisive" in outcomes:
        outcomes.add("won" if places[ids.index(player)] == 1 else "lost")
    in_scope = game in ("", table.terms.game) and tournament in ("", table.terms.tournament)
    return in_scope and result in outcomes and since <= fact.at <= until


async def test_any_search_finds_what_a_plain_filter_finds(reopen):
    dice, (_, updater), facts = random.Random(5), reopen(), []
    for number in range(250):
        players = dice.sample("abcde", dice.choice([2, 2, 3]))
        places = dice.choice([[], [1] * len(players), dice.sample(range(1, len(players) + 1), len(players))])
        settings = {"game": dice.choice(["boop", "bugrace"]), "tournament": dice.choice(["", "t1", "t2"])}
        facts.append(
            ending(f"m-{number}", players, places, dice.randrange(60), private=dice.random() < 0.3, **settings)
        )
    await receive(updater, facts, 100)
    facts.sort(key=lambda fact: (fact.at, fact.match_advanced.match), reverse=True)
    for player, game, tournament in itertools.product(["", "a"], ["", "boop"], ["", "t1"]):
        for result in ["", "decisive", "drawn", "annulled", *(["won", "lost"] if player else [])]:
            search = {"reader": dice.choice(["", "a", "b"]), "player": player, "game": game, "tournament": tournament}
            search |= {"result": result, "since": dice.choice([0, 20]), "until": dice.choice([40, 100])}
            expected = [fact.match_advanced.match for fact in facts if fits(fact, **search)]
            assert [row.match for row in await found(updater, **search)] == expected, search


async def test_a_result_and_its_correction_wait_until_they_are_public_even_across_a_restart(reopen):
    await receive(reopen()[1], [ending("m", "ab", [1, 2], 10, 100), ending("m", "ab", [2, 1], 50, 100, seq=10)], 109)
    _, updater = reopen()
    for at, size, winners in ((109, 0, ""), (110, 1, "a"), (149, 1, "a"), (150, 2, "b")):
        await receive(updater, [], at)
        assert await updater.log.size() == size
        assert "".join([id for id in "ab" if await found(updater, player=id, result="won")]) == winners
    assert [(row.ended_at, row.places) for row in await found(updater)] == [(10, [2, 1])]


async def test_the_log_takes_other_kinds_of_leaf_and_a_rebuild_gives_out_no_position_twice(reopen):
    store, updater = reopen()
    await store.commit([public_log.received("restored 5", 5)])
    await receive(updater, [], 5)
    await receive(updater, facts := [ending("m", "ab", [1, 2], 10)], 10)
    await updater.react([ending("n", "ab", [1, 2], 20)], Tracking("engine archive", next(positions)))
    await updater.matches.step(20)
    leaves, end = await updater.log.leaves(0, 9), store.end
    assert [text.split()[0] for _, text in leaves] == ["restored", "seal"]

    store, updater = reopen()
    await store.reindex((match_index.RECEIVED, match_index.INDEXED))
    assert store.end > end and not await found(updater)
    await receive(updater, facts, 10)
    assert await updater.log.leaves(0, 9) == leaves and len(await found(updater)) == 1
