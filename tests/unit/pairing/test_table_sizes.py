"""Games whose tables are neither the duel's nor the race's."""

from collections import Counter
from dataclasses import replace

import pytest

from fairtable_pairing.formats import pair
from fairtable_pairing.scores import earned
from fairtable_pairing.scoresheet import Board, Bye, Game, Pairing, PairingRequest, Plan, Scoring, Sheet
from fairtable_pairing.standings import standings
from fairtable_pairing.table_sizes import formats_for, tables_for
from fairtable_pairing.validation import why_illegal

SIZES = [(2, 3), (3,), (4,), (2, 4), (5, 6), (2, 3, 4, 5), (12,)]


def sheet_of(format, sizes, players, teams=False):
    scoring = Scoring({size: tuple(range(size, 0, -1)) for size in sizes}, forfeit_win=50, bye=2, requested_bye=1)
    entrants = tuple(range(1, players + 1))
    plan = Plan(format, sizes[-1], scoring, rounds=3, sizes=sizes)
    return Sheet(plan, entrants, teams={one: "AB"[one % 2] for one in entrants} if teams else {})


def after(sheet, pairing):
    games = (Game(sheet.rounds + 1, board.seats, tuple(range(1, len(board.seats) + 1))) for board in pairing.boards)
    return replace(sheet, rounds=sheet.rounds + 1, games=(*sheet.games, *games), byes=sheet.byes + pairing.byes)


@pytest.mark.parametrize(
    ("players", "sizes", "tables"),
    [(11, (4,), [4, 4]), (4, (2, 3), [2, 2]), (7, (2, 4), [4, 2]), (9, (5, 6), [6]), (16, (5, 6), [6, 5, 5])],
)
def test_as_many_as_can_sit_at_as_few_tables_as_can_be(players, sizes, tables):
    assert tables_for(players, sizes) == tables


def test_which_formats_suit():
    assert formats_for((1,)) == {}
    assert formats_for((1, 2)) == formats_for((2,)) and len(formats_for((2,))) == 5
    assert formats_for((4,)) == {"swiss": (4,), "arena": (4,)}
    assert formats_for((2, 3)) == formats_for((2,)) | {"swiss": (2, 3), "arena": (2, 3)}
    assert formats_for((2, 3, 4, 5))["knockout"] == (2, 3, 4)


@pytest.mark.parametrize("teams", [False, True])
@pytest.mark.parametrize("format", ["swiss", "arena"])
@pytest.mark.parametrize("sizes", SIZES)
def test_every_field_is_seated_legally_and_the_byes_go_round(sizes, format, teams):
    for players in range(sizes[0], 15):
        sheet = sheet_of(format, sizes, players, teams)
        for seed in range(3):
            pairing = pair(sheet, PairingRequest(seed))
            assert why_illegal(sheet, PairingRequest(seed), pairing) is None
            assert sorted(len(board.seats) for board in pairing.boards) == tables_for(players, sizes)[::-1]
            sheet = after(sheet, pairing)
        played = Counter(one for game in sheet.games for one in game.seats)
        assert len(played) == players
        assert format == "arena" or max(played.values()) - min(played.values()) <= 1
        assert len(standings(sheet)) == players


def test_a_table_of_the_wrong_size_and_a_needless_bye_are_illegal():
    sheet, byes = sheet_of("swiss", (2, 4), 4), tuple(Bye(1, one, "pairing") for one in (3, 4))
    assert "cannot seat 3" in why_illegal(sheet, PairingRequest(0), Pairing("", (Board((1, 2, 3)),), byes[1:]))
    assert "could have a table" in why_illegal(sheet, PairingRequest(0), Pairing("", (Board((1, 2)),), byes))


def test_too_few_for_a_game_win_by_forfeit_unless_a_director_ranks_them():
    scoring = sheet_of("swiss", (4,), 4).plan.scoring
    assert earned(Game(1, (1, 2, 3, 4), (1, None, 1, 1)), scoring) == (50, 0, 50, 50)
    assert earned(Game(1, (1, 2, 3, 4), (2, None, 1, 3)), scoring) == (3, 0, 4, 2)
