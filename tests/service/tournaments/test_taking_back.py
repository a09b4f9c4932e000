"""Until the sign-off a director can take a step back, and the bundle still verifies."""

import pytest

from fairtable_cli.output.bundle_report import soundness
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log import reducer
from tests.support.tournaments import (
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    seats_in,
    sit_together,
    table_of,
    verified,
)


async def ended(player, match):
    return [frame async for frame in player.frames(match)][-1]


async def test_a_round_is_taken_back_and_its_tables_close_unscored(people):
    tournament, players = await new_tournament(people, 5)
    await tournament.start()
    full, half = ([players[n - 1] for n in seats] for seats in await seats_in(tournament, 1))
    started, waiting = await sit_together(full), await table_of(half[0])
    await half[0].sit(waiting)
    state = await tournament.unpublish("Wrong clock")
    assert (state.round, state.playing, state.pause_reason) == (0, 0, "unpublished")
    assert (await ended(half[0], waiting)).status == "abandoned"
    assert (await ended(full[0], started)).places is None
    seen = await half[1].tournament.get()
    assert (seen.my_match, seen.taken_back["round"], seen.taken_back["why"]) == (None, 1, "Wrong clock")
    assert set((await scores(tournament)).values()) == {0}
    await tournament.amend(clock={"per_move": 20}, why="As announced")
    await tournament.resume()
    assert (await players[0].match(await table_of(players[0]))).clocks == [20_000, 20_000]
    assert (await players[0].tournament.get()).taken_back is None
    await play_round(tournament, players, 1)
    await tournament.pause()
    if (await tournament.get()).round == 2:
        await tournament.unpublish()
    report = "\n".join(soundness(await verified(tournament), None))
    assert "took back round 1: Wrong clock" in report


async def test_a_round_with_a_move_is_not_taken_back(people):
    tournament, players = await new_tournament(people, 2)
    await tournament.start()
    match = await sit_together(players)
    await players[0].act(match, 0, "kc3")
    reply = await people.http("POST", f"tournaments/{tournament.id}/unpublish", tournament.director)
    assert (reply.status, reply.body["reason"]) == (409, "already_played")
    assert reply.body["detail"] == "board 1 has been played; correct its result instead"
    assert await refusal(tournament.unstart()) == "round_stands"


async def test_asking_twice_takes_back_one_round(people):
    tournament, _ = await new_tournament(people, 4, pacing="manual")
    await tournament.start()
    for round in (1, 2):
        await tournament.pair(), await tournament.publish()
        for board in (1, 2):
            await tournament.set_result(round, board, [1, None], "Absent")
    for _ in range(2):
        reply = await people.http("POST", f"tournaments/{tournament.id}/unpublish", tournament.director, {"round": 2})
        assert reply.body["round"] == 1


async def test_back_to_entry_the_format_changes_and_a_latecomer_is_in(people, clock):
    tournament, _ = await new_tournament(people, 3, format="round_robin", starts_at=now() + 60_000)
    await clock.jump(61)
    await reaches(tournament, lambda state: state.round == 1)
    assert await refusal(tournament.amend(format="knockout")) == "fixed_term"
    await tournament.unpublish()
    assert (await tournament.unstart("Too soon")).status == "entry"
    late = await people.guest("Late")
    await late.tournaments[tournament.id].enter()
    await tournament.amend(format="knockout")
    await clock.advance(1)
    assert (await tournament.get()).status == "entry"
    await tournament.start()
    assert await seats_in(tournament, 1) == [[1, 4], [2, 3]]
    await tournament.unpublish()
    await verified(tournament)


async def test_a_round_keeps_the_clock_that_it_was_published_with(people):
    tournament, players = await new_tournament(people, 2, rounds=2, clock={"per_move": 30})
    await tournament.start()
    await tournament.amend(clock={"per_move": 10}, private=True)
    assert (await players[0].match(await table_of(players[0]))).clocks == [30_000, 30_000]
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: state.round == 2)
    assert (await players[0].match(await table_of(players[0]))).clocks == [10_000, 10_000]
    await play_round(tournament, players, 2)
    await verified(tournament)


