"""What is guessed about a roster, what is asked, and how the answers are taken."""

import pytest

from fairtable_files.roster import Choice, read_roster

RATED = [("Ida Moss", 1710), ("Tom Reed", 1420)]
UNRATED = [("Ida Moss", None), ("Tom Reed", None)]


def read(text, **choice):
    roster = read_roster(text.encode() if isinstance(text, str) else text, Choice(**choice))
    return [(row.name, row.rating) for row in roster.rows], [problem.reason for problem in roster.problems]


def table(header, row, mark=","):
    players = (("Ida", "Moss", 1710, 1), ("Tom", "Reed", 1420, 2))
    rows = (row.format(name=f"{a} {b}", given=a, family=b, rating=r, n=n) for a, b, r, n in players)
    return "\n".join(line.replace("|", mark) for line in (header, *rows))


@pytest.mark.parametrize("mark", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("header", "row", "players"),
    [
        ("Timestamp|Username|What's your full name?", "2026/03/0{n} 9:15:00 PM|{given}@example.org|{name}", UNRATED),
        ("Timestamp|Your name|What is your FIDE rating (if any)?", "3/{n}/2026 9:15|{name}|{rating}", RATED),
        ("ID|Start time|Email|Name|Your name|Rating", "{n}|3/1/26 9:15|anonymous||{name}|{rating}", RATED),
        ("Team name|Member", "Side {n}|{name}", UNRATED),
        ("Player First Name|Player Last Name|Parent name", "{given}|{family}|Pat {family}", UNRATED),
        ("Student Name|Grade|Birth year", "{name}|{n}|201{n}", UNRATED),
        ("Nr|Name|EloNat|EloInt|Fed", "{n}|{name}|0|{rating}|GER", RATED),
        ("Name|Rating points", "{name}|{rating}", RATED),
        ("Teilnehmer|EloI", "{name}|{rating}", RATED),
        ("Name|Vorname|Geburtsjahr|TWZ", "{family}|{given}|199{n}|{rating}", RATED),
        ("Отметка времени|Ваши фамилия и имя|Ваш рейтинг", "0{n}.03.2026 9:15|{name}|{rating}", RATED),
        ("Ф.И.О. участника|Г.р.|Рейтинг ФШР", "{name}|201{n}|{rating}", RATED),
    ],
)
def test_common_headers_need_no_question(header, row, players, mark):
    assert read(table(header, row, mark)) == (players, [])


@pytest.mark.parametrize(
    ("text", "asked", "answer"),
    [
        (table("Name|Elo|DWZ", "{name}|190{n}|{rating}"), ["rating"], {"rating": 3}),
        (table("Name|Strength", "{name}|{rating}"), ["rating"], {"rating": 2}),
        (table("Name|Rating on that date", "{name}|{rating}"), ["rating"], {"rating": 2}),
        (table("Kdo|Elo", "{name}|{rating}"), ["name"], {"name": (1,)}),
        (table("Kdo|Body", "{name}|{rating}"), ["name", "rating", "header"], {"name": (1,), "rating": 2, "header": 1}),
        (table("", "{name}|199{n}|{rating}"), ["rating"], {"rating": 3}),
        (table("", "{n}|{given}|{family}|{rating}"), ["name"], {"name": (2, 3)}),
        (table("", "{name}| Side {n}| {rating}"), ["name"], {"name": (1,)}),
        (table("Name|Rating|Name", "Pat {n}|{rating}|{name}"), ["name"], {"name": (3,)}),
    ],
)
def test_an_unsure_guess_is_a_question_until_it_is_answered(text, asked, answer):
    assert read(text)[1] == [f"which_{what}" for what in asked]
    assert read(text, **answer) == (RATED, [])


def test_choosing_the_name_does_not_let_an_unknown_header_in():
    text = table("Oddíl|Kdo", "Side {n}|{name}")
    assert read(text, name=(2,))[1] == ["which_header"]
    assert read(text, name=(2,), header=1) == (UNRATED, [])


