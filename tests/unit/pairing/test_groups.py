"""Round robins in groups, those of races, and the seeding of whoever comes through."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from fairtable_pairing.formats import pair, planned_rounds
from fairtable_pairing.formats.knockout_bracket import bracket
from fairtable_pairing.formats.round_robin import can_have_cycles
from fairtable_pairing.groups import group_names, groups_of
from fairtable_pairing.qualifiers import seed_qualifiers
from fairtable_pairing.scoresheet import POINT, Game
from fairtable_pairing.spread import spread
from fairtable_pairing.standings import standings
from tests.unit.pairing.simulation import CALL, by_seed, drawn, event, play, tables, without


def groups(players, count, seats=2, **plan):
    return event("round_robin", players, seats, groups=count, **plan)


def meetings(sheet):
    return Counter(two for game in sheet.games for two in combinations(sorted(game.seats), 2))


def at_random(dice):
    return lambda board: tuple(dice.sample(range(1, len(board.seats) + 1), len(board.seats)))


def test_the_field_is_dealt_there_and_back():
    assert groups_of(groups(11, 3)) == {"A": (1, 6, 7), "B": (2, 5, 8, 11), "C": (3, 4, 9, 10)}
    assert list(groups_of(groups(60, 28)))[-3:] == ["Z", "AA", "AB"]


@pytest.mark.parametrize(
    ("sheet", "sizes"),
    [(groups(7, 8), [3, 2, 2]), (groups(3, 2), [3]), (groups(16, 1, 4), [16]), (groups(17, 1, 4), [9, 8])],
)
def test_a_group_has_two_players_or_more_and_sixteen_racers_at_most(sheet, sizes):
    assert [len(group) for group in groups_of(sheet).values()] == sizes


def test_only_a_round_robin_has_groups():
    assert group_names(event("swiss", 8, rounds=3, groups=2)) == {}


def test_team_mates_are_spread_by_changing_places_with_like_seeds():
    sheet = replace(groups(8, 2), teams={1: "cats", 4: "cats", 5: "cats", 7: "cats", 2: "bugs", 6: "bugs"})
    assert groups_of(sheet) == {"A": (1, 3, 6, 7), "B": (2, 4, 5, 8)}


@pytest.mark.parametrize("small", list(combinations(range(1, 8), 2)))
def test_a_small_team_is_not_left_together_in_one_group(small):
    sheet = replace(groups(7, 2), teams={entrant: "cats" if entrant in small else "bugs" for entrant in range(1, 8)})
    assert [len(set(small) & set(group)) for group in groups_of(sheet).values()] == [1, 1]


def test_no_other_order_of_a_tier_has_fewer_mates_together():
    dice, paths = random.Random(1), [(seed % 5,) for seed in range(20)]
    for _ in range(40):
        teams = {entrant: dice.choice("abcd") for entrant in range(20)}

        def together(order, teams=teams):
            return sum(
                teams[order[one]] == teams[order[other]] for one in range(15, 20) for other in range(one % 5, 15, 5)
            )

        order = spread([range(start, start + 5) for start in (0, 5, 10, 15)], teams, paths)
        assert together(order) == min(together([*order[:15], *last]) for last in permutations(range(15, 20)))


@pytest.mark.parametrize("cycles", [1, 2, 3])
@pytest.mark.parametrize(("players", "count"), [(4, 2), (5, 2), (7, 2), (9, 2), (14, 4), (23, 5)])
def test_duellists_meet_each_of_their_group_once_a_cycle_and_nobody_else(players, count, cycles):
    sheet = play(groups(players, count, cycles=cycles))
    due = (two for group in groups_of(sheet).values() for two in combinations(group, 2))
    assert meetings(sheet) == dict.fromkeys(due, cycles)
    assert sheet.rounds == planned_rounds(sheet)


@pytest.mark.parametrize("racers", range(2, 17))
def test_every_racer_meets_every_other_and_races_as_often(racers):
    sheet = play(groups(racers, 1, 4))
    met = meetings(sheet)
    assert set(met) == set(combinations(sheet.entrants, 2))
    assert max(met.values()) <= 3
    assert (len(set(met.values())) == 1) == (racers in (2, 3, 4, 5, 9, 15, 16))
    assert len(set(Counter(one for game in sheet.games for one in game.seats).values())) == 1
    assert min(len(game.seats) for game in sheet.games) >= min(racers, 3)


def test_four_cycles_give_each_of_four_racers_every_seat():
    sheet = play(groups(4, 1, 4, cycles=4))
    assert [sorted(seat) for seat in zip(*(game.seats for game in sheet.games), strict=True)] == [[1, 2, 3, 4]] * 4


def test_a_smaller_group_of_racers_races_in_every_round():
    sheet = play(groups(9, 2, 4))
    assert (sheet.rounds, len(sheet.games)) == (5, 10)


def test_racers_go_on_without_the_withdrawn_and_one_who_is_left_alone_wins():
    sheet = without(groups(8, 2, 4), 1, 2, 3, 6)
    assert tables(sheet) == [(4, 5, 8)]
    assert pair(sheet, CALL).walkovers == (Game(1, (1,), (None,)), Game(1, (2, 3, 6, 7), (None, None, None, 1)))


@pytest.mark.parametrize(("players", "count", "seats"), [(6, 1, 2), (9, 2, 2), (5, 2, 2), (13, 2, 4)])
def test_the_cycles_can_change_just_when_the_rounds_so_far_fit_the_new_schedule(players, count, seats):
    whole = {cycles: play(groups(players, count, seats, cycles=cycles)) for cycles in (1, 2, 3)}
    for old, new in ((1, 2), (2, 1), (2, 3), (3, 1)):
        for rounds in range(1, whole[old].rounds + 1):
            sheet = play(groups(players, count, seats, cycles=old), rounds)
            if can_have_cycles(sheet, new):
                finished = play(replace(sheet, plan=whole[new].plan))
                assert Counter(game.seats for game in finished.games) == Counter(g.seats for g in whole[new].games)
    assert can_have_cycles(whole[1], 2)
    assert not can_have_cycles(whole[2], 1)


def test_all_winners_come_first_and_a_larger_group_is_no_advantage():
    # B is 2, 3, 6 and 7, of whom 2 only draws with 7. A is 1, 4 and 5.
    sheet = play(groups(7, 2), result=lambda board: (drawn if set(board.seats) == {2, 7} else by_seed)(board))
    rows = [(row.entrant, row.rank, row.group, row.group_rank, row.points / POINT) for row in standings(sheet)]
    assert rows == [
        (1, 1, "A", 1, 2),
        (2, 2, "B", 1, 2.5),
        (3, 3, "B", 2, 2),
        (4, 4, "A", 2, 1),
        (6, 5, "B", 3, 1),
        (5, 6, "A", 3, 0),
        (7, 7, "B", 4, 0.5),
    ]


def test_those_who_are_level_in_a_group_share_its_rank_but_take_one_line_each():
    rows = standings(play(groups(4, 2), result=drawn))
    assert [(row.entrant, row.rank, row.group_rank) for row in rows] == [(1, 1, 1), (2, 1, 1), (3, 3, 1), (4, 3, 1)]


def test_a_disqualified_winner_ranks_last_and_their_group_moves_up():
    sheet = replace(play(groups(6, 2)), withdrawn=frozenset({1}), disqualified=frozenset({1}))
    assert [(row.entrant, row.group_rank) for row in standings(sheet)] == [
        (2, 1),
        (4, 1),
        (3, 2),
        (5, 2),
        (6, 3),
        (1, 3),
    ]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_groups_table_is_what_it_would_be_with_no_other_group(seats):
    for players in range(6, 22):
        sheet = play(groups(players, 3, seats), result=at_random(random.Random(players)))
        rows = standings(sheet)
        for name, group in groups_of(sheet).items():
            games = tuple(game for game in sheet.games if game.seats[0] in group)
            alone = standings(replace(sheet, plan=replace(sheet.plan, groups=1), entrants=group, games=games))
            ours = [(row.entrant, row.group_rank, row.tiebreaks) for row in rows if row.group == name]
            assert ours == [(row.entrant, row.rank, row.tiebreaks) for row in alone]


def first_meetings(count, through, seed):
    """The stages, counted back from the final as 0, at which group-mates could meet in the knockout."""
    sheet = play(groups(4 * count, count), result=at_random(random.Random(seed)))
    rows, knockout = standings(sheet)[: through * count], event("knockout", 0)
    seeds = seed_qualifiers(sheet, [row.entrant for row in rows], knockout.plan)
    assert seeds[:count] == [row.entrant for row in rows[:count]]
    lines = {row.entrant: index // count for index, row in enumerate(rows)}
    assert [lines[entrant] for entrant in seeds] == sorted(lines.values())
    names, ties, reach, found = group_names(sheet), bracket(replace(knockout, entrants=tuple(seeds))), {}, set()
    for tie in ties:
        one, other = (reach[side.source] if side.source else {names.get(side.entrant)} for side in tie.contenders)
        reach[tie.slot] = one | other
        found |= {ties[-1].stage - tie.stage} if one & other - {None} else set()
    return found


@pytest.mark.parametrize("count", range(2, 11))
def test_a_groups_best_two_can_meet_only_in_the_final(count):
    assert all(first_meetings(count, 2, seed) == {0} for seed in range(10))


@pytest.mark.parametrize("through", [3, 4])
@pytest.mark.parametrize("count", [2, 4, 8])
def test_three_or_four_from_a_group_go_into_different_quarters(count, through):
    assert all(first_meetings(count, through, seed) == {0, 1} for seed in range(10))


@pytest.mark.parametrize("following", [event("knockout", 0, 4), groups(0, 2, 4)], ids=["knockout", "groups"])
def test_racers_who_come_through_together_go_to_different_tables(following):
    for seed in range(10):
        sheet = play(groups(16, 4, 4), result=at_random(random.Random(seed)))
        seeds = seed_qualifiers(sheet, [row.entrant for row in standings(sheet)[:8]], following.plan)
        next_tables = tables(replace(following, entrants=tuple(seeds)))
        assert [sorted(map(group_names(sheet).get, table)) for table in next_tables] == [list("ABCD")] * 2


def test_with_no_groups_the_qualifiers_keep_their_order():
    assert seed_qualifiers(play(groups(6, 1)), [3, 1, 2, 5], event("knockout", 0).plan) == [3, 1, 2, 5]
