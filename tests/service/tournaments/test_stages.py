"""A tournament in stages, as its director, its players and the public meet it."""

import pytest

from fairtable_client import Problem
from fairtable_runtime.asyncutil import now
from tests.support.cases import ruled
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.tournaments import beat, new_tournament, play_round, reaches, refusal, seats_in, verified

KNOCKOUT = {"advance": 4, "format": "knockout"}
SERVICES = ("gateway", "accounts", "tournaments", "review", "engine-boop-0", "engine-bugrace-0")
on_paper = pytest.mark.services(*SERVICES)


async def on_real_boards(people, count, game="boop", **settings):
    """Started, with manual pacing. Entrants are seeded by their numbers."""
    tournament, _ = await new_tournament(people, 0, game, **{"in_person": True, "pacing": "manual"} | settings)
    await tournament.import_roster("\n".join(["Name", *(f"Entrant {n}" for n in range(1, count + 1))]).encode())
    await tournament.start()
    return tournament


async def enter_results(tournament, merit=lambda number: number):
    """Of the latest round. The greater `merit` wins, so by default every game goes against the seeds."""
    round = (await tournament.get()).round
    for board in (await tournament.round(round))["boards"]:
        if board["status"] == "playing":
            merits = [merit(seat["number"]) for seat in board["seats"]]
            places = [1 + sum(other > own for other in merits) for own in merits]
            await tournament.set_result(round, board["board"], places, "As played")


async def play(tournament, rounds=1, **how):
    for _ in range(rounds):
        await tournament.pair()
        await tournament.publish()
        await enter_results(tournament, **how)


async def ranks(tournament, stage=0):
    return [(row["number"], row["rank"]) for row in (await tournament.standings(stage))["standings"]]


def numbers(named):
    return [one["number"] for one in named]


async def is_told(player, *kinds):
    """Waits until these are the notices of cuts and starts that hold."""

    async def holding():
        held = [one["kind"] for one in await player.inbox.notices() if one["state"] == "current"]
        return sorted(kind for kind in held if kind not in ("table_ready", "bye")) == sorted(kinds)

    await until(holding)


async def test_a_swiss_is_cut_to_a_knockout_that_has_its_own_clock_and_start(people, clock):
    final = {"advance": 2, "format": "knockout", "clock": {"per_move": 7}, "starts_at": now() + 3_600_000}
    tournament, players = await new_tournament(people, 4, rounds=2, stages=[final])
    await tournament.start()
    for round in (1, 2):
        await play_round(tournament, players, round, max)
    state = await reaches(tournament, lambda state: state.cut["due"])
    assert (state.stage, state.round, state.next_round_at) == (1, 2, final["starts_at"])
    assert [stage["status"] for stage in state.stage_progress] == ["over", "to_come"]
    swiss = await ranks(tournament)
    first, second = (number for number, _ in swiss[:2])
    assert first == 4
    await is_told(players[first - 1], "qualified")
    assert b"stage 2" in await tournament.calendar()
    await tournament.pair()
    assert await refusal(tournament.publish()) == "before_its_stage"

    await clock.jump(3000)
    await is_told(players[first - 1], "qualified", "game_soon")
    await clock.jump(600)
    state = await reaches(tournament, lambda state: state.round == 3)
    assert (state.stage, state.format, state.cut) == (2, "swiss", None)
    assert await seats_in(tournament, 3) == [[first, second]]
    (board,) = (await tournament.round(3))["boards"]
    assert (board["stage"], board["tie"]["number"]) == (2, 1)
    await play_round(tournament, players, 3, lambda seats: second)
    assert b'"clock":{"per_move":7000}' in await players[0].record(board["match"])

    await reaches(tournament, lambda state: state.over)
    assert await ranks(tournament) == [(second, 1), (first, 2), (swiss[2][0], 3), (1, 4)]
    assert await ranks(tournament, 1) == swiss
    you = (await players[swiss[-1][0] - 1].tournament.get()).you
    assert (you["stage"], you["eliminated"], you["bye"]) == (1, True, None)
    await is_told(players[0], "not_qualified")
    await tournament.sign_off()
    await is_told(players[second - 1])
    report = await verified(tournament)
    assert [row.entrant for row in report.standings] == [number for number, _ in await ranks(tournament)]