def test_a_comma_in_a_header_does_not_split_the_names():
    assert read("Name, Vorname;Verein;DWZ\nMoos, Ida;SK West;1710") == ([("Moos, Ida", 1710)], [])


@pytest.mark.parametrize("written", ["1710?", "1710P7", "1710 N", "1710-112", "1710*", "(1710)", "1710/20", "1710E"])
def test_a_mark_on_a_rating_is_dropped(written):
    assert read(f"Name,Rating\nIda Moss,{written}\nTom Reed,N/A") == ([RATED[0], UNRATED[1]], [])


@pytest.mark.parametrize("written", ["1600-1800", "800-900", "171O", "about 1700"])
def test_a_range_or_a_slip_is_not_a_rating(written):
    assert read(f"Name,Rating\nIda Moss,{written}") == ([], ["bad_rating"])


@pytest.mark.parametrize(
    "note", ["# 2. Pay at the door", "Chief arbiter: Pat Lee", "Главный судья,Иванов", "See https://example.org/cup"]
)
@pytest.mark.parametrize(("header", "row"), [("Name|Rtg", "{name}|{rating}"), ("No.|Name|Rtg", "{n}|{name}|{rating}")])
def test_a_footer_is_not_a_player(header, row, note):
    assert read(f"{table(header, row)}\n\n{note}") == (RATED, [])


def test_a_name_that_stands_apart_is_asked_about():
    text = table("Name|Rating", "{name}|{rating}") + "\n\nPat Lee"
    assert read(text) == (RATED, ["unsure_line"])
    assert read(text, leave_out=(5,)) == (RATED, [])
    assert read(text, keep=(5,)) == ([*RATED, ("Pat Lee", None)], [])


def test_a_note_with_no_gap_above_it_is_not_taken_for_a_player():
    assert read("Ida Moss\nTom Reed\n#1. Pay at the door") == (UNRATED, ["unsure_line"])
    assert read(table("No.|Name|Rtg|Note", "{n}|{name}|{rating}") + "\nServer: Example,,,x") == (RATED, [])


def test_a_line_that_was_passed_over_can_be_kept():
    assert read("Ida Moss\nDirector Tom", keep=(2,)) == ([UNRATED[0], ("Director Tom", None)], [])


@pytest.mark.parametrize(
    "value", ["ida@example.org", "Ida <ida@example.org>", "3/1/2026", "9:15", "1 Mar 2026", "46082.4"]
)
def test_an_address_or_a_time_is_never_a_name(value):
    assert read(f"Who;Name\n{value};Ida Moss", name=(1,), rating=0) == ([], ["not_a_name"])
    assert read(f"Ida Moss\nTom Reed\n{value}") == (UNRATED, ["not_a_name"])


@pytest.mark.parametrize("column", ["team", "category", "rating"])
def test_an_address_is_taken_for_nothing_else_and_is_not_quoted(column):
    roster = read_roster(b"Name,Mail\nIda Moss,ida@example.org", Choice(**{column: 2}))
    assert (roster.rows, [problem.reason for problem in roster.problems]) == ((), [f"bad_{column}"])
    assert "example" not in repr(roster.problems)


def test_an_unsure_encoding_is_a_question():
    content = "Orange\nЁж".encode("cp1251")
    assert read(content)[1] == ["which_encoding"]
    assert read(content, encoding="cp1251") == ([("Orange", None), ("Ёж", None)], [])


@pytest.mark.parametrize(
    ("choice", "reason"),
    [({"team": 9}, "no_such_column"), ({"header": 9}, "no_such_line"), ({"encoding": "hex"}, "no_such_encoding")],
)
def test_a_choice_that_does_not_fit_the_file_is_named(choice, reason):
    assert read("Ida Moss", **choice)[1] == [reason]


def test_a_name_may_hold_a_flag_but_may_not_be_blank():
    isla = "Isla 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    players = f"Name,Rating\n{isla},1700\n\u3164,1600\n\u2800\ufe0f,1500\nTom Reed,1400"
    assert read(players) == ([(isla, 1700), ("Tom Reed", 1400)], ["missing_name"] * 2)
