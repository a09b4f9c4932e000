"""Splits CSV and pasted text into cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from fairtable_files.csv_export import as_typed
from fairtable_files.encoding import tidy
from fairtable_files.roster.headerless import unmarked
from fairtable_files.roster.headers import HEADER_WITHIN, find_header, known_words
from fairtable_files.roster.problems import MAX_COLUMNS, MAX_ROWS, Line, UnreadableRoster
from fairtable_files.roster.ratings import is_number, is_unrated

_DELIMITERS = "\t;|,"
_MAX_LINES = 5 * MAX_ROWS
_LINES_IN_A_CELL = 20
_ALIGNED = re.compile(r"(?<=\S) {2,}(?=\S)")

Numbered = Sequence[tuple[int, str]]


def read_delimited(texts: Sequence[str]) -> list[Line]:
    numbered = [(number, text) for number, text in enumerate(texts, 1) if text.strip(" \t;,")]
    if len(numbered) > _MAX_LINES:
        raise UnreadableRoster("too_many_rows", limit=MAX_ROWS)
    if numbered and (hint := re.fullmatch(r'"?sep=([^\w" ])"?[;,\s]*', numbered[0][1], re.IGNORECASE)):
        return list(_split(numbered[1:], hint[1]))
    delimiter = _delimiter(numbered)
    if delimiter == "  ":
        return list(_split([(number, _ALIGNED.sub("\t", text)) for number, text in numbered], "\t"))
    lines = list(_split(numbered, delimiter))
    if delimiter != ",":
        return lines
    header = find_header(lines)
    if header and len(header.cells) > 1:
        return _within(lines, header)
    # People put a space after a comma, and spreadsheets do not.
    typed = {number for number, text in numbered if ", " in text and not text.startswith('"')}
    # After a whole name comes something else, such as a club.
    if not header and 2 * sum(" " in line.cell(1) for line in unmarked(lines) if line.number in typed) > len(typed):
        return lines
    rated = any(is_number(line.cells[-1]) for line in lines if len(line.cells) > 1)
    return [_rejoined(line, rated) if line.number in typed else line for line in lines]


def _delimiter(numbered: Numbered) -> str:
    top = numbered[:HEADER_WITHIN]
    trials = {mark: list(_split(top, mark)) for mark in _DELIMITERS}
    trials["  "] = list(_split([(number, _ALIGNED.sub("\t", text)) for number, text in top], "\t"))
    headers = {mark: header for mark, lines in trials.items() if (header := find_header(lines)) and header.filled > 1}
    if headers:
        return max(headers, key=lambda mark: known_words(headers[mark]))
    for mark in "\t;|":
        if 2 * sum(mark in text for _, text in numbered) > len(numbered):
            return mark
    # Most lines are names alone, so the few that have a rating decide.
    rated = {mark: sum(is_number(text.rpartition(mark)[2].strip()) for _, text in numbered) for mark in ",\t;|"}
    return max(rated, key=rated.__getitem__)


def _split(numbered: Numbered, delimiter: str) -> Iterator[Line]:
    at = 0
    while at < len(numbered):
        number, text = numbered[at]
        following = (f"{text}\n" for _, text in numbered[at : at + _LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            at += reader.line_num
        except csv.Error:
            # A stray quotation mark must not swallow the players below it.
            cells = [re.sub(r'^ *"([^"]*)" *$', r"\1", cell) for cell in text.split(delimiter, MAX_COLUMNS)]
            at += 1
        line = Line(number, tuple(cell and as_typed(tidy(cell)) for cell in islice(cells, MAX_COLUMNS)))
        if any(line.cells):
            yield line


def _within(lines: list[Line], header: Line) -> list[Line]:
    """A comma too many shifts the cells, so that "Orange,1,500" would be rated 1."""
    width = len(header.cells)
    return [Line(line.number, line.cells, overflows=any(line.cells[width:])) for line in lines]


def _rejoined(line: Line, rated: bool) -> Line:
    """Puts "Surname, Name" together again."""

    def is_name(cell: str) -> bool:
        return cell[:1].isalpha() and "@" not in cell and not is_unrated(cell)

    cells = list(line.cells[:1])
    for cell in line.cells[1:]:
        failed_rating = rated and (cell.islower() or "/" in cell)
        if is_name(cell) and not failed_rating and not is_number(cells[-1]):
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return Line(line.number, tuple(cells))