async def test_the_delay_is_not_shortened_while_it_holds_a_round_back(people):
    tournament, _ = await new_tournament(people, 2, spectator_delay=60)
    await tournament.start()
    assert await refusal(tournament.amend(spectator_delay=0)) == "delay_running"


async def test_more_rounds_reopen_a_finished_swiss(people):
    tournament, players = await new_tournament(people, 4, rounds=1)
    await tournament.start()
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: state.over)
    assert await refusal(tournament.reopen("One more")) == "nothing_left"
    assert (await tournament.amend(rounds=2)).status == "running"
    await play_round(tournament, players, 2)
    await verified(tournament)
    await tournament.sign_off()
    assert await refusal(tournament.amend(rounds=3)) == "closed"


async def test_a_tournament_that_was_ended_by_mistake_goes_on(people):
    tournament, players = await new_tournament(people, 2, rounds=2, pacing="manual")
    await tournament.start()
    assert (await tournament.finish()).status == "finished"
    assert (await tournament.reopen("Wrong button")).status == "running"
    await tournament.pair(), await tournament.publish()
    await play_round(tournament, players, 1)
    await verified(tournament)


async def test_a_longer_arena_runs_for_the_time_that_was_added(people, clock):
    tournament, _ = await new_tournament(people, 2, format="arena", duration=60)
    await tournament.start()
    await tournament.unpublish(), await tournament.withdraw(2), await tournament.resume()
    await clock.jump(600)
    await reaches(tournament, lambda state: state.over)
    clock.freeze()
    await tournament.amend(duration=90)
    assert (await people.http("GET", f"tournaments/{tournament.id}")).body["ends_at"] == now() + 30_000


async def test_someone_returns_to_a_knockout_while_the_bracket_allows_it(people):
    tournament, players = await new_tournament(people, 4, format="knockout", pacing="manual")
    await tournament.start()
    await players[3].tournament.withdraw(4)
    await tournament.pair(), await tournament.publish()
    await play_round(tournament, players, 1)
    assert await refusal(players[3].tournament.reinstate(4)) == "tie_given_away"
    await tournament.pair(), await tournament.publish()
    assert await refusal(tournament.reinstate(4)) == "bracket_moved_on"
    await tournament.unpublish(), await tournament.reinstate(4, "Only late")
    await tournament.pair(), await tournament.publish()
    assert await seats_in(tournament, 2) == [[1, 4]]
    await play_round(tournament, players, 2, winner=max)
    await tournament.pair(), await tournament.publish()
    await play_round(tournament, players, 3, winner=max)
    await reaches(tournament, lambda state: state.over)
    await tournament.disqualify(4, "Wrong row")
    assert next(iter(await scores(tournament))) == 2
    await tournament.reinstate(4)
    assert next(iter(await scores(tournament))) == 4
    await verified(tournament)


async def test_a_final_that_was_given_away_is_played_after_all(people):
    tournament, players = await new_tournament(people, 2, format="knockout")
    await tournament.start()
    await tournament.withdraw(2)
    await reaches(tournament, lambda state: state.over)
    assert (await tournament.reinstate(2)).status == "running"
    await play_round(tournament, players, 2, winner=max)
    assert (await verified(tournament)).standings[0].entrant == 2


@pytest.mark.parametrize(("mended", "version"), [(False, 1), (True, 2)])
async def test_an_older_log_is_upgraded_only_when_a_mend_needs_it(people, monkeypatch, mended, version):
    with monkeypatch.context() as first_release:
        first_release.setattr(reducer, "RULES_VERSION", 1)
        tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    await tournament.amend(rest=1)
    if mended:
        await tournament.amend(clock={"per_move": 20})
        await tournament.unpublish(), await tournament.resume()
    await play_round(tournament, players, 1)
    assert (await verified(tournament)).tournament.rules_version == version
    assert (await tournament.bundle()).startswith(b'{"bundle":%d,' % version)


async def test_the_notice_of_a_start_taken_back_goes_with_the_next_start(people):
    tournament, _ = await new_tournament(people, 2, pacing="manual")
    await tournament.start()
    assert (await tournament.unstart("Too soon")).taken_back["why"] == "Too soon"
    assert (await tournament.start()).taken_back is None
