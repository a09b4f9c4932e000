"""A tournament never starts or ends by accident, and a draft is never lost in silence."""

import pytest

from fairtable_runtime.asyncutil import now
from tests.support.tournaments import (
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    seats_in,
    table_of,
    verified,
)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout", "double_knockout"])
async def test_a_first_round_that_everyone_misses_pauses_the_tournament(people, clock, format):
    clock.freeze()
    tournament, players = await new_tournament(people, 4, format=format, seating=1)
    await tournament.start()
    await table_of(players[0]), await table_of(players[1])
    await clock.advance(3)
    state = await reaches(tournament, lambda state: state.paused or state.over)
    assert (state.status, state.round, state.pause_reason) == ("running", 1, "nobody_came")
    await tournament.unpublish("Wrong evening")
    await tournament.amend(seating=60), await tournament.resume()
    await play_round(tournament, players, 1)
    assert sorted((await scores(tournament)).values()) == [0, 0, 1, 1]


async def test_pairing_with_one_player_left_pauses(people):
    tournament, _ = await new_tournament(people, 2, pacing="manual")
    await tournament.start(), await tournament.withdraw(2)
    state = await tournament.pair()
    assert (state.status, state.pause_reason, state.drafted) == ("running", "too_few", False)
    await tournament.reinstate(2), await tournament.pair()
    assert not (await tournament.publish()).paused
    await tournament.unpublish()
    await verified(tournament)


async def test_a_missed_start_waits_for_the_director(people, clock):
    tournament, _ = await new_tournament(people, 3, format="round_robin", starts_at=now() - 1000)
    await clock.advance(1)
    state = await tournament.get()
    assert (state.status, state.entrants, state.pause_reason) == ("entry", 3, "missed_start")
    assert not (await tournament.amend(starts_at=now() + 5000)).paused
    await clock.jump(6)
    await reaches(tournament, lambda state: state.round == 1)
    await tournament.unpublish()
    await verified(tournament)


async def test_a_request_for_a_bye_keeps_the_draft_and_its_swaps(people):
    tournament, players = await new_tournament(people, 6, pacing="manual")
    await tournament.start(), await tournament.pair()
    await tournament.swap(1, 2, (await tournament.round(1))["draft"])
    looked_at, before = (await tournament.round(1))["draft"], await seats_in(tournament, 1)
    await players[2].tournament.ask_for_bye(3, 1)
    draft = await tournament.round(1)
    assert await seats_in(tournament, 1) == before[:2]
    assert [(bye["number"], bye["kind"]) for bye in draft["byes"]] == [(3, "requested"), (6, "pairing")]
    assert (draft["swaps"], [one["number"] for one in draft["adjusted_for"]]) == (1, [3])
    assert await refusal(tournament.publish(looked_at)) == "draft_changed"
    await tournament.publish(draft["draft"])
    await play_round(tournament, players, 1)
    await verified(tournament)


async def test_a_director_is_told_when_a_correction_voids_the_draft(people):
    tournament, _ = await new_tournament(people, 2, pacing="manual", in_person=True)
    await tournament.start(), await tournament.pair(), await tournament.publish()
    await tournament.set_result(1, 1, [1, 2], "Slip"), await tournament.pair()
    await tournament.set_result(1, 1, [2, 1], "Misread")
    state = (await people.http("GET", f"tournaments/{tournament.id}", tournament.director)).body
    assert (state["drafted"], state["draft_dropped"]) == (False, True)


async def test_a_director_who_pairs_by_hand_is_told_when_nobody_is_left(people, clock):
    tournament, players = await new_tournament(people, 2, pacing="manual", seating=30)
    await tournament.start(), await tournament.pair(), await tournament.publish()
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: not state.playing)
    await tournament.pair(), await tournament.publish()
    await table_of(players[0])
    await clock.advance(31)
    assert (await reaches(tournament, lambda state: state.paused)).pause_reason == "too_few"
