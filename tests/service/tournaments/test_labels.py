"""What boards, ties and empty places are called."""

from tests.support.tournaments import beat, new_tournament, play_round, reaches, table_of


async def read(people, tournament, path="", reader=None):
    return (await people.http("GET", f"tournaments/{tournament.id}{path}", reader)).body


async def test_a_round_robin_names_its_free_player_and_a_swiss_has_none(people):
    tournament, players = await new_tournament(people, 3, format="round_robin")
    await tournament.start()
    for round in (1, 2, 3):
        await play_round(tournament, players, round)
    assert [(await tournament.round(round))["free"]["number"] for round in (1, 2, 3)] == [1, 3, 2]
    swiss, _ = await new_tournament(people, 3)
    await swiss.start()
    assert (await swiss.round(1))["free"] is None


async def test_each_game_of_an_arena_has_its_own_number(people, clock):
    tournament, players = await new_tournament(people, 2, format="arena")
    await tournament.start()
    for number in (1, 2, 3):
        await table_of(players[0])
        yours = (await read(people, tournament, reader=players[0]))["you"]["table"]
        assert (yours["board"], yours["table"]) == (1, number)
        await beat(*players)
    boards = (await read(people, tournament, "/boards"))["boards"]
    assert sorted(board["table"] for board in boards if board["status"] == "over") == [1, 2, 3]


async def test_a_best_of_gives_the_score_by_seat_and_the_public_waits_for_it(people, clock):
    tournament, players = await new_tournament(people, 2, format="knockout", best_of=3, spectator_delay=60)
    await tournament.start()
    await beat(*players)
    match = await table_of(players[0])
    yours = (await read(people, tournament, reader=players[0]))["you"]["table"]
    assert (yours["seat"], yours["series"]) == (1, {"game": 2, "best_of": 3, "score": [0, 1]})
    assert yours["tie"] == {"number": 1, "side": "winners", "stage": 1, "stages": 1}
    assert (await tournament.round(1))["boards"][0]["series"] == {"game": 1, "best_of": 3, "score": [0, 0]}
    assert not any(board["series"]["game"] == 2 for board in (await read(people, tournament, "/boards"))["boards"])
    assert (await players[0].tournament.labels(match, "nothing")).keys() == {match}
    assert (await read(people, tournament, f"/labels?match={match}"))["labels"] == {}
    await clock.advance(61)
    assert (await read(people, tournament, f"/labels?match={match}"))["labels"][match]["series"] == yours["series"]
    assert (await read(people, tournament))["round_labels"] == [{"stages": [yours["tie"]], "game": n} for n in (1, 2)]


async def awaited(people, tournament):
    ties = (await read(people, tournament, "/bracket"))["ties"]
    return {
        tie["number"]: [tuple(one["waits_for"].values()) for one in tie["contenders"] if one["waits_for"]]
        for tie in ties
    }


async def test_an_empty_place_says_whom_it_waits_for(people):
    tournament, players = await new_tournament(people, 4, format="double_knockout")
    await tournament.start()
    places = await awaited(people, tournament)
    assert places[3] == [(1, "winner", 1), (2, "winner", 1)]
    assert places[4] == [(1, "loser", 2), (2, "loser", 2)]
    assert (await tournament.round(1))["boards"][0]["series"] is None
    await beat(players[0], players[3])
    await reaches(tournament, lambda state: state.playing == 1)
    assert (await awaited(people, tournament))[4] == [(2, "loser", 2)]


async def test_an_empty_place_in_a_race_waits_for_a_place(people):
    tournament, _ = await new_tournament(people, 8, "bugrace", format="knockout")
    await tournament.start()
    assert sorted((await awaited(people, tournament))[3]) == [(t, "place", p) for t in (1, 2) for p in (1, 2)]
