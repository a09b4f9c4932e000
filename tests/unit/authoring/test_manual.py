"""The tutorial builds the example, and the manual's other games work."""

import re
import runpy
from functools import partial

import pytest

import fairtable_authoring
from fairtable_authoring.guard import Watchdog
from fairtable_authoring.job import Job
from fairtable_authoring.random_games import check_random_games
from tests.support.installed_games import ROOT, installed

EXAMPLE = ROOT / "examples/four-in-a-row"
SOURCE = (EXAMPLE / "four_in_a_row/__init__.py").read_text("utf-8")
TESTS = EXAMPLE / "tests/test_four_in_a_row.py"
TUTORIAL = "docs/developers/adding-a-game.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


def lines(text):
    return [line for line in text.splitlines() if line]


def report_on(tmp_path, game, source, its_class):
    (tmp_path / f"{tmp_path.name}.py").write_text(source, "utf-8")
    with installed(tmp_path, f"{game} = {tmp_path.name}:{its_class}"):
        return check_random_games(Job(game, moves=40), Watchdog())[0]


def test_the_tutorials_pieces_make_the_example():
    *pieces, tests = blocks(TUTORIAL, "python")
    assert lines("".join(pieces)) == lines(SOURCE)
    assert TESTS.read_text("utf-8").startswith(tests)
    assert blocks(TUTORIAL, "toml")[0] in (EXAMPLE / "pyproject.toml").read_text("utf-8")
    assert blocks(TUTORIAL, "json") == [(EXAMPLE / "four_in_a_row/messages/ru.json").read_text("utf-8")]
    assert len(SOURCE.splitlines()) < 150


def test_the_tutorials_mistake_is_reported_as_it_says(tmp_path):
    broken = SOURCE.replace("[list(disc) for disc in position.line]", "list(position.line)")
    assert [f"{report_on(tmp_path, 'four-in-a-row', broken, 'FourInARow')}\n"] == blocks(TUTORIAL, "text")


@pytest.mark.parametrize("name", re.findall(r"^def (test_\w+)", TESTS.read_text("utf-8"), re.MULTILINE))
def test_the_examples_own_tests_pass(tmp_path, monkeypatch, name):
    monkeypatch.setattr(fairtable_authoring, "check_game", partial(fairtable_authoring.check_game, moves=100))
    with installed(tmp_path, "four-in-a-row"):
        runpy.run_path(TESTS)[name]()


def test_the_references_card_game_passes(tmp_path):
    [source] = [block for block in blocks("docs/reference/game.md", "python") if "class Showdown" in block]
    report = report_on(tmp_path, "showdown", source, "Showdown")
    assert report.fault is None and "the public sees 0, seat 0 sees 2 and ALL sees 4" in str(report)