@on_paper
async def test_the_cut_is_a_draft_that_follows_those_who_leave_and_can_be_taken_back(people):
    tournament = await on_real_boards(people, 7, format="round_robin", stages=[KNOCKOUT])
    public = (await people.guest("Public")).tournaments[tournament.id]
    await play(tournament, 7)
    await tournament.withdraw(6)
    assert (await public.get()).cut["line"] == 5
    await tournament.pair()
    assert numbers((await tournament.round(8))["qualifiers"]) == [7, 5, 4, 3]
    assert ((await public.get()).stage, await refusal(public.round(8))) == (1, "not_found")
    assert await refusal(public.standings(2)) == "not_found"
    assert await refusal(tournament.swap(7, 5, None)) == "no_swap"

    await tournament.disqualify(4, "Cheating")
    await tournament.reinstate(6)
    await tournament.withdraw(5)
    assert numbers((await tournament.round(8))["adjusted_for"]) == [4, 6, 5]
    await tournament.publish()
    assert await seats_in(public, 8) == [[7, 2], [6, 3]]
    assert [one["seed"] for one in (await public.bracket())[0]["contenders"]] == [1, 4]

    await tournament.reinstate(5)
    state = await tournament.unpublish("Entrant 5 is here after all")
    assert (state.stage, state.cut["due"], state.paused) == (1, True, False)
    await play(tournament, 2, merit=lambda number: -number)
    state = await reaches(tournament, lambda state: state.over)
    assert await ranks(tournament) == [(3, 1), (5, 2), (7, 3), (6, 3), (2, 5), (1, 6), (4, 7)]
    assert state.cut_changes == []
    winner = (await tournament.standings())["standings"][0]
    assert (winner["stage"], winner["points"], [cell["round"] for cell in winner["cells"]][-2:]) == (2, 4, [8, 9])
    await verified(tournament)


@on_paper
async def test_a_corrected_result_shows_what_it_does_to_the_cut_and_the_games_stand(people):
    tournament = await on_real_boards(people, 4, format="round_robin", stages=[KNOCKOUT | {"advance": 2}])
    await play(tournament, 3)
    assert (await seats_in(tournament, 1))[1] == [2, 3]
    before = (await tournament.preview_result(1, 2, [1, 2]))["cut"]
    assert (before["made"], numbers(before["now_in"]), numbers(before["now_out"])) == (False, [2], [3])
    assert (await tournament.preview_result(1, 1, [1, 1]))["cut"] is None

    await tournament.pair()
    await tournament.publish()
    preview = await tournament.preview_result(1, 2, [1, 2])
    assert (preview["cut"], preview["later_rounds"]) == (before | {"made": True}, 1)
    state = await tournament.set_result(1, 2, [1, 2], "The slip was misread")
    assert state.cut_changes == [preview["cut"]]
    assert await seats_in(tournament, 4) == [[4, 3]]

    assert (await tournament.unpublish()).cut_changes == []
    await play(tournament)
    assert await seats_in(tournament, 4) == [[4, 2]]
    await verified(tournament)


