"""Rosters with no header, whose columns are known only by what is in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from fairtable_files.roster.headers import Columns
from fairtable_files.roster.problems import Line, UnreadableRoster
from fairtable_files.roster.ratings import is_number, is_unrated

_MARKER = re.compile(r"\d{1,4} ?[.)] ?(?=[^\d\s])|#?\d{1,4}(?: ?[-–—:])? (?=\D)|[-–—•*·] ")
_TRAILING_NUMBER = re.compile(r"(.{1,200}?)(?: ?[-–—:])? [(\[]?(\d{1,4})[)\]]?")


def unmarked(lines: Sequence[Line]) -> list[Line]:
    """Without the numbers or bullets of a list. A lone "50 Cent" keeps his."""
    markers = [_MARKER.match(line.cell(0)) for line in lines]
    count = sum(map(bool, markers))
    if 2 * count <= len(lines) or (count == 1 and not lines[0].cell(0).startswith(("1.", "1)"))):
        return list(lines)
    return [
        replace(line, cells=(line.cells[0][marker.end() :], *line.cells[1:])) if marker else line
        for line, marker in zip(lines, markers, strict=True)
    ]


def with_ratings_apart(lines: Sequence[Line]) -> list[Line]:
    """Splits "Orange 1500" and "Orange (1500)", but not "Player 100" and "Player 101"."""
    if any(any(line.cells[1:]) for line in lines):
        return list(lines)
    found = [_TRAILING_NUMBER.fullmatch(line.cell(0)) for line in lines]
    ratings = [match for match in found if match and len(match[2]) > 2]
    bracketed = all(match[0].endswith((")", "]")) for match in ratings)
    distinct = 2 * len({match[1] for match in ratings}) > max(len(ratings), 2)
    if not bracketed and not (distinct and 2 * len(ratings) >= len(lines)):
        return list(lines)
    return [
        replace(line, cells=(match[1], match[2])) if match and len(match[2]) > 2 else line
        for line, match in zip(lines, found, strict=True)
    ]


def guess_columns(lines: Sequence[Line]) -> Columns:
    width = max(len(line.cells) for line in lines)
    filled = {at: cells for at in range(width) if (cells := [line.cell(at) for line in lines if line.cell(at)])}

    def mostly(column: int, holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(cell)) for cell in filled[column]) >= len(filled[column])

    numbers = [at for at in filled if mostly(at, lambda cell: is_number(cell) or is_unrated(cell))]
    words = [at for at in filled if at not in numbers and not mostly(at, re.compile(r"\w@\w").search)]
    if not words:
        raise UnreadableRoster("no_names")
    # Small numbers before the name only count the rows.
    ratings = [at for at in numbers if at > words[0] or not _counts_rows(filled[at])]
    name = words[:1]
    if len(words) > 1 and not mostly(words[0], lambda cell: " " in cell):
        second = filled[words[1]]
        # A surname and a given name, unless the second is a club that most of them share.
        name = words if len(words) == 2 and words[1] == words[0] + 1 and 2 * len(set(second)) > len(second) else []
        if any(cell.islower() for cell in second) and not any(cell.islower() for cell in filled[words[0]]):
            name = []
    if not name or len(ratings) > 1:
        fullest = max(lines, key=lambda line: line.filled)
        raise UnreadableRoster("unclear_columns", fullest.number, text=fullest.text)
    return Columns(tuple(name), ratings[0] if ratings else None)


def _counts_rows(cells: Sequence[str]) -> bool:
    numbers = [int(digits) for cell in cells if (digits := re.sub(r"\D", "", cell)[:9])]
    return max(numbers, default=0) < len(numbers) + 100
