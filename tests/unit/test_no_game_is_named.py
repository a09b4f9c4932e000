"""The platform knows its own two games only as it knows any other: through their entry points."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ("libs", "protos", "services", "web")
ALLOWED = (
    "libs/fairtable_cli/demos/",
    # Their earlier names, which programs still import.
    "libs/fairtable_rules/boop/",
    "libs/fairtable_rules/bugrace/",
    # Built from web/, which is checked.
    "services/fairtable_gateway/page/",
)
NAMES = re.compile(r"boop|bug[\W_]?race|гонк\w* жуков", re.IGNORECASE)


def mentions(root):
    found = []
    for file in sorted(file for folder in SHARED for file in (root / folder).rglob("*") if file.is_file()):
        path = file.relative_to(root).as_posix()
        if not path.startswith(ALLOWED) and "__pycache__" not in file.parts:
            lines = [path, *file.read_bytes().decode(errors="ignore").splitlines()]
            found += [f"{path}:{number}" for number, line in enumerate(lines) if NAMES.search(line)]
    return found


def test_no_service_library_proto_or_shared_part_of_the_page_names_a_game():
    found = mentions(ROOT)
    assert not found, "Move this to the game's package in games/:\n" + "\n".join(found)


def test_every_allowed_place_is_still_there():
    assert [place for place in (*SHARED, *ALLOWED) if not (ROOT / place).is_dir()] == []


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("services/fairtable_feed/commentary.py", 'import re\nif game != "bugrace":', 2),
        ("libs/fairtable_rules/boop_helpers.py", "", 0),
        ("protos/fairtable_proto/v1/bots.proto", "// As in Bug Race.", 1),
        ("web/lobby.css", ".boop-bed {}", 1),
        ("web/i18n/locales/ru.json", '{"title": "В Гонках жуков"}', 1),
    ],
)
def test_the_check_finds_a_name_except_where_it_is_allowed(tmp_path, path, text, line):
    for file in tmp_path / path, tmp_path / ALLOWED[0] / "boop.py":
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    assert mentions(tmp_path) == [f"{path}:{line}"]
