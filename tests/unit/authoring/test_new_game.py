"""`fairtable new-game`."""

import runpy
import subprocess
import sys
import tomllib
from functools import partial

import pytest

import fairtable_authoring
from fairtable_cli.main import main
from tests.support.installed_games import ROOT, installed


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def entry_point(folder):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    [(name, target)] = project["entry-points"]["fairtable.games"].items()
    return f"{name} = {target}"


def test_a_new_game_passes_its_own_tests_and_the_linter(tmp_path, capsys, monkeypatch):
    assert main(["new-game", "my-1st-game"]) == 0
    assert "  fairtable check-game my-1st-game\n" in capsys.readouterr().out
    folder = tmp_path / "my-1st-game"
    assert entry_point(folder) == "my-1st-game = my_1st_game:My1stGame"
    assert "$" not in "".join(file.read_text() for file in folder.rglob("*.*"))
    monkeypatch.setattr(fairtable_authoring, "check_game", partial(fairtable_authoring.check_game, moves=50))
    with installed(folder, entry_point(folder)):
        tests = runpy.run_path(folder / "tests/test_my_1st_game.py")
        tests["test_three_in_a_row_win"]()
        tests["test_what_every_game_must_pass"]()
    for tool in "check", "format --check":
        ruff = [sys.executable, "-m", "ruff", *tool.split(), "--no-cache", "--config", ROOT / "pyproject.toml"]
        assert subprocess.run([*ruff, folder], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(("name", "its_class"), [("grid", "GridRules"), ("none", "NoneRules"), ("go", "Go")])
def test_its_class_takes_no_name_that_its_code_needs(tmp_path, name, its_class):
    assert main(["new-game", name]) == 0
    rules = runpy.run_path(tmp_path / name / name / "__init__.py")[its_class]()
    assert rules.layout(rules.view(rules.start(2, {}), None))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, "cannot be a game's name") for name in ("Go", "2048", "../up", "a b", "", "a--b", "x" * 33, "го")),
        ("boop", "already installed"),
        ("high_card", "already installed"),
        ("fairtable-chess", "the platform's"),
        *((name, "Python already uses") for name in ("random", "pass", "winreg", "pytest", "tests")),
        ("pyyaml", "would replace the package"),
    ],
)
def test_a_name_that_cannot_work_is_refused_and_nothing_is_written(tmp_path, tmp_path_factory, capsys, name, words):
    with installed(tmp_path_factory.mktemp("games"), "high-card"):
        assert main(["new-game", name]) == 2
    assert words in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_nothing_is_overwritten(tmp_path, capsys):
    assert main(["new-game", "nim"]) == 0
    (rules := tmp_path / "nim/nim/__init__.py").write_text("mine")
    assert main(["new-game", "nim"]) == 2
    assert "nim already exists here" in capsys.readouterr().err and rules.read_text() == "mine"
