"""House bots and analysis, through the real services."""

from fairtable_api.analysis import Evaluation, MatchAnalysis, PositionAnalysis
from fairtable_record import verify
from tests.support import record_builder
from tests.support.bots import against
from tests.support.people import at_random
from tests.support.tournaments import refusal

WIN_IN_ONE = "....../....../....../.OO.../....../g..... o 4,2 7,0"


async def test_three_bots_race_a_person_labelled_and_with_no_say_in_the_shuffle(people):
    match, player = await against(people, "bugrace", ["easy", "hard", "hard"], options={"max_rounds": 2})
    last = await player.play(match, at_random(1))
    assert (last.bots, last.rated) == ([False, True, True, True], False)
    assert [seated.name for seated in last.players] == ["Person", "Easy bot", "Hard bot", "Hard bot 2"]
    history = verify(await player.record(match)).history
    assert (history[-1].complete, history[-1].nonces[1:]) == (True, ["", "", ""])
    assert (await people.http("GET", f"players/{last.players[1].id}")).body["bot"]

    again = await player.rematch(match)
    await player.sit(again)
    assert (await player.play(again, at_random(2))).reason == "rules"


async def test_only_a_friendly_tables_own_players_seat_a_bot_and_one_seat_stays_for_a_player(people):
    host, stranger = await people.guests(2)
    match = await host.create_match("boop")
    assert await refusal(stranger.seat_bot(match, "easy", 0)) == "forbidden"
    await host.seat_bot(match, "easy", 0)
    assert await refusal(host.seat_bot(match, "hard", 1)) == "seat_reserved"
    bot = (await host.match(match)).players[0].id
    assert await refusal(host.create_match("boop", reserved=[bot, bot[:-1] + "2"])) == "bad_table"


async def test_a_player_gets_no_analysis_until_their_match_is_over_and_then_sees_the_missed_win(people):
    match, (orange, grey) = await people.table(options={"position": WIN_IN_ONE})
    onlooker = people.onlooker()
    judged = await onlooker.evaluation(match)
    assert judged["chances"][0] > 0.9
    for player in (orange, grey):
        assert await refusal(player.evaluation(match)) == await refusal(player.explore("boop")) == "own_match"
        assert await refusal(player.analysis(match)) == "not_over"
    missed = await orange.act(match, 0, "kf6")
    assert await onlooker.evaluation(match, judged["seq"]) == judged
    assert await refusal(onlooker.evaluation(match, 99)) == "not_found"
    await grey.resign(match)

    review = await orange.analysis(match)
    assert await onlooker.analyse_file(await orange.record(match)) == review
    (remark,) = review["remarks"]
    assert (remark["seq"], remark["kind"], remark["played"]) == (missed.event.seq, "missed_win", "kf6")
    assert review["points"][-1]["chances"] == [1, 0]
    outlook = await orange.explore("boop", WIN_IN_ONE)
    assert outlook["win_in"] == 1
    assert (await orange.explore("boop", WIN_IN_ONE, [remark["better"]]))["places"] == [1, 2]
    assert await refusal(orange.explore("boop", WIN_IN_ONE, ["ka1"])) == "square_taken"
    for model, answer in [
        (Evaluation, judged),
        (MatchAnalysis, review),
        (PositionAnalysis, outlook),
    ]:
        assert model.model_validate(answer).model_dump() == answer


async def test_only_a_game_against_people_closes_analysis_and_the_refusal_names_it(people):
    _, player = await against(people, "boop", ["easy"])
    record = record_builder.boop().record()
    assert (await player.explore("boop"))["legal"]
    assert (await player.analyse_file(record))["points"]

    match, (playing, _) = await people.table()
    for route, body in ("analysis", {"body": {"game": "boop"}}), ("replays/analysis", {"data": record}):
        refused = (await people.http("POST", route, playing, **body)).body
        assert (refused["reason"], refused["params"]) == ("own_match", {"match": match})


async def test_a_strangers_file_is_analysed_as_far_as_it_is_valid(people):
    honest, reader = record_builder.boop(), people.onlooker()
    assert [point["seq"] for point in (await reader.analyse_file(honest.forged_at(6, action="kz9")))["points"]] == [
        3,
        4,
        5,
    ]
    assert await reader.analyse_file(honest.forged_at(1, rules="chess/1")) == {"points": [], "remarks": []}
    assert await refusal(reader.analyse_file(b"a shopping list")) == "bad_record"

    resigned = record_builder.RecordBuilder().resign()
    padded = [draft | {"data": draft["data"] | {"action": 7}} for draft in resigned.drafts()]
    assert (await reader.analyse_file(resigned.forged(padded)))["remarks"] == []
