"""CSV for a spreadsheet to open."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Where Excel splits at semicolons, as it does in Russia, a cell may also begin in the middle of a name.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ '\"]*[=+\-@])|^(?=[\t\r])")
_ESCAPED = re.compile(r"(^|;)'(?=[ '\"]*[=+\-@])")


def write_csv(rows: Iterable[Sequence[str | int | float | None]]) -> bytes:
    """UTF-8 with the mark by which Excel knows it. Text that would be run as a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def as_typed(cell: str) -> str:
    """Takes off what `write_csv`, or another program, put on to keep a cell as text."""
    if wrapped := re.fullmatch(r'="([^"]*)"', cell):
        return wrapped[1]
    return _ESCAPED.sub(r"\1", cell)


def _written(value: str | int | float | None) -> str | int | float | None:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
