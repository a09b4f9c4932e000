"""Results that are set from the pairing row, and real boards."""

import pytest

from fairtable_cli.output.bundle_report import soundness
from tests.support.people import events_of
from tests.support.tournaments import (
    beat,
    new_tournament,
    play_round,
    reaches,
    refusal,
    scores,
    seats_in,
    table_of,
    verified,
)

ROSTER = b"Name\nOrange\nGrey\nGreen\nBlue"


async def test_a_whole_evening_on_real_boards(people):
    tournament, _ = await new_tournament(people, 0, in_person=True, rounds=2)
    await tournament.import_roster(ROSTER)
    assert {entrant["status"] for entrant in await tournament.entrants()} == {"ready"}
    assert (await tournament.start()).playing == 2
    for round in (1, 2):
        await reaches(tournament, lambda state, round=round: state.round == round)
        boards = (await tournament.round(round))["boards"]
        assert {(board["match"], board["in_person"], board["status"]) for board in boards} == {(None, True, "playing")}
        await tournament.set_result(round, 1, [1, 2], "Slip")
        await tournament.set_result(round, 2, [1, 1], "Slip")
    report = await verified(tournament)
    assert (report.records, sum((await scores(tournament)).values())) == (0, 4)
    assert "4 results on a director's word" in "\n".join(soundness(report, None))


async def test_one_round_mixes_screens_and_boxes(people):
    tournament, players = await new_tournament(people, 3, rounds=1)
    await tournament.import_roster(b"Name\nBeetle")
    await tournament.set_in_person(4)
    await tournament.start()
    online, real = (await tournament.round(1))["boards"]
    assert (online["in_person"], real["in_person"], real["match"]) == (False, True, None)
    assert (await players[1].tournament.get()).you["board"].items() >= {("round", 1), ("board", 2)}
    await beat(players[0], players[2])
    assert not (await tournament.get()).over
    await tournament.set_result(1, 2, [2, 1], "Slip")
    assert (await verified(tournament)).records == 1


async def test_two_officials_do_not_overwrite_each_other_unawares(people):
    tournament, _ = await new_tournament(people, 2, in_person=True, rounds=1)
    await tournament.start()
    at, slip = f"tournaments/{tournament.id}/rounds/1/boards/1/result", {"why": "Slip", "if_waiting": True}
    replies = [
        await people.http("PUT", at, tournament.director, slip | {"places": p}) for p in ([1, 2], [1, 2], [2, 1])
    ]
    assert [reply.body.get("reason") for reply in replies] == [None, None, "result_differs"]
    assert await scores(tournament) == {1: 1, 2: 0}


async def test_a_race_takes_places(people):
    tournament, _ = await new_tournament(people, 0, "bugrace", in_person=True, rounds=1)
    await tournament.import_roster(ROSTER)
    await tournament.start()
    for places in ([1, 2], [1, 1, 2, 3], [2, 3, 4, None]):
        assert await refusal(tournament.set_result(1, 1, places, "Slip")) == "invalid"
    await tournament.set_result(1, 1, [1, 1, 3, None], "Slip")
    assert [seat["points"] for seat in (await tournament.round(1))["boards"][0]["seats"]] == [4, 4, 1, 0]
    await verified(tournament)


async def test_a_result_on_the_wrong_row_is_taken_back(people):
    tournament, _ = await new_tournament(people, 2, in_person=True, rounds=1)
    await tournament.start()
    await tournament.set_result(1, 1, [1, 2], "Slip")
    await reaches(tournament, lambda state: state.over)
    assert await refusal(tournament.unpublish()) == "result_stands"
    state = await tournament.reopen_board(1, 1, "Wrong row")
    assert (state.status, state.playing, await scores(tournament)) == ("running", 1, {1: 0, 2: 0})
    await tournament.unpublish()
    await verified(tournament)


