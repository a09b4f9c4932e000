"""The check that `make lint` and `make page` run on the page's message catalogues."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def check(tmp_path):
    """Runs the check on a copy in which some catalogues have changes. None removes a message."""
    shutil.copytree(ROOT / "web", tmp_path / "web")
    for game in "fairtable_boop", "fairtable_bugrace":
        for part in "web", "messages":
            shutil.copytree(ROOT / "games" / game / part, tmp_path / "games" / game / part)
    (pictures := tmp_path / "libs/fairtable_pictures").mkdir(parents=True)
    shutil.copy(ROOT / "libs/fairtable_pictures/messages.json", pictures)

    def run(languages, changes, folder="web/i18n/locales"):
        for language in languages:
            file = tmp_path / folder / f"{language}.json"
            messages = json.loads(file.read_bytes()) | changes
            file.write_text(json.dumps({key: text for key, text in messages.items() if text is not None}))
        command = ["node", ROOT / "web/build/catalogues.js"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60, check=False)

    return run


def test_the_catalogues_pass_as_they_are(check):
    done = check(["en", "ru"], {})
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("languages", "changes", "fault"),
    [
        (["ru"], {"lobby.title": None}, "ru.json: lobby.title is missing"),
        (["ru"], {"lobby.extra": "Extra"}, "ru.json: lobby.extra is not in en.json"),
        (["ru"], {"result.winner": "{who}"}, "ru.json: result.winner has the arguments (who), and needs (name)"),
        (["ru"], {"result.winner": "{name"}, "ru.json: result.winner cannot be read"),
        (["en"], {"common.playerCount": "{count, plural, few {#} other {#}}"}, "common.playerCount cannot be read"),
        (["ru"], {"picture.player": "{number, plural, other {#}}"}, "picture.player may have only plain {arguments}"),
        (["en", "ru"], {"lobby.extra": "Extra"}, "en.json: lobby.extra is not used"),
        (["en", "ru"], {"result.winner": "{who}"}, "arguments.d.ts is out of date"),
        (["ru"], {"picture.bot": "robot"}, "messages.json is out of date"),
    ],
)
def test_a_faulty_catalogue_fails_the_check(check, languages, changes, fault):
    done = check(languages, changes)
    assert done.returncode == 1
    assert fault in done.stderr


def test_a_games_messages_have_the_same_checks(check):
    folder = "games/fairtable_boop/messages"
    assert "fairtable_boop/web/arguments.d.ts is out of date" in check(["en", "ru"], {"bed": "{size}"}, folder).stderr
    faults = check(["en"], {"extra": "Extra", "bed": "The bed"}, folder).stderr
    assert f"{folder}/en.json: extra is not used" in faults
    assert f"{folder}/ru.json: extra is missing" in faults
    assert f"{folder}/ru.json: bed has the arguments (size), and needs ()" in faults
