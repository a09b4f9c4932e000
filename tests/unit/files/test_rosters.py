"""Rosters as organisers save and type them."""

import contextlib
import io
import random
import zipfile

import openpyxl
import pytest

from fairtable_files.csv_export import write_csv
from fairtable_files.roster import read_roster
from fairtable_files.trf import UnreadableTrf, read_trf
from tests.support.limits import capped, stated, stated_in_prose

pytestmark = capped

THREE = [("Orange Cat", 1500), ("Green Beetle", None), ("Grey Ant", 980)]
TABLE = [("Name", "Rating"), *THREE]


def players(content):
    roster = read_roster(content.encode() if isinstance(content, str) else content)
    assert roster.problems == ()
    return [(row.name, row.rating) for row in roster.rows]


def problems(content):
    roster = read_roster(content.encode() if isinstance(content, str) else content)
    return [(problem.line, problem.reason) for problem in roster.problems]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def archive(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return saved.getvalue()


def with_sheet_changed(old, new):
    with zipfile.ZipFile(io.BytesIO(workbook(Players=TABLE))) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    return archive(parts | {"xl/worksheets/sheet1.xml": parts["xl/worksheets/sheet1.xml"].replace(old, new)})


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating\nOrange Cat,1500\nGreen Beetle,\nGrey Ant,980",
        "Players\r\n\r\nNo.;Player;Elo\r\n1;Orange Cat;1 500\r\n;;\r\n2;Green Beetle;-\r\n3;Grey Ant;980,0\r\n4;;",
        'sep=;\nRating;Full name\n"1,500";Orange  Cat\n;Green\xa0Beetle\n9.8E+02;Grey Ant\n2480;Total',
        "Last name\tFirst name\tFIDE rating\nCat\tOrange\t1500\nBeetle\tGreen\nAnt\tGrey\t980",
        "Name, Surname, Rating\nOrange, Cat, 1500\nGreen, Beetle\nGrey, Ant, 980",
        "| Name | Rating |\n|:--|--:|\n| Orange Cat | 1500 |\n| Green Beetle | |\n| Grey Ant | 980 |",
        "Name          Rating\nOrange Cat    1500\nGreen Beetle\nGrey Ant      980",
        "Spring meeting\n\nOrange Cat,1500\nGreen Beetle,\nGrey Ant,980",
        "1\tOrange Cat\t1500\n2\tGreen Beetle\n3\tGrey Ant\t980",
        "Tonight:\n1. Orange Cat (1500)\n2) Green Beetle\n3. Grey Ant (980)\n4.",
        "```\n* Orange Cat 1500\n* Green Beetle\n* Grey Ant - 980\n```",
        "Orange Cat, 1500\n\nGreen Beetle\nGrey Ant, 980",
        'Name,Rating,Note\nOrange Cat,1500,"late\nGreen Beetle,,\nGrey Ant,980,',
        'Name,Rating,Note\nOrange Cat,1500,"late,\nby bus"\nGreen Beetle,,\nGrey Ant,980,',
    ],
)
def test_every_layout_gives_the_same_players(text):
    assert players(text) == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["Cat, Orange", "Beetle, Green", "Ant"],
        ["Player 99", "Player 100", "Player 101", "Player 1000"],
        ["Nick", "Total Recall", "50 Cent", '"Ace" Beetle', "Ant; the Grey"],
        ["Жук"],
    ],
)
def test_pasted_names_are_kept_as_typed(names):
    assert players("\n\n".join(names)) == [(name, None) for name in names]
    assert players("\n".join(["Name", *names])) == [(name, None) for name in names]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "koi8-r", "cp866", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_russian_list_in_any_encoding(encoding):
    text = "Кубок клуба\nНомер;Фамилия;Имя;Рейтинг\n1;Рыжий;Кот;1500\n\n2;Зелёный;Жук;б/р\nИтого: 2 игрока;;;\n"
    roster = read_roster(text.encode(encoding))
    assert [(row.line, row.name, row.rating) for row in roster.rows] == [
        (3, "Рыжий Кот", 1500),
        (5, "Зелёный Жук", None),
    ]
    assert [(passed.line, passed.reason) for passed in roster.skipped] == [(1, "title"), (6, "total")]
    assert (roster.problems, roster.columns) == ((), {"name": ["Фамилия", "Имя"], "rating": ["Рейтинг"]})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Käfer Doré", "cp1252"),
        ("Żuk Złoty", "cp1250"),
        ("Ёжик", "cp1251"),
    ],
)
def test_one_name_can_tell_the_code_page_of_a_short_list(name, encoding):
    assert players(f"Orange\n{name}".encode(encoding)) == [("Orange", None), (name, None)]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (names, encoding)
        for names, encodings in [
            ("Пётр Ёлкин, Ольга Белых, Юлия Шевчук", "cp1251 koi8-r cp866"),
            ("Ірина Коваль, Євген Ґудзь, Софія Білик", "cp1251"),
            ("Jürgen Weiß, Käthe Schröder, Björn Müller", "cp1252 cp850 mac-roman"),
            ("Hélène Lefèvre, François Côté, Jérôme Béranger", "cp1252 cp850 mac-roman"),
            ("Łukasz Wójcik, Bożena Gołąb, Paweł Śliwa", "cp1250"),
            ("Jiří Dvořák, Růžena Černá, Zdeněk Šťastný", "cp1250"),
            ("Győző Szűcs, Enikő Fehér, Gergő Vörös", "cp1250"),
        ]
        for encoding in [*encodings.split(), "utf-8", "utf-16", "utf-32"]
    ],
)
def test_names_keep_their_letters_in_every_encoding(names, encoding):
    assert players(names.replace(", ", "\r\n").encode(encoding)) == [(name, None) for name in names.split(", ")]