async def test_a_forfeit_closes_the_table_and_can_be_played_after_all(people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    first = await table_of(players[0])
    await players[0].sit(first)
    await tournament.set_result(1, 1, [1, None], "Not in the room")
    assert [frame async for frame in players[0].frames(first)][-1].status == "abandoned"
    assert await scores(tournament) == {1: 1, 2: 0}
    await tournament.reopen_board(1, 1, "Arrived")
    assert await beat(players[1], players[0]) != first
    assert await scores(tournament) == {1: 0, 2: 1}
    assert await refusal(tournament.reopen_board(1, 1, "Again")) == "already_played"
    await verified(tournament)


async def test_correcting_a_no_show_lets_them_back_in(people, clock):
    clock.freeze()
    tournament, players = await new_tournament(people, 2, seating=1, pacing="manual")
    await tournament.start(), await tournament.pair(), await tournament.publish()
    await players[0].sit(await table_of(players[0]))
    await clock.advance(2)
    await reaches(tournament, lambda state: not state.playing)
    await tournament.set_result(1, 1, [2, 1], "They played on a box")
    assert [entrant["status"] for entrant in await tournament.entrants()] == ["ready", "ready"]
    await verified(tournament)


async def test_the_result_of_a_played_match_becomes_a_ruling_in_its_record(people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    match = await beat(*players)
    preview = await tournament.preview_result(1, 1, [2, 1])
    assert (preview["played"], [shift["rank"] for shift in preview["shifts"]]) == (True, [[2, 1], [1, 2]])
    for _ in range(2):
        await tournament.set_result(1, 1, [2, 1], "Wrong button")
    assert await scores(tournament) == {2: 1, 1: 0}
    (ruling,) = [event["data"] for event in events_of(await players[0].record(match)) if event["type"] == "ruled"]
    assert (ruling["places"], ruling["why"], ruling["case"]) == ([2, 1], "Wrong button", None)
    await verified(tournament)


async def test_a_director_who_plays_enters_their_own_result_but_rules_on_no_played_match(people):
    tournament, players = await new_tournament(people, 3, rounds=1)
    await tournament.enter()
    await tournament.start()
    await beat(players[0], players[2])
    assert await refusal(tournament.set_result(1, 1, [2, 1], "I say so")) == "entrant"
    await tournament.set_result(1, 2, [1, 2], "We used a box")
    assert (await tournament.round(1))["boards"][1]["entered"]["own"]
    assert "their own result: round 1 board 2" in "\n".join(soundness(await verified(tournament), None))


@pytest.mark.parametrize("final_played", [False, True])
async def test_a_correction_in_a_bracket_undoes_played_games_only_if_asked(people, final_played):
    tournament, players = await new_tournament(people, 4, format="knockout")
    await tournament.start()
    await tournament.set_result(1, 1, [1, 2], "Slip"), await tournament.set_result(1, 2, [1, 2], "Slip")
    await reaches(tournament, lambda state: state.round == 2)
    if final_played:
        await beat(players[0], players[1])
        assert await refusal(tournament.set_result(1, 1, [2, 1], "Misread")) == "branch_needed"
    await tournament.set_result(1, 1, [2, 1], "Misread", "replay" if final_played else None)
    await reaches(tournament, lambda state: state.round == 3)
    assert sorted(*await seats_in(tournament, 3)) == [2, 4]
    await play_round(tournament, players, 3)
    await verified(tournament)


@pytest.mark.parametrize("way_out", ["withdrawn", "disqualified"])
async def test_reinstating_takes_back_a_tie_given_away_on_a_real_board(people, way_out):
    tournament, _ = await new_tournament(people, 2, format="knockout", in_person=True)
    await tournament.start()
    if way_out == "withdrawn":
        assert (await tournament.withdraw(2)).playing == 1
        await tournament.set_result(1, 1, [1, None], "Went home")
    else:
        await tournament.disqualify(2, "Wrong row")
    await reaches(tournament, lambda state: state.over)
    assert await scores(tournament) == {1: 1, 2: 0}
    await verified(tournament)
    await tournament.reinstate(2)
    await reaches(tournament, lambda state: state.round == 2)
    assert sorted(*await seats_in(tournament, 2)) == [1, 2]
    await tournament.set_result(2, 1, [1, 2], "Slip")
    await verified(tournament)
