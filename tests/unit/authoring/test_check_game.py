"""`fairtable check-game` and its Python function, with the processes that they start."""

import pytest

from fairtable_authoring import GameBroken, check_game
from fairtable_authoring.guard import Broken, Watchdog
from fairtable_authoring.loading import check_loading
from fairtable_cli.main import main
from tests.support.installed_games import installed

SOUND = "from tests.support.games.faulty_games import Counting as Rules\n"


def faulty(tmp_path, name):
    return installed(tmp_path, f"faulty = tests.support.games.faulty_games:{name}")


def test_a_sound_game_passes_though_it_prints(tmp_path, capsys):
    with faulty(tmp_path, "Prints"):
        assert main(["check-game", "faulty", "--moves", "1", "--seed", "7", "--skip", "replay"]) == 0
    said = capsys.readouterr().out
    assert "ok      secrecy" in said and "skipped replay" in said and "debugging" not in said
    assert "standard, 2 seats: 3 games" in said and said.endswith("from seed 7.\n")


def test_the_order_of_a_set_is_found_in_another_process_and_the_printed_test_fails_too(tmp_path, capsys):
    with faulty(tmp_path, "FollowsASet"):
        assert main(["check-game", "faulty", "--moves", "1"]) == 1
        said, pasted = capsys.readouterr().out, {}
        assert 'fails the check "purity"' in said and "In another process, `view(state, None)`" in said
        exec(said.partition("put right:")[2], pasted)
        with pytest.raises(GameBroken, match="In another process") as broken:
            pasted["test_purity"]()
    assert len(broken.value.report.fault.script.calls) == 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("LoopsAtTheStart", r"(?s)`view\(state, None\)` has not returned after 2 seconds.*faulty_games.py.*in show"),
        ("Dies", "died, with the status 3"),
    ],
)
def test_a_game_that_hangs_or_dies_is_reported(tmp_path, name, words):
    with faulty(tmp_path, name), pytest.raises(GameBroken, match=words):
        check_game("faulty")


def test_a_game_that_is_not_installed_is_told_how_to_be(capsys):
    assert main(["check-game", "chess"]) == 1
    assert "pip install --editable ." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "words", "line"),
    [
        ({}, "names MODULE:Rules, which is not there: No module named", ""),
        ({"__init__.py": ""}, "which is not there: module 'MODULE' has no attribute 'Rules'", ""),
        ({"__init__.py": "class Rules(:"}, "SyntaxError", ""),
        ({"__init__.py": "\nimport no_such_library"}, "No module named 'no_such_library'", "line 2"),
        ({"__init__.py": "from fairtable_rules import SimpleGame as Rules"}, "abstract method", ""),
        ({"__init__.py": SOUND + "class Rules(Rules): id = 'faulty'"}, "`id` must be", ""),
        ({"__init__.py": SOUND, "messages/ru.json": "{"}, "messages/ru.json cannot be read", ""),
        ({"__init__.py": SOUND, "messages/en.json": '{"a": {}}'}, "one flat object of texts", ""),
        ({"__init__.py": SOUND, "ai.py": "1 / 0"}, "ZeroDivisionError", "ai.py"),
    ],
)
def test_a_package_that_fails_to_load_is_explained(tmp_path, files, words, line):
    module = tmp_path.name
    for name, text in files.items():
        (tmp_path / module / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / module / name).write_text(text)
    with installed(tmp_path, f"faulty = {module}:Rules"), pytest.raises(Broken) as broken:
        check_loading("faulty", Watchdog())
    assert words.replace("MODULE", module) in broken.value.why and line in broken.value.trace


@pytest.mark.parametrize("flags", [["--moves", "0"], ["--seconds", "nan"], ["--seconds", "1e99"]])
def test_a_senseless_figure_is_refused(flags, capsys):
    assert main(["check-game", "chess", *flags]) == 2
    assert "--moves must be at least 1" in capsys.readouterr().err


def test_a_check_that_does_not_exist_cannot_be_skipped():
    with pytest.raises(ValueError, match="'secrets' is not a check"):
        check_game("chess", skip=["secrets"])