@on_paper
async def test_a_play_off_parts_those_who_are_level_at_the_line(people):
    tournament = await on_real_boards(people, 4, format="round_robin", stages=[KNOCKOUT | {"advance": 2}])
    await play(tournament, 3, merit=lambda number: number == 4)
    assert numbers((await tournament.pair()).cut["level"]) == [1, 2, 3]
    assert await seats_in(tournament, 4) == [[4, 1]]

    state = await tournament.order_play_off({"per_move": 5})
    assert (state.cut["play_off"], state.drafted) == ("ordered", False)
    assert (await tournament.call_off_play_off()).cut["play_off"] is None
    await tournament.order_play_off()
    await play(tournament, merit=lambda number: number > 1)
    cut = (await tournament.order_play_off()).cut
    assert (cut["play_off"], numbers(cut["level"])) == ("playing", [1, 2, 3])
    assert await refusal(tournament.call_off_play_off()) == "play_off_begun"
    await play(tournament, 2, merit=lambda number: number > 1)
    assert numbers((await tournament.get()).cut["level"]) == [2, 3]

    await tournament.order_play_off()
    await play(tournament)
    assert ((await tournament.round(7))["play_off"], await seats_in(tournament, 7)) == (True, [[2, 3]])
    assert await refusal(tournament.order_play_off()) == "nobody_level"
    await play(tournament)
    state = await reaches(tournament, lambda state: state.over)
    assert [(stage["rounds"], stage["play_off_rounds"]) for stage in state.stage_progress] == [(3, 4), (1, 0)]
    assert await ranks(tournament) == [(4, 1), (3, 2), (2, 3), (1, 4)]
    assert [row["points"] for row in (await tournament.standings(1))["standings"]] == [3, 1, 1, 1]
    await verified(tournament)


@on_paper
async def test_each_group_with_a_tie_at_the_line_has_a_play_off_and_group_mates_are_kept_apart(people):
    tournament = await on_real_boards(people, 6, format="round_robin", groups=2, stages=[KNOCKOUT])
    await tournament.order_play_off()
    await play(tournament, 3, merit=lambda number: number <= 2)
    await play(tournament, 2)
    assert [await seats_in(tournament, round) for round in (4, 5)] == [[[4, 5]], [[3, 6]]]
    await tournament.pair()
    assert await seats_in(tournament, 6) == [[1, 6], [2, 5]]
    await verified(tournament)


@on_paper
async def test_an_arena_of_races_is_followed_by_a_swiss_and_a_final_table(people, clock):
    later = [{"advance": 8, "format": "swiss", "rounds": 1}, KNOCKOUT]
    tournament = await on_real_boards(people, 12, "bugrace", format="arena", duration=60, rest=600, stages=later)
    await reaches(tournament, lambda state: state.playing == 3)
    await enter_results(tournament)
    assert await refusal(tournament.pair()) == "no_draft"
    assert await refusal(tournament.set_dates({2: (now(), None)})) == "arena_dates"
    await clock.jump(61)
    state = await reaches(tournament, lambda state: state.cut["due"])
    assert await refusal((await people.guest("Late")).tournaments[tournament.id].enter()) == "entry_closed"
    assert not (await tournament.amend(duration=90)).cut["due"]
    await clock.jump(31)
    await reaches(tournament, lambda state: state.cut["due"])

    await tournament.set_dates({2: (now(), None)})
    assert await refusal(tournament.amend(duration=120)) == "arena_dates"
    arena = await ranks(tournament)
    await play(tournament, 2)
    state = await reaches(tournament, lambda state: state.over)
    assert [(stage["entrants"], stage["first_round"]) for stage in state.stage_progress] == [(12, 1), (8, 2), (4, 3)]
    rows = (await tournament.standings())["standings"]
    assert [row["stage"] for row in rows] == [3] * 4 + [2] * 4 + [1] * 4
    assert numbers(rows[8:]) == [number for number, _ in arena[8:]]
    by_stage = [[(one["round"], one["shown_round"]) for one in await tournament.boards(stage)] for stage in (1, 2, 3)]
    assert by_stage == [[(1, 1)] * 3, [(2, 1)] * 2, [(3, 2)]]
    await verified(tournament)


