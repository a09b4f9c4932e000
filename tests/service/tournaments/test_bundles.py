"""Bundles as the platform gives them."""

import asyncio
import io

import pytest

from fairtable_tournament_log.bundle import verify_bundle
from tests.support.tournaments import beat, event, reaches, refusal, scores, sit_together, take_part


async def proved(desk):
    await reaches(desk, lambda tournament: tournament.over)
    report = verify_bundle(io.BytesIO(await desk.bundle()), await desk.director.host_key())
    assert report.flaw is None, report.flaw
    assert [(row.entrant, row.points / 1200) for row in report.standings] == list((await scores(desk)).items())
    return report


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout", "double_knockout", "arena"])
async def test_each_format(people, format):
    desk, players = await event(people, 3, format=format, rounds=2, duration=1)
    assert await refusal(desk.bundle()) == "not_finished"
    await desk.start()
    await asyncio.gather(*map(take_part, players))
    await desk.sign_off()
    report = await proved(desk)
    assert report.recomputed == (await desk.get()).round > 0


async def test_a_race_with_a_no_show_has_both_its_records(people, clock):
    desk, players = await event(people, 4, "bugrace", seating=30, rounds=1)
    await desk.start()
    first = await sit_together(players[1:])
    await clock.advance(30)
    await reaches(players[1].desk, lambda tournament: tournament.my_match not in (first, None))
    await beat(players[3], players[1], players[2])
    assert (await proved(desk)).records == 2


async def test_a_swap_and_a_disqualification(people):
    desk, players = await event(people, 3, pacing="manual", rounds=1)
    await desk.start(), await desk.pair()
    await desk.swap(3, 2, (await desk.round(1))["draft"])
    await desk.publish()
    await sit_together([players[0], players[2]])
    await desk.disqualify(1, "Used an engine")
    report = await proved(desk)
    assert [act.type for act in report.acts[-4:]] == ["paired", "swapped", "published", "disqualified"]
    reply = await people.http("GET", f"tournaments/{desk.id}/bundle")
    assert int(reply.headers["Content-Length"]) == len(await desk.bundle())


async def test_a_look_added_time_a_replay_and_a_corrected_result(people):
    desk, players = await event(people, 2, rounds=1)
    cases = desk.director.cases
    await desk.start()
    match = await sit_together(players)
    case = (await players[0].cases.open(match, "clock", "My phone froze"))["id"]
    await cases.evidence(case, 0)
    await cases.rule(case, "add_time", "It did", seats=[0], seconds=30)
    await cases.rule((await players[1].cases.open(match, "conduct", "Coaching"))["id"], "replay", "Start again")
    await reaches(players[0].desk, lambda tournament: tournament.my_match not in (match, None))
    replay = await beat(*players)
    await reaches(desk, lambda tournament: tournament.over)
    await desk.sign_off()

    case = (await players[1].cases.open(replay, "result", "We agreed a draw"))["id"]
    *_, before = await asyncio.gather(cases.rule(case, "result", "Both say so", places=[1, 1]), desk.bundle())
    assert verify_bundle(io.BytesIO(before)).flaw is None
    await reaches(desk, lambda tournament: tournament.status == "finished")
    report = await proved(desk)
    assert [act.data["kind"] for act in report.acts if act.type == "ruled"] == ["look", "add_time", "replay", "result"]
    assert (report.records, len(report.stops), await scores(desk)) == (2, 1, {1: 0.5, 2: 0.5})


async def test_a_branch_of_a_bracket_that_is_played_again(people):
    desk, players = await event(people, 3, format="knockout")
    await desk.start()
    first = await beat(players[1], players[2])
    final = await sit_together(players[:2])
    case = (await players[2].cases.open(first, "result", "I won"))["id"]
    places = [1 + (seat["number"] == 2) for seat in (await desk.round(1))["boards"][0]["seats"]]
    foreseen = (await desk.director.cases.consequences(case, "result", places, "replay"))["token"]
    await desk.director.cases.rule(case, "result", "So it was", places=places, branch="replay", foreseen=foreseen)
    await reaches(players[0].desk, lambda tournament: tournament.my_match not in (final, None))
    await beat(players[2], players[0])
    report = await proved(desk)
    assert (report.records, report.standings[0].entrant) == (3, 3)


async def test_nobody_gets_it_before_the_spectators(people):
    desk, players = await event(people, 2, rounds=1, spectator_delay=600)
    await desk.start()
    await beat(*players)
    await reaches(desk, lambda tournament: tournament.over)
    for reader in (desk, players[0].desk, people.onlooker().tournaments[desk.id]):
        assert await refusal(reader.bundle()) == "not_finished"
    assert await refusal(players[0].tournaments["t1"].bundle()) == "no_such_tournament"
