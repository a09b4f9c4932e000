"""Our TRF, as py4swiss reads it and as we do."""

import re
from dataclasses import replace

import pytest
from py4swiss.trf import TrfParser

from fairtable_files.trf import UnreadableTrf, read_trf, write_trf
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import DUEL_SCORING, POINT, Bye, Game, Plan, Scoring, Sheet
from fairtable_pairing.standings import standings

PLAYERS = {1: ("Orange", 1500), 2: ("Зелёный Жук", None), 3: ("Ant " * 16, 980), 4: ("Moth", 2000), 5: ("=Fly", None)}
GAMES = (Game(1, (1, 2), (1, 2)), Game(1, (3, 4), (None, 1)), Game(2, (4, 1), (1, 1)))
SHEET = Sheet(
    Plan("swiss", 2, DUEL_SCORING, 2), (1, 2, 3, 4, 5), 2, GAMES, (Bye(2, 2, "requested"), Bye(1, 5, "pairing"))
)


def written(sheet=SHEET):
    return write_trf(sheet, "Spring\n001 cup", PLAYERS, 1798000000000, None)


@pytest.fixture
def py4swiss(tmp_path):
    def read(sheet):
        (tmp_path / "event.trf").write_bytes(written(sheet))
        return TrfParser.parse(tmp_path / "event.trf", strict=True).player_sections

    return read


def codes(players):
    return ["".join(one.result.value for one in player.results) for player in players]


def test_each_kind_of_unplayed_round_has_its_own_code(py4swiss):
    players = py4swiss(SHEET)
    assert codes(players) == ["1=", "0H", "-Z", "+=", "UZ"]
    assert [(one.name, one.fide_rating) for one in players[1:3]] == [("Зелёный Жук", None), ("Ant " * 8 + "A", 980)]


def test_start_numbers_are_seeds(py4swiss):
    players = py4swiss(replace(SHEET, entrants=(4, 3, 2, 1, 5)))
    assert (players[0].name, [one.id for one in players[0].results]) == ("Moth", [2, 4])


def test_unfinished_and_annulled_games(py4swiss):
    games = (replace(GAMES[0], annulled=True), GAMES[1], replace(GAMES[2], places=None))
    assert codes(py4swiss(replace(SHEET, games=games))) == ["-", "-H", "-Z", "+", "UZ"]
    assert codes(py4swiss(replace(SHEET, rounds=0, games=(), byes=()))) == [""] * 5


def test_custom_scoring_is_stated_if_it_fits(py4swiss):
    threes = replace(SHEET, plan=Plan("swiss", 2, Scoring({2: (3 * POINT, POINT)}, 2 * POINT, POINT, 0), 2))
    assert [one.points_times_ten for one in py4swiss(threes)] == [50, 10, 0, 40, 10]
    assert totals(read_trf(written(threes)).sheet) == totals(threes)
    quarters = replace(SHEET, plan=Plan("swiss", 2, replace(DUEL_SCORING, requested_bye=POINT // 4)))
    assert py4swiss(quarters)[1].points_times_ten == 5
    assert b"HPB=0.25" in written(quarters)


def test_an_arena_is_packed_into_rounds(py4swiss):
    games = (Game(1, (1, 2), (1, 2)), Game(5, (3, 4), (1, 1)), Game(9, (2, 5), (1, 2)))
    arena = Sheet(Plan("arena", 2, DUEL_SCORING), SHEET.entrants, 9, games)
    assert codes(py4swiss(arena)) == ["1Z", "01", "=Z", "=Z", "Z0"]


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_we_read_back_what_we_wrote(format):
    sheet = replace(SHEET, plan=replace(SHEET.plan, format=format))
    report = read_trf(written(sheet))
    assert (report.title, report.sheet, report.warnings) == ("Spring 001 cup", sheet, ())


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(
            lambda text: text.encode("cp1251"),
            marks=pytest.mark.xfail(strict=True, reason="chardet takes one Russian name among English for cp1252"),
        ),
        lambda text: text.replace("\r\n", "\r").encode("utf-16"),
        lambda text: re.sub(" +", " ", text).encode(),
        lambda text: text.replace("Жук" + " " * 10, "Жук").encode(),
        lambda text: text.replace("0000 - Z", " " * 8).replace("0000 - H", "     - =").encode(),
    ],
    ids=["windows", "utf-16", "spaces lost", "padded by bytes", "older codes"],
)
def test_other_programs_spellings(save):
    report = read_trf(save(written().decode()))
    assert standings(report.sheet) == standings(SHEET)
    assert (report.players[1], report.players[2]) == (PLAYERS[1], PLAYERS[2])


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
def test_a_russian_file_in_an_old_code_page(encoding):
    names = ["Рыжий Кот", "Зелёный Жук", "Муравей", "Мотылёк", "Муха"]
    players = {number: (name, None) for number, name in enumerate(names, 1)}
    report = read_trf(write_trf(SHEET, "Кубок клуба", players, 0, None).decode().encode(encoding))
    assert (report.title, report.players) == ("Кубок клуба", players)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("   2 w 1", "   2 w x", 'line 7: round 1 has "2 w x"'),
        ("   2 w 1", "   9 w 1", "line 7: round 1 is against 9, and no other player"),
        ("   2 w 1", "   3 w 1", "line 7: round 1 is against 3, whose line 9 does not name 1"),
        ("   2 w 1", "   2 w =", '"=" does not go with "0" on line 8'),
        ("001    5", "001    4", "line 11: start number 4 is also on line 10"),
        ("XXR 2", "XXS W=3.0 D=1.0", "line 6: this scoring is not supported"),
    ],
)
def test_a_contradiction_is_named_by_line(old, new, said):
    with pytest.raises(UnreadableTrf, match=said):
        read_trf(written().replace(old.encode(), new.encode()))
