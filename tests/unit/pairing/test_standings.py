"""Scores, tie-breaks and their working, on events small enough to add up by hand."""

import random
from dataclasses import replace

import pytest

from fairtable_pairing.formats import pair
from fairtable_pairing.scores import earned, totals
from fairtable_pairing.scoresheet import (
    DUEL_SCORING,
    POINT,
    RACE_SCORING,
    Bye,
    Game,
    PairingRequest,
    Plan,
    Scoring,
    Sheet,
)
from fairtable_pairing.standings import crosstable, standings, tiebreaks_of, working

RESULTS = {">": (1, 2), "<": (2, 1), "=": (1, 1), "+": (1, None), "-": (None, None), "?": None}
BYES = {"U": "pairing", "H": "requested"}


def duels(players, *rounds, format="swiss"):
    """A round is such as "1>2 3=4 5U": 1 beats 2, 3 and 4 draw, and 5 is given the bye."""
    words = [(number, word) for number, text in enumerate(rounds, 1) for word in text.split()]
    games = tuple(Game(at, (int(word[0]), int(word[2])), RESULTS[word[1]]) for at, word in words if word[1] in RESULTS)
    byes = tuple(Bye(at, int(word[0]), BYES[word[1]]) for at, word in words if word[1] in BYES)
    return Sheet(Plan(format, 2, DUEL_SCORING), tuple(range(1, players + 1)), len(rounds), games, byes)


def ranks(sheet):
    return [(standing.entrant, standing.rank) for standing in standings(sheet)]


def tiebreak(sheet, entrant, name):
    return next(found for found in working(sheet, entrant) if found.name == name)


def terms(sheet, entrant, name):
    return [(term.opponent, term.basis, term.value, term.cut) for term in tiebreak(sheet, entrant, name).terms]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3, 4), (5, 3, 2, 1)),
        ((1, 1, 3, 4), (4, 4, 2, 1)),
        ((1, 1, 1, 1), (2.75,) * 4),
        ((2, None, 1, 2), (2, 0, 5, 2)),
        ((None, 1, None, None), (0, 5, 0, 0)),
        ((None,) * 4, (0,) * 4),
        (None, (0,) * 4),
    ],
)
def test_racers_who_tie_split_the_points(places, points):
    assert earned(Game(1, (1, 2, 3, 4), places), RACE_SCORING) == tuple(one * POINT for one in points)


def test_two_racers_share_first_place():
    sheet = Sheet(Plan("swiss", 4, RACE_SCORING), (1, 2, 3, 4), 1, (Game(1, (1, 2, 3, 4), (3, 1, 1, 4)),))
    first, second, third, _ = standings(sheet)
    assert (first.rank, first.points, first.tiebreaks) == (1, 4 * POINT, (1, 2.3333))
    assert replace(second, entrant=first.entrant) == first
    assert third.rank == 3


def test_a_racer_who_did_not_come_is_nobodys_opponent():
    sheet = Sheet(Plan("swiss", 4, RACE_SCORING), (1, 2, 3, 4), 1, (Game(1, (1, 2, 3, 4), (1, 2, 3, None)),))
    assert terms(sheet, 1, "opponents_mean") == [(2, "opponent", 1.5, False), (3, "opponent", 0.5, False)]


def test_a_player_sees_why_they_rank_below_someone_with_equal_points():
    sheet = duels(6, "1>4 2>5 3>6", "1>2 3<4 5=6", "1=3 2>6 4>5")
    assert totals(sheet)[2] == totals(sheet)[4] == 2 * POINT
    assert ranks(sheet)[1:3] == [(4, 2), (2, 3)]
    assert terms(sheet, 4, "buchholz_cut1") == [
        (1, "opponent", 2.5, False),
        (3, "opponent", 1.5, False),
        (5, "opponent", 0.5, True),
    ]
    assert terms(sheet, 2, "buchholz_cut1") == [
        (5, "opponent", 0.5, True),
        (1, "opponent", 2.5, False),
        (6, "opponent", 0.5, False),
    ]
    assert [term.value for term in tiebreak(sheet, 4, "sonneborn_berger").terms] == [0, 1.5, 0.5]


def test_unplayed_rounds_count_as_fide_says():
    sheet = duels(5, "1>2 3>4 5U", "1+4 3>5", "1H 3>4")
    assert terms(sheet, 1, "buchholz_cut1") == [
        (2, "adjusted", 1, False),
        (4, "dummy", 0, False),
        (None, "dummy", 1.5, True),
    ]
    assert terms(sheet, 5, "buchholz")[0] == (None, "dummy", 1, False)


def test_doubled_scoring_doubles_buchholz_and_keeps_the_order():
    plain = duels(5, "1>2 3>4 5U", "1+4 3>5", "1H 3=4")
    scoring = Scoring({2: (2 * POINT, 0)}, 2 * POINT, 2 * POINT, POINT)
    doubled = replace(plain, plan=Plan("swiss", 2, scoring))
    for before, after in zip(standings(plain), standings(doubled), strict=True):
        assert (after.entrant, after.tiebreaks[1]) == (before.entrant, 2 * before.tiebreaks[1])


