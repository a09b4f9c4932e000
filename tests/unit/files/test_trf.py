"""Our TRF, as py4swiss reads it and as we do."""

import re
from argparse import Namespace
from dataclasses import replace

import pytest

from fairtable_cli.commands.standings import listed, run
from fairtable_files.trf import UnreadableTrf, read_trf, write_trf
from fairtable_pairing.formats import pair
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import DUEL_SCORING, POINT, Bye, Game, PairingRequest, Plan, Scoring, Sheet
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
    parser = pytest.importorskip("py4swiss.trf").TrfParser

    def read(sheet):
        (tmp_path / "event.trf").write_bytes(written(sheet))
        return parser.parse(tmp_path / "event.trf", strict=True).player_sections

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
        lambda text: text.replace("\r\n", "\r").encode("utf-16"),
        lambda text: re.sub(" +", " ", text).encode(),
        lambda text: text.replace("Жук" + " " * 10, "Жук").encode(),
        lambda text: text.replace("0000 - Z", " " * 8).replace("0000 - H", "     - =").encode(),
    ],
    ids=["utf-16", "spaces lost", "padded by bytes", "older codes"],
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
        ("   2 w 1", "   2 w +", 'does not go with "0" on line 8'),
        ("001    5", "001    4", "line 11: start number 4 is also on line 10"),
    ],
)
def test_a_contradiction_is_named_by_line(old, new, said):
    with pytest.raises(UnreadableTrf, match=said):
        read_trf(written().replace(old.encode(), new.encode()))


def report(heading, *results):
    lines = (f"001 {number:4}      {f'P{number}':33}{'':42}  {one}" for number, one in enumerate(results, 1))
    return "\n".join([heading, *lines]).encode()


def ranked(content):
    return [(player["start_number"], player["points"]) for player in listed(read_trf(content))]


WIN_DRAW_BYES = ("   2 w 1", "   1 b 0", "   4 w =", "   3 b =", "0000 - U", "0000 - F", "0000 - H", "0000 - Z")


@pytest.mark.parametrize(
    ("heading", "points"),
    [
        ("", [1, 0, 0.5, 0.5, 1, 1, 0.5, 0]),
        ("BBU  0.5", [1, 0, 0.5, 0.5, 0.5, 1, 0.5, 0]),
        ("BBU  2.0\nBBW  3.0\nBBD  1.0", [3, 0, 1, 1, 2, 3, 1, 0]),
        ("BBW  3.0\nBBD  2.0\nBBL  1.0\nBBZ  0.5", [3, 1, 2, 2, 3, 3, 2, 0.5]),
        ("162  W 3.0    D 1.0    L 0.0", [3, 0, 1, 1, 3, 3, 1, 0]),
        ("XXS WW=3.0 WD=1.0 BD=1.5", [3, 0, 1, 1.5, 1, 1, 0.5, 0]),
    ],
)
def test_the_stated_scoring_is_used(heading, points):
    assert sorted(ranked(report(heading, *WIN_DRAW_BYES))) == list(enumerate(points, 1))


@pytest.mark.parametrize(("codes", "points"), [("=0", [0.5, 0]), ("0=", [0, 0.5]), ("00", [0, 0]), ("ZZ", [0, 0])])
def test_a_game_may_give_less_than_a_point(codes, points):
    content = report("", f"   2 w {codes[0]}", f"   1 b {codes[1]}")
    assert sorted(ranked(content)) == list(enumerate(points, 1))
    assert (read_trf(content).sheet.games[0].places is None) == (codes == "ZZ")


@pytest.mark.parametrize(
    "sheet",
    [
        replace(SHEET, withdrawn=frozenset({1}), disqualified=frozenset({1})),
        replace(SHEET, plan=replace(SHEET.plan, scoring=replace(DUEL_SCORING, requested_bye=POINT * 7 // 4))),
    ],
    ids=["disqualified", "scoring with no room"],
)
def test_our_comments_are_read_back(sheet):
    read = read_trf(written(sheet))
    assert (standings(read.sheet), read.warnings) == (standings(sheet), ())


def test_a_knockout_is_not_ranked_by_points():
    sheet = Sheet(Plan("knockout", 2, DUEL_SCORING), (1, 2, 3, 4, 5))
    while pairing := pair(sheet, PairingRequest(0)):
        games = (Game(sheet.rounds + 1, board.seats, (1, 2), board.slot) for board in pairing.boards)
        sheet = replace(sheet, rounds=sheet.rounds + 1, games=(*sheet.games, *games))
    expected = [standing.entrant for standing in standings(sheet)]
    assert [number for number, _ in ranked(written(sheet))] == expected
    assert [number for number, _ in ranked(written(sheet).replace(b"Knockout", b"Swiss"))] != expected
    with pytest.raises(UnreadableTrf, match="needs each player's rank"):
        read_trf(report("092 Knock-out", "   2 w 1", "   1 b 0"))


def test_an_unsure_encoding_is_said_and_can_be_given(tmp_path, capsys):
    (file := tmp_path / "event.trf").write_bytes(written().decode().encode("cp1251"))
    run(Namespace(file=file, json=False, encoding=None))
    assert "give --encoding" in capsys.readouterr().err
    run(Namespace(file=file, json=False, encoding="cp1251"))
    printed = capsys.readouterr()
    assert ("Зелёный Жук" in printed.out, printed.err) == (True, "")
    with pytest.raises(UnreadableTrf, match='"hex" is not an encoding'):
        read_trf(written(), "hex")
