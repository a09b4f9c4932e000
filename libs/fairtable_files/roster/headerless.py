"""Lists as people type them: numbered, or with a rating after the name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from fairtable_files.roster.problems import Line

_MARKER = re.compile(r"\d{1,4} ?[.)] ?(?=[^\d\s])|#?\d{1,4}(?: ?[-–—:])? (?=\D)|[-–—•*·] ")
_TRAILING_NUMBER = re.compile(r"(.{1,200}?)(?: ?[-–—:])? [(\[]?(\d{1,4})[?*]?[)\]]?")


def unmarked(lines: Sequence[Line]) -> list[Line]:
    """Without the numbers or bullets of a list. A lone "50 Cent" keeps his."""
    markers = [_MARKER.match(line.cell(1)) for line in lines]
    count = sum(map(bool, markers))
    if 2 * count <= len(lines) or (count == 1 and not lines[0].cell(1).startswith(("1.", "1)"))):
        return list(lines)
    return [
        replace(line, cells=(line.cells[0][marker.end() :], *line.cells[1:])) if marker else line
        for line, marker in zip(lines, markers, strict=True)
    ]


def with_ratings_apart(lines: Sequence[Line]) -> list[Line]:
    """Splits "Orange 1500" and "Orange (1500)", but not "Player 100" and "Player 101"."""
    if any(any(line.cells[1:]) for line in lines):
        return list(lines)
    found = [_TRAILING_NUMBER.fullmatch(line.cell(1)) for line in lines]
    ratings = [match for match in found if match and len(match[2]) > 2]
    bracketed = all(match[0].endswith((")", "]")) for match in ratings)
    distinct = 2 * len({match[1] for match in ratings}) > max(len(ratings), 2)
    if not bracketed and not (distinct and 2 * len(ratings) >= len(lines)):
        return list(lines)
    return [
        replace(line, cells=(match[1], match[2])) if match and len(match[2]) > 2 else line
        for line, match in zip(lines, found, strict=True)
    ]