def test_a_live_crosstable_has_a_cell_for_every_round():
    sheet = duels(5, "1>2 3+4", "1?3 2>5 4H")
    sheet = replace(sheet, games=(replace(sheet.games[0], annulled=True), *sheet.games[1:]))
    assert {entrant: [cell.kind for cell in row] for entrant, row in crosstable(sheet).items()} == {
        1: ["annulled", "playing"],
        2: ["annulled", "played"],
        3: ["forfeit_win", "playing"],
        4: ["no_show", "requested_bye"],
        5: ["absent", "played"],
    }
    assert totals(sheet)[1] == 0
    assert [term.round for term in tiebreak(sheet, 3, "buchholz").terms] == [1]


def test_a_round_robin_looks_first_at_the_game_between_the_tied():
    sheet = duels(4, "1>4 2>3", "4>3 2>1", "4>2 1>3", format="round_robin")
    assert tiebreaks_of(sheet.plan) == ("direct_encounter", "wins", "sonneborn_berger")
    assert ranks(sheet) == [(1, 1), (2, 1), (4, 1), (3, 4)]
    assert ranks(duels(4, "1>4 3>2", "4>3 2+1", "2>4 1>3", format="round_robin")) == [(2, 1), (1, 2), (4, 3), (3, 4)]


def test_direct_encounter_does_not_count_while_a_missing_game_could_change_it():
    sheet = duels(6, "1>2 3>4", "2>5 6U", format="round_robin")
    assert terms(sheet, 1, "direct_encounter") == [(2, "result", 1, True)]
    sure = duels(5, "1>2 3>4", "1>3 2>4", "2>5", "3>5", format="round_robin")
    assert [(one.entrant, one.tiebreaks[0]) for one in standings(sure)[:3]] == [(1, 2), (2, 0), (3, 0)]


def test_in_an_arena_fewer_games_win_a_tie():
    sheet = duels(4, "1=3", "1=4", "2>3", "2?4", format="arena")
    assert [(one.entrant, one.tiebreaks) for one in standings(sheet)[:2]] == [(2, (1,)), (1, (2,))]


def test_a_knockout_ranks_by_how_far_each_came():
    sheet = duels(4, format="knockout")
    for number in (1, 2):
        games = tuple(Game(number, board.seats, (1, 2), board.slot) for board in pair(sheet, PairingRequest(0)).boards)
        sheet = replace(sheet, rounds=number, games=sheet.games + games)
    assert [one.rank for one in standings(sheet)] == [1, 2, 3, 3]
    assert standings(sheet)[0].entrant == sheet.games[-1].seats[0]


def test_the_disqualified_rank_last():
    assert ranks(replace(duels(2, "1>2"), disqualified=frozenset({1}))) == [(2, 1), (1, 2)]


@pytest.mark.parametrize(("format", "seats"), [("swiss", 2), ("round_robin", 2), ("swiss", 4), ("arena", 4)])
def test_the_working_adds_up_to_the_standings(format, seats):
    chance, games = random.Random(4), []
    for number in range(1, 6):
        order = chance.sample(range(9), 8)
        for at in range(0, 8, seats):
            places = tuple(chance.choice((1, 1, 2, 2, None)) for _ in range(seats))
            games.append(Game(number, tuple(order[at : at + seats]), places, annulled=chance.random() < 0.1))
    sheet = Sheet(Plan(format, seats, DUEL_SCORING if seats == 2 else RACE_SCORING), tuple(range(9)), 5, tuple(games))
    for standing in standings(sheet):
        sums = [sum(term.value for term in one.terms if not term.cut) for one in working(sheet, standing.entrant)]
        assert sums == pytest.approx(standing.tiebreaks, abs=1e-4)
        assert standing.points == totals(sheet)[standing.entrant]


def test_direct_encounter_is_applied_again_to_those_still_level():
    rounds = ("2>1 3>4 6>5", "1>3 5>2 4>6", "1>4 2>6 3>5", "5>1 4>2 3>6", "1>6 2>3 4>5")
    sheet = duels(6, *rounds, format="round_robin")
    assert ranks(sheet)[:4] == [(2, 1), (1, 2), (3, 3), (4, 4)]
    first = tiebreak(sheet, 2, "direct_encounter")
    (second,) = first.again
    assert (first.value, second.value, [term.opponent for term in second.terms]) == (2, 1, [1])
    older = replace(sheet, plan=replace(sheet.plan, tiebreak_version=1))
    assert ranks(older)[:4] == [(1, 1), (2, 1), (3, 3), (4, 3)]
    assert tiebreak(older, 2, "direct_encounter").again == ()
