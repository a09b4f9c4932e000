"""Bundles as the platform gives them."""

import asyncio
import io

import pytest

from fairtable_tournament_log.bundle import verify_bundle
from tests.support.tournaments import beat, new_tournament, reaches, refusal, scores, sit_together, take_part


async def proved(tournament):
    await reaches(tournament, lambda state: state.over)
    report = verify_bundle(io.BytesIO(await tournament.bundle()), await tournament.director.host_key())
    assert report.flaw is None, report.flaw
    assert [(row.entrant, row.points / 1200) for row in report.standings] == list((await scores(tournament)).items())
    return report


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout", "double_knockout", "arena"])
async def test_each_format(people, format):
    tournament, players = await new_tournament(people, 3, format=format, rounds=2, duration=1)
    assert await refusal(tournament.bundle()) == "not_finished"
    await tournament.start()
    await asyncio.gather(*map(take_part, players))
    await tournament.sign_off()
    report = await proved(tournament)
    assert report.recomputed == (await tournament.get()).round > 0


async def test_a_race_with_a_no_show_has_both_its_records(people, clock):
    tournament, players = await new_tournament(people, 4, "bugrace", seating=30, rounds=1)
    await tournament.start()
    first = await sit_together(players[1:])
    await clock.advance(30)
    await reaches(players[1].tournament, lambda state: state.my_match not in (first, None))
    await beat(players[3], players[1], players[2])
    assert (await proved(tournament)).records == 2


async def test_a_swap_and_a_disqualification(people):
    tournament, players = await new_tournament(people, 3, pacing="manual", rounds=1)
    await tournament.start(), await tournament.pair()
    await tournament.swap(3, 2, (await tournament.round(1))["draft"])
    await tournament.publish()
    await sit_together([players[0], players[2]])
    await tournament.disqualify(1, "Used an engine")
    report = await proved(tournament)
    assert [act.type for act in report.acts[-4:]] == ["paired", "swapped", "published", "disqualified"]
    reply = await people.http("GET", f"tournaments/{tournament.id}/bundle")
    assert int(reply.headers["Content-Length"]) == len(await tournament.bundle())


async def test_a_look_added_time_a_replay_and_a_corrected_result(people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    cases = tournament.director.cases
    await tournament.start()
    match = await sit_together(players)
    case = (await players[0].cases.open(match, "clock", "My phone froze"))["id"]
    await cases.evidence(case, 0)
    await cases.rule(case, "add_time", "It did", seats=[0], seconds=30)
    await cases.rule((await players[1].cases.open(match, "conduct", "Coaching"))["id"], "replay", "Start again")
    await reaches(players[0].tournament, lambda state: state.my_match not in (match, None))
    replay = await beat(*players)
    await reaches(tournament, lambda state: state.over)
    await tournament.sign_off()

    case = (await players[1].cases.open(replay, "result", "We agreed a draw"))["id"]
    *_, before = await asyncio.gather(cases.rule(case, "result", "Both say so", places=[1, 1]), tournament.bundle())
    assert verify_bundle(io.BytesIO(before)).flaw is None
    await reaches(tournament, lambda state: state.status == "finished")
    report = await proved(tournament)
    assert [act.data["kind"] for act in report.acts if act.type == "ruled"] == ["look", "add_time", "replay", "result"]
    assert (report.records, len(report.stops), await scores(tournament)) == (2, 1, {1: 0.5, 2: 0.5})


async def test_a_branch_of_a_bracket_that_is_played_again(people):
    tournament, players = await new_tournament(people, 3, format="knockout")
    await tournament.start()
    first = await beat(players[1], players[2])
    final = await sit_together(players[:2])
    case = (await players[2].cases.open(first, "result", "I won"))["id"]
    places = [1 + (seat["number"] == 2) for seat in (await tournament.round(1))["boards"][0]["seats"]]
    foreseen = (await tournament.director.cases.consequences(case, "result", places, "replay"))["token"]
    await tournament.director.cases.rule(case, "result", "So it was", places=places, branch="replay", foreseen=foreseen)
    await reaches(players[0].tournament, lambda state: state.my_match not in (final, None))
    await beat(players[2], players[0])
    report = await proved(tournament)
    assert (report.records, report.standings[0].entrant) == (3, 3)


async def test_nobody_gets_it_before_the_spectators(people):
    tournament, players = await new_tournament(people, 2, rounds=1, spectator_delay=600)
    await tournament.start()
    await beat(*players)
    await reaches(tournament, lambda state: state.over)
    for reader in (tournament, players[0].tournament, people.onlooker().tournaments[tournament.id]):
        assert await refusal(reader.bundle()) == "not_finished"
    assert await refusal(players[0].tournaments["t1"].bundle()) == "no_such_tournament"