@on_paper
async def test_stages_are_amended_until_they_begin_and_a_small_field_all_goes_through(people):
    tournament = await on_real_boards(people, 3, rounds=1)
    await play(tournament)
    await reaches(tournament, lambda state: state.over)
    assert (await tournament.amend(stages=[KNOCKOUT | {"advance": 8, "best_of": 3}])).cut["due"]
    await tournament.pair()
    assert not (await tournament.amend(stages=[KNOCKOUT | {"advance": 8}])).drafted
    await play(tournament)
    assert (await tournament.get()).stage_progress[1]["entrants"] == 3
    for changes, cause in (
        ({"stages": []}, "stage 2 has begun"),
        ({"stages": [KNOCKOUT]}, "`advance` of stage 2"),
        ({"rounds": 2}, "stage 1 is over"),
        ({"stages": [KNOCKOUT | {"advance": 8}, KNOCKOUT]}, "stage 3: a knockout ends with its winner"),
    ):
        with pytest.raises(Problem, match=cause):
            await tournament.amend(**changes)
    state = await tournament.amend(clock={"per_move": 9})
    assert state.stage_progress[1]["terms"]["clock"] == {"per_move": 9}
    await tournament.finish()
    await reaches(tournament, lambda state: state.over)
    await tournament.reopen("There is time after all")
    await play(tournament)
    await verified(tournament)


@on_paper
async def test_the_public_and_the_entrants_see_a_cut_only_after_the_spectator_delay(platform, people, clock):
    await platform.start("messages")
    settings = {"in_person": True, "pacing": "manual", "rounds": 1, "spectator_delay": 600}
    tournament, players = await new_tournament(people, 4, **settings, stages=[KNOCKOUT | {"advance": 2}])
    await tournament.start()
    loser = players[0]

    async def all_that_is_shown():
        state = await loser.tournament.get()
        return state.stage, state.stage_progress, state.cut, state.you["qualifies"], await loser.tournament.standings()

    before = await all_that_is_shown()
    await play(tournament)
    await tournament.pair()
    await tournament.publish()
    await tournament.announce("Sent after the cut")
    await is_told(loser, "announcement")
    assert await all_that_is_shown() == before
    assert (await refusal(loser.tournament.standings(2)), await loser.tournament.bracket(2)) == ("not_found", [])

    await clock.jump(601)
    await is_told(loser, "announcement", "not_qualified")
    assert (await loser.tournament.get()).you["eliminated"]
    await tournament.unpublish()
    await is_told(loser, "announcement")


async def test_a_game_of_an_earlier_stage_is_replayed_before_the_next_round(people):
    stages = [KNOCKOUT | {"advance": 2, "best_of": 3}]
    tournament, players = await new_tournament(people, 4, rounds=1, pacing="manual", stages=stages)
    await tournament.start(), await tournament.pair(), await tournament.publish()
    disputed = await beat(players[0], players[2])
    await beat(players[1], players[3])
    await tournament.pair(), await tournament.publish()
    await ruled(tournament.director, players[2], disputed, "replay")
    await beat(players[0], players[1])
    await beat(players[2], players[0])
    (change,) = (await tournament.get()).cut_changes
    assert (numbers(change["now_in"]), numbers(change["now_out"])) == ([3], [1])
    await tournament.pair(), await tournament.publish()
    await beat(players[0], players[1])
    assert [row.entrant for row in (await verified(tournament)).standings] == [1, 2, 3, 4]


@on_paper
async def test_the_limits_of_stages_and_play_offs(people):
    most_stages, most_play_offs = stated("Stages")
    later = [{"advance": 2}] * most_stages
    assert await refusal(on_real_boards(people, 3, stages=[*later, {"advance": 2}])) == "invalid"
    tournament = await on_real_boards(people, 3, format="round_robin", stages=later)
    await play(tournament, 3, merit=lambda number: number == 3)
    for _ in range(most_play_offs):
        await tournament.order_play_off()
        await play(tournament, merit=lambda _: 0)
    assert await refusal(tournament.order_play_off()) == "too_many"
