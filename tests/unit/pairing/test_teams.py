"""Team-mates are kept apart. Small fields are compared with every pairing that there is."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product

import pytest

from fairtable_pairing.formats import ALGORITHMS, pair, swiss
from fairtable_pairing.formats.knockout_apart import seeded_apart
from fairtable_pairing.history import active, meetings
from fairtable_pairing.scoresheet import PairingRequest
from fairtable_pairing.seating import repeats
from fairtable_pairing.teams import could_be_parted
from fairtable_pairing.validation import why_illegal
from tests.unit.pairing.simulation import CALL, event, play, publish, tables


def teams_of(letters):
    """A letter for each seed, and a dot for someone with no team."""
    return {number: letter for number, letter in enumerate(letters, 1) if letter != "."}


def with_teams(format, letters, seats=2, **plan):
    return replace(event(format, len(letters), seats, **plan), teams=teams_of(letters))


def random_letters(rng, least, most):
    return "A" + "".join(
        rng.choices(rng.choice(["AB", "AAB", "ABC", "AAABC.", "ABCD.."]), k=rng.randint(least, most) - 1)
    )


def at_random(rng):
    return lambda board: tuple(rng.sample(range(1, len(board.seats) + 1), len(board.seats)))


def mates(seated, teams):
    return sum(
        teams.get(one, one) == teams.get(other, other) for table in seated for one, other in combinations(table, 2)
    )


def every_seating(players, sizes):
    """Whoever is left over has the bye."""
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        for rest in every_seating([one for one in players if one not in table], sizes[1:]):
            if not rest or len(rest[0]) != len(table) or rest[0] > table:
                yield [table, *rest]


@pytest.mark.parametrize("seed", range(60))
def test_a_swiss_of_duels_has_the_fewest_games_between_team_mates_and_then_the_fewest_rematches(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(swiss, "LARGEST_DUTCH_FIELD_APART", 0)
    rng = random.Random(seed)
    sheet = with_teams("swiss", random_letters(rng, 3, 8), rounds=5)
    while pairing := pair(sheet, CALL):
        field, met = active(sheet), meetings(sheet.games)

        def faults(seated, sheet=sheet, met=met):
            return mates(seated, sheet.teams), sum(repeats(table, met) for table in seated)

        assert pairing.algorithm in {"dutch-apart/1", "matching-apart/1"} & ALGORITHMS
        assert why_illegal(sheet, CALL, pairing) is None
        best = min(map(faults, every_seating(field, [2] * (len(field) // 2))))
        assert faults([board.seats for board in pairing.boards]) == best
        sheet = publish(sheet, pairing, at_random(rng))
        sheet = replace(sheet, withdrawn=frozenset(rng.sample(sheet.entrants, rng.randrange(2))))


@pytest.mark.parametrize("seed", range(30))
def test_a_swiss_of_races_spreads_team_mates_as_far_as_the_numbers_allow(seed):
    rng = random.Random(seed)
    sheet = with_teams("swiss", random_letters(rng, 3, 10), seats=4, rounds=3)
    seatings = list(every_seating(sheet.entrants, [len(table) for table in tables(sheet)]))
    fewest = min(mates(seated, sheet.teams) for seated in seatings)
    for seated in rng.choices(seatings, k=5):
        assert could_be_parted(seated, sheet.teams) == (mates(seated, sheet.teams) > fewest)
    while pairing := pair(sheet, CALL):
        assert (pairing.algorithm, why_illegal(sheet, CALL, pairing)) == ("tables-apart/1", None)
        assert mates([board.seats for board in pairing.boards], sheet.teams) == fewest
        sheet = publish(sheet, pairing, at_random(rng))


@pytest.mark.parametrize("seats", [2, 4])
def test_a_large_field_is_kept_apart_even_if_one_team_wins_every_game(seats):
    sheet = play(with_teams("swiss", "A" * 130 + "B" * 130, seats, rounds=3))
    assert {sum(one <= 130 for one in game.seats) for game in sheet.games} == {seats // 2}


def test_byes_go_round_the_larger_team_and_so_do_its_games_between_team_mates():
    sheet = play(with_teams("swiss", "AAAABBB", rounds=4))
    assert sorted(bye.entrant for bye in sheet.byes) == [1, 2, 3, 4]
    sheet = play(with_teams("swiss", "AAAAAABBBB", rounds=3))
    assert sorted(one for game in sheet.games if max(game.seats) <= 6 for one in game.seats) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(("seats", "seed"), list(product((2, 4), range(25))))
def test_an_arena_lets_team_mates_have_a_table_to_themselves_only_where_the_whole_field_would(seats, seed):
    rng = random.Random(seed)
    sheet = with_teams("arena", random_letters(rng, 2, 9), seats)
    at_once = tables(sheet)
    assert mates(at_once, sheet.teams) == min(
        mates(seated, sheet.teams) for seated in every_seating(sheet.entrants, [len(table) for table in at_once])
    )

    def of_one_team(seated):
        return sum(len({sheet.teams.get(one, one) for one in table}) == 1 for table in seated)

    for _ in range(40):
        waiting = [one for one in sheet.entrants if not any(one in g.seats and not g.places for g in sheet.games)]
        resting = frozenset(one for one in waiting if rng.random() < 0.2)
        request = PairingRequest(seed, resting, frozenset(one for one in waiting if rng.random() < 0.7) - resting)
        pairing = pair(sheet, request)
        assert why_illegal(sheet, request, pairing) is None
        sheet = publish(sheet, pairing, lambda board: None)
        under_way = [game.seats for game in sheet.games if not game.places]
        if seats == 2 or len({sheet.teams.get(one, one) for one in sheet.entrants}) == 2:
            assert of_one_team(under_way) <= of_one_team(at_once)
        for team, table in product(set(sheet.teams.values()), under_way):
            most = max(sum(sheet.teams.get(one) == team for one in other) for other in at_once)
            assert sum(sheet.teams.get(one) == team for one in table) <= max(most, 1)
        ended = (replace(g, places=(1,) * len(g.seats)) if rng.random() < 0.5 else g for g in sheet.games)
        sheet = replace(sheet, games=tuple(ended))
    assert {one for game in sheet.games for one in game.seats} == set(sheet.entrants)


@pytest.mark.parametrize(("seats", "first", "second"), list(product((2, 4), range(1, 7), range(1, 7))))
def test_in_a_round_robin_of_two_teams_everybody_meets_everybody_of_the_other_once_a_cycle(seats, first, second):
    sheet = play(with_teams("round_robin", "A" * first + "B" * second, seats, cycles=2))
    met = meetings(sheet.games)
    assert {met[one][other] for one in range(1, first + 1) for other in sheet.entrants[first:]} == {2}
    assert all(max(Counter(map(sheet.teams.get, game.seats)).values()) <= seats // 2 for game in sheet.games)
    if seats == 2:
        assert sheet.rounds == 2 * max(first, second)
        assert len({game.seats for game in sheet.games}) == len(sheet.games), "the second cycle swaps the seats"
        for one in sheet.entrants:
            own = [game.seats.index(one) for game in sheet.games[: first * second] if one in game.seats]
            assert abs(own.count(0) - own.count(1)) <= 1


def test_a_round_robin_of_three_teams_is_an_ordinary_one():
    assert pair(with_teams("round_robin", "AABBC"), CALL) == pair(event("round_robin", 5), CALL)


@pytest.mark.parametrize("seed", range(40))
def test_a_knockout_parts_team_mates_by_moving_only_the_lower_seeds(seed):
    sheet = with_teams("knockout", random_letters(random.Random(seed), 2, 8))
    first = tables(sheet)
    seeded = seeded_apart(sheet.plan, sheet.entrants, sheet.teams)
    lower = sorted(map(max, first))
    assert [one for one in sheet.entrants if seeded[one - 1] != one and one not in lower] == []
    fewest = min(mates(zip(map(min, first), order, strict=True), sheet.teams) for order in permutations(lower))
    assert mates(tables(replace(sheet, entrants=tuple(seeded))), sheet.teams) == fewest
    assert (seeded == list(sheet.entrants)) == (mates(first, sheet.teams) == fewest)


def test_a_knockout_of_races_is_spread_too_and_a_seed_that_was_set_by_hand_stays():
    sheet = with_teams("knockout", "ABBAABBA", seats=4)
    assert mates(tables(sheet), sheet.teams) == 12
    seeded = seeded_apart(sheet.plan, sheet.entrants, sheet.teams)
    assert mates(tables(replace(sheet, entrants=tuple(seeded))), sheet.teams) == 4
    assert seeded_apart(sheet.plan, sheet.entrants, sheet.teams, fixed={3, 5, 7}) == list(sheet.entrants)
