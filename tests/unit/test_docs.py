"""The README and the manual lead only to pages, headings and files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FOLDERS = r"\.ci|client|deploy|docs|games|libs|locks|protos|services|tests|tools|web"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def missing_paths(page):
    """A word in capitals, as in `services/fairtable_KIND`, stands for any name."""
    for path in re.findall(rf"(?<=[`\s=])(?:{FOLDERS})/[\w./*-]*[\w*]", page.read_text("utf-8")):
        if not any(ROOT.glob(re.sub(r"(?!README)\b[A-Z]{4,}|(?<=_)[A-Z]{4,}", "*", path))):
            yield path


@each_page
def test_links_resolve(page):
    assert not list(broken_links(page))


@each_page
def test_named_paths_exist(page):
    assert not list(missing_paths(page))


def test_what_is_missing_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n[a](#a-title) [b](#gone) [c](gone.md) `tests/unit/` `libs/fairtable_NAME/gone.py`")
    assert list(broken_links(page)) == ["#gone", "gone.md"]
    assert list(missing_paths(page)) == ["libs/fairtable_NAME/gone.py"]
