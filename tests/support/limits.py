"""The figures that the manual states, so that a test of a limit expects what a reader is told."""

import re
import resource
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

DOCS, LIMITS = Path(__file__).parents[2] / "docs", "operators/limits.md"
MIB = 2**20
_UNITS = {"KiB": 2**10, "MiB": MIB, "GiB": 2**30, "min": 60}
_SPANS = {"an hour": 3600, "a day": 86_400, "a week": 604_800, "two minutes": 120}
_FIGURE = rf"(?<![\w.])(\d+(?:,\d\d\d)*(?:\.\d+)?)(?: ({'|'.join(_UNITS)})\b)?|\b({'|'.join(_SPANS)})"

capped = [pytest.mark.usefixtures("memory_cap"), pytest.mark.timeout(120)]
"""The `pytestmark` of a file that tests limits. A runaway fails; it is no target for speed."""


def rows(page=LIMITS):
    """The cells of each row of the page's tables, without the tables' headings."""
    text = (DOCS / page).read_text("utf-8")
    lines = re.findall(r"^\|(?! ---)(.*)\|$(?!\n\| ---)", text, re.MULTILINE)
    return [tuple(cell.strip() for cell in line.split("|")) for line in lines]


def row_named(name, page=LIMITS):
    """The one row whose first cell is `name`, or else starts with it."""
    table = rows(page)
    found = [row for row in table if row[0] == name] or [row for row in table if row[0].startswith(name)]
    assert len(found) == 1, f"{len(found)} rows of docs/{page} start with {name!r}"
    return found[0]


def stated(name, column=1, page=LIMITS):
    """The figures in one cell of that row. Sizes are in bytes, and spans in seconds."""
    return _figures(row_named(name, page)[column])


def stated_in_prose(words, page=LIMITS):
    """The figures that stand for each `{}` in these words."""
    text = " ".join((DOCS / page).read_text("utf-8").split())
    found = re.search(re.escape(words).replace(r"\{\}", f"(?:{_FIGURE})"), text)
    assert found, f"docs/{page} does not say {words!r}"
    return _figures(found[0])


def _figures(text):
    return [
        _SPANS[span] if span else (float if "." in number else int)(number.replace(",", "")) * _UNITS.get(unit, 1)
        for number, unit, span in re.findall(_FIGURE, re.sub(r"`[^`]*`|\]\([^)]*\)", "", text))
    ]


@contextmanager
def memory_to_spare(size):
    """Beyond that much more than the process has now, an allocation raises MemoryError."""
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    if psutil.LINUX:
        resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, usual)