def test_the_mark_that_ends_a_dos_file_is_not_a_name():
    assert players("Рыжий Кот\r\nЗелёный Жук\r\n\x1a".encode("cp866")) == [("Рыжий Кот", None), ("Зелёный Жук", None)]


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    text = "Name,Notes\n" + "".join(f"Player {number},{'x' * 200}\n" for number in range(1500)) + "Пётр Ёлкин,"
    assert players(text.encode())[-1] == ("Пётр Ёлкин", None)


def test_each_bad_row_is_named_by_line():
    text = f"Name,Rating\nOrange,1500\nORANGE,\nAnt,good\n\nMoth,10000\n{'x' * 65},\nB\x1bee,\n,1200\nFly,1,500\n#REF!,"
    assert problems(text) == [
        (3, "duplicate_name"),
        (4, "bad_rating"),
        (6, "bad_rating"),
        (7, "long_name"),
        (8, "bad_name"),
        (9, "missing_name"),
        (10, "unclear_columns"),
        (11, "bad_name"),
    ]
    assert read_roster(text.encode()).problems[0].params == {"name": "ORANGE", "first": "2"}


def stated_here(words):
    return stated_in_prose(words, page="organisers/standings.md")


def with_padding(size):
    """A workbook that unpacks to that many bytes."""
    with zipfile.ZipFile(io.BytesIO(workbook(Players=TABLE))) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    return archive(parts | {"padding": bytes(size - sum(map(len, parts.values())))})


def with_name_in_column(number):
    return workbook(Players=[(*[None] * (number - 1), name) for name, _ in TABLE])


def with_header_on_line(number):
    return "".join(f"Note {line},x\n" for line in range(1, number)) + "Rating,Name\n1500,Orange\n1400,Beetle"


