"""All that goes with a seat follows it to a second browser."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest

from fairtable_cli.output import record_report
from fairtable_client.wallet import checked
from fairtable_record import advance, verify
from tests.support.platform import until
from tests.support.tournaments import new_tournament, refusal, table_of, verified


async def evening(people, game="bugrace", **settings):
    tournament, (rival,) = await new_tournament(people, 1, game, rounds=1, **settings)
    await tournament.import_roster(b"Name\nOrange")
    tournament.link = (await tournament.entrants())[-1]["link"]
    first, second = await people.guests(2)
    first.tournament, second.tournament = first.tournaments[tournament.id], second.tournaments[tournament.id]
    await first.tournament.enter(tournament.link)
    await tournament.start()
    await rival.sit(match := await table_of(first))
    return tournament, match, rival, first, second


async def take_over(player, tournament, match):
    async def holds_it():
        return player.id in (await player.match(match)).reserved

    await player.tournament.enter(tournament.link)
    await until(holds_it)


async def next_caused_by(frames, cause):
    async with asyncio.timeout(30):
        return await anext(frame async for frame in frames if frame.cause == cause)


@pytest.mark.parametrize("delay", [0, 30])
async def test_private_frames_go_to_whoever_holds_the_seat_now(people, clock, delay):
    tournament, match, _, first, second = await evening(people, spectator_delay=delay, clock={"per_move": 600})
    seat = await first.sit(match)
    async with aclosing(first.frames(match)) as frames:
        assert (await next_caused_by(frames, "shuffled")).you == seat
        await take_over(second, tournament, match)
        moved = await next_caused_by(frames, "reassigned")
        assert (moved.you, moved.legal, moved.players[seat].id, moved.reserved[seat]) == (None, [], *[second.id] * 2)
        turn = await second.match(match)
        await second.act(match, turn.step, turn.legal[0])
        await clock.advance(delay)
        assert (await next_caused_by(frames, "acted")).you is None
        async with aclosing(first.frames(match)) as history:
            assert {(await anext(history)).you for _ in range(turn.seq + 1)} == {None}

        await take_over(first, tournament, match)
        await clock.advance(delay)
        assert (await next_caused_by(frames, "reassigned")).you == seat


@pytest.mark.parametrize("had_sat", [False, True])
async def test_lists_and_the_record_follow_the_new_holder(people, had_sat):
    tournament, match, rival, first, second = await evening(people)
    if had_sat:
        await first.sit(match)
    await take_over(second, tournament, match)
    seat, commitment = await second.sit(match), (await second.match(match)).commitment
    again = await second._connection.json("POST", f"matches/{match}/seats", {"nonce": "again"})
    assert checked(again, match, "seated", {"commitment": commitment, "seat": seat})
    assert [table.id for table in await until(second.my_tables)] == [match]
    assert await first.my_tables() == []
    await rival.resign(match)
    await verified(tournament)
    assert await first.my_tables() == []
    assert [past.id async for past in second.past_matches(second.id)] == [match]
    assert [past.id async for past in first.past_matches(first.id)] == []
    for player, count in ((first, 0), (second, 1)):
        assert len([row async for row in player.archive.search(player=player.id)]) == count

    history = verify(await second.record(match)).history
    (moved,) = [step for step in history if step.last.type == "reassigned"]
    assert record_report.intervention(moved, []) == f"seat {seat} passed to Orange ({second.id}), on the host's word"
    before = history[moved.last.seq - 2]
    rated = before._replace(terms=replace(before.terms, rated=True))
    assert advance(rated, moved.last).terms.rated is not had_sat


async def test_a_case_follows_the_seat_and_keeps_its_words_from_the_rival(people):
    tournament, match, rival, first, second = await evening(people)
    await first.sit(match)
    case = (await first.cases.open(match, "other", "I hold a three"))["id"]
    await take_over(second, tournament, match)

    async def cases_of(player):
        return [case["id"] for case in await player.cases.mine()]

    async def words_for(player):
        return (await player.cases.get(case))["steps"][0]["text"]

    assert await until(lambda: cases_of(second)) == [case]
    assert await cases_of(first) == []
    assert (await words_for(second), await words_for(rival)) == ("I hold a three", None)
    assert await refusal(words_for(first)) == "no_such_case"
    assert await refusal(second.cases.open(match, "other", "Again")) == "case_open"
