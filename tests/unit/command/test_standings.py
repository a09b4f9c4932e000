"""`fairtable standings`."""

import json

import pytest

from fairtable_cli.main import main

REPORT = """012 Club night
001    1      Orange                            1500                             0.5    3     2 w 0     3 b =
001    2      Beetle                            1400                             2.0    1     1 b 1  0000 - U
001    3      Ant                                                                1.5    2  0000 - U     1 w =
"""


@pytest.fixture
def run(tmp_path, capsys):
    def standings(text, *options):
        if text is not None:
            (tmp_path / "night.trf").write_text(text)
        return main(["standings", str(tmp_path / "night.trf"), *options]), *capsys.readouterr()

    return standings


def test_json_is_a_list_in_rank_order(run):
    status, out, err = run(REPORT, "--json")
    keys = ("start_number", "name", "points", "buchholz_cut1", "buchholz", "sonneborn_berger")
    rows = [(2, "Beetle", 2, 1, 1.5, 1.5), (3, "Ant", 1.5, 1, 1.5, 1.25), (1, "Orange", 0.5, 2, 3.5, 0.75)]
    assert (status, json.loads(out), err) == (0, [dict(zip(keys, row, strict=True)) for row in rows], "")


def test_the_table_cannot_steer_the_terminal(run):
    assert run(REPORT.replace("Beetle", "\x1b[2Jle"))[1].splitlines()[:3] == [
        "Club night",
        "Rank  No.  Name    Points  Cut-1  Buchholz   S-B  Direct  Wins",
        "   1    2  ?[2Jle       2      1       1.5   1.5       0     2",
    ]


def test_wrong_points_are_pointed_out(run):
    status, _, err = run(REPORT.replace("2.0", "1.0"))
    assert status == 0
    assert "line 3: it gives 1 points, but the results add up to 2" in err


@pytest.mark.parametrize(("text", "said"), [(None, "No such file"), ("Name,Rating", "it has no players")])
def test_an_unreadable_file_is_said_in_one_line(run, text, said):
    status, out, err = run(text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err