LARGEST, MOST_PLAYERS = stated("A roster")
UNPACKED, SHEETS, SCANNED = stated_here("unpack to {}, with {} sheets and {} rows")
LIMITS = {
    "size": (lambda size: b"Orange\nBeetle\n".ljust(size, b"\n"), LARGEST, "too_large"),
    "players": (lambda count: "\n".join(f"Player {n}" for n in range(count)), MOST_PLAYERS, "too_many_rows"),
    "name": (lambda length: f"Name\n{'ж' * length}\nBeetle", *stated_here("No name; over {} characters"), "long_name"),
    "rating": (lambda rating: f"Name,Rating\nOrange,{rating}", *stated_here("number from 0 to {}")[1:], "bad_rating"),
    "team": (lambda length: f"Name,Team\nOrange,{'ж' * length}", *stated_here("unreadable, or over {}"), "bad_team"),
    "columns": (with_name_in_column, *stated_here("only {} columns are read"), "no_names"),
    "unpacked": (with_padding, UNPACKED, "too_large"),
    "sheets": (lambda count: workbook(Players=TABLE, **{f"s{n}": [] for n in range(1, count)}), SHEETS, "too_large"),
    "rows": (lambda number: with_sheet_changed(b'<row r="4"', b'<row r="%d"' % number), SCANNED, "too_large"),
}


@pytest.mark.parametrize(("make", "most", "reason"), LIMITS.values(), ids=LIMITS)
def test_a_roster_is_read_at_each_stated_limit_and_refused_past_it(make, most, reason):
    assert players(make(most))
    assert [found for _, found in problems(make(most + 1))] == [reason]


def test_the_header_is_looked_for_only_near_the_top():
    (most,) = stated_here("within the first {} lines")
    assert read_roster(with_header_on_line(most).encode()).choice.header == most
    assert read_roster(with_header_on_line(most + 1).encode()).choice.header != most + 1


def test_a_roster_with_nobody_is_refused():
    assert problems("") == problems("Name,Rating") == [(None, "no_names")]


def test_a_workbook_is_searched_for_its_roster():
    content = workbook(Notes=[("Bring a board",)], Players=[("Spring cup",), (), *TABLE, ("Total", "=SUM(B4:B6)")])
    assert players(content) == THREE
    assert [passed.reason for passed in read_roster(content).skipped] == ["other_sheet", "title", "total"]
    assert players(workbook(Players=[("=Orange",), ("Beetle",)])) == [("=Orange", None), ("Beetle", None)]
    assert players(with_sheet_changed(b'ref="A1:B4"', b'ref="A1:A1"')) == THREE


def test_a_workbook_that_would_swell_is_refused():
    assert problems(archive({"xl/workbook.xml": b" " * 11 * 2**20})) == [(None, "too_large")]
    assert problems(with_sheet_changed(b'<row r="4"', b'<row r="999999999"')) == [(None, "too_large")]
    entity = b'<!DOCTYPE worksheet [<!ENTITY a "b">]><worksheet'
    assert problems(with_sheet_changed(b"<worksheet", entity)) == [(None, "unreadable")]


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        ("ods", archive({"content.xml": ""})),
        ("pdf", b"%PDF-1.7"),
        ("binary", bytes(range(256))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(kind, content):
    (problem,) = read_roster(content).problems
    assert (problem.reason, problem.params) == ("unsupported_format", {"format": kind})


def test_damage_never_raises():
    chance = random.Random(4)
    report = b"XXS W=2 D=1\n001 1 Orange 1.0 1 2 w 1\n001 2 Beetle 0.0 2 1 b 0"
    for sound in (workbook(Players=TABLE), write_csv(TABLE), b"1. Orange, 1500\n2.\tBeetle\t7\n", report):
        for _ in range(100):
            damaged = bytearray(sound)
            for _ in range(3):
                damaged[chance.randrange(len(sound))] = chance.choice(b'\0\n\t ",;.-019\xd0\xff')
            roster = read_roster(bytes(damaged))
            assert roster.rows or roster.problems
            with contextlib.suppress(UnreadableTrf):
                assert read_trf(bytes(damaged)).players


def test_a_name_beginning_with_an_equals_sign_stays_text():
    assert write_csv([("=1+1", -2, 3.0, 0.5, None, "a;=b")]) == b"\xef\xbb\xbf'=1+1,-2,3,0.5,,a;'=b\r\n"
    names = ["=1+1", "+Ant", "-Bee", "@Moth", "'=Fly", "'Tis", "a;=b", '="x"', 'Cat, "Orange"', "Жук"]
    assert players(write_csv([("Rank", "Name"), *enumerate(names, 1)])) == [(name, None) for name in names]
