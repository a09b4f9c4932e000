"""Groups, the tie for third place and a final's own length, from the API to the verifier."""

import csv

from fairtable_files.trf import read_trf
from tests.support.tournaments import enter_in_order, large_field, reaches, refusal, seats_in, verified


async def ranks(tournament):
    return {row["number"]: row["rank"] for row in (await tournament.standings())["standings"]}


async def test_uneven_groups_from_the_first_round_to_the_exports(people):
    tournament, last = await large_field(people, 9, format="round_robin", groups=2)
    first = await tournament.round(1)
    assert [board["group"] for board in first["boards"]] == ["A", "A", "B", "B"]
    assert await refusal(tournament.amend(groups=3, why="Slip")) == "fixed_term"
    for round in range(1, 6):
        await enter_in_order(tournament, round)
    assert [who["number"] for who in (await tournament.round(4))["all_free"]] == [2, 3, 6, 7, 9]
    report = await verified(tournament)
    assert (report.recomputed, report.not_recomputed) == (5, [])

    page = await last.tournament.standings_page(limit=6, by_group=True)
    assert [(row["group"], row["group_rank"], row["number"]) for row in page["rows"]] == [
        *(("A", rank, number) for rank, number in enumerate((1, 4, 5, 8, 9), 1)),
        ("B", 1, 2),
    ]
    assert page["groups"] == [{"name": "A", "size": 5}, {"name": "B", "size": 4}]
    assert (page["own"]["line"], page["own"]["rank"]) == (5, 9)
    assert (await last.tournament.get()).you.items() >= {("group", "A"), ("group_rank", 5)}
    overall = await ranks(tournament)
    assert list(overall.items())[:4] == [(1, 1), (2, 1), (4, 3), (3, 4)]
    rows = list(csv.DictReader((await tournament.export("csv")).decode("utf-8-sig").splitlines()))
    assert [row["Group"] + row["Group rank"] for row in rows[:4]] == ["A1", "B1", "A2", "B2"]
    trf = await tournament.export("trf")
    assert read_trf(trf).ranks == overall
    assert b"### Group B: 2 3 6 7\r\n" in trf


async def test_groups_of_racers_lose_a_racer_and_gain_a_cycle(people):
    tournament, _ = await large_field(people, 7, game="bugrace", format="round_robin", groups=2, pacing="manual")
    await tournament.withdraw(7)
    await tournament.pair()
    await tournament.publish()
    assert await seats_in(tournament, 1) == [[1, 4, 5], [2, 3, 6], [7]]
    await enter_in_order(tournament, 1)
    await reaches(tournament, lambda state: state.over)
    await tournament.reinstate(7)
    await tournament.amend(cycles=2, pacing="automatic", why="There is time")
    await enter_in_order(tournament, 2)
    assert [sorted(seats) for seats in await seats_in(tournament, 2)] == [[1, 4, 5], [2, 3, 6, 7]]
    assert (await verified(tournament)).recomputed == 2
    assert await ranks(tournament) == {1: 1, 2: 1, 3: 3, 4: 3, 6: 5, 5: 6, 7: 7}


async def test_group_mates_who_go_through_are_in_different_halves_of_the_bracket(people):
    stages = [{"advance": 4, "format": "knockout", "third_place": True}]
    tournament, last = await large_field(people, 4, format="round_robin", groups=2, stages=stages)
    await enter_in_order(tournament, 1)
    await reaches(tournament, lambda state: state.round == 2)
    # The runners-up stand in the order 3, 4, but 4 was in the top seed's group.
    assert await seats_in(tournament, 2) == [[1, 3], [2, 4]]
    assert (await last.tournament.get()).you["group"] is None
    await enter_in_order(tournament, 2)
    await enter_in_order(tournament, 3)
    assert [row.rank for row in (await verified(tournament)).standings] == [1, 2, 3, 4]


async def test_third_place_follows_a_withdrawal_a_return_a_take_back_and_a_corrected_semi_final(people):
    settings = {"format": "knockout", "pacing": "manual"}
    tournament, last = await large_field(people, 4, **settings)

    async def next_round(number):
        await tournament.pair()
        await tournament.publish()
        return [(b["tie"]["side"], sorted(s["number"] for s in b["seats"]), b["status"]) for b in await boards(number)]

    async def boards(number):
        return (await tournament.round(number))["boards"]

    await next_round(1)
    await enter_in_order(tournament, 1)
    assert (await last.tournament.get()).you["eliminated"]
    await tournament.amend(third_place=True, final_best_of=3, why="There is time")
    you = (await last.tournament.get()).you
    assert (you["eliminated"], you["rank"]) == (False, 3)
    await tournament.withdraw(3)
    assert await next_round(2) == [("winners", [1, 2], "playing"), ("third", [3, 4], "over")]
    assert await refusal(tournament.amend(final_best_of=1, why="It is late")) == "fixed_term"
    await tournament.unpublish()
    assert await next_round(2) == [("winners", [1, 2], "playing"), ("third", [3, 4], "over")]
    await tournament.reinstate(3)
    await enter_in_order(tournament, 2)
    assert await next_round(3) == [("winners", [1, 2], "playing"), ("third", [3, 4], "playing")]
    assert [board["series"] for board in await boards(3)] == [{"game": 2, "best_of": 3, "score": [0, 1]}, None]
    await enter_in_order(tournament, 3)
    assert await ranks(tournament) == {1: 1, 2: 2, 3: 3, 4: 4}

    assert await refusal(tournament.set_result(1, 1, [2, 1], "Wrong way round")) == "branch_needed"
    await tournament.set_result(1, 1, [2, 1], "Wrong way round", "replay")
    assert await next_round(4) == [("winners", [2, 4], "playing"), ("third", [1, 3], "playing")]
    await enter_in_order(tournament, 4)
    assert await next_round(5) == [("winners", [2, 4], "playing")]
    await enter_in_order(tournament, 5)
    third = next(tie for tie in await tournament.bracket() if tie["side"] == "third")
    assert [(one["entrant"]["number"], one["advances"]) for one in third["contenders"]] == [(1, True), (3, False)]
    assert [(row.entrant, row.rank) for row in (await verified(tournament)).standings] == [
        (2, 1),
        (4, 2),
        (1, 3),
        (3, 4),
    ]
