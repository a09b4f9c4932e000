"""Reads an organiser's list of players: CSV, xlsx or pasted text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fairtable_files.characters import quote
from fairtable_files.encoding import ENCODINGS, Text, read_text
from fairtable_files.roster.columns import Choice, Column, columns_of, complete
from fairtable_files.roster.delimited import read_delimited
from fairtable_files.roster.headerless import unmarked, with_ratings_apart
from fairtable_files.roster.headers import HEADER_WITHIN, find_header, known_words
from fairtable_files.roster.notes import first_player, is_note
from fairtable_files.roster.problems import (
    MAX_BYTES,
    MAX_MIB,
    MAX_ROWS,
    PASSED_OVER,
    Line,
    RowProblem,
    UnreadableRoster,
    problem,
)
from fairtable_files.roster.ratings import is_number, is_unrated
from fairtable_files.roster.rows import MAX_NAME, Row, read_rows
from fairtable_files.roster.values import has_address, has_time
from fairtable_files.roster.xlsx import read_workbook

__all__ = ["MAX_BYTES", "MAX_NAME", "MAX_ROWS", "Choice", "Roster", "Row", "RowProblem", "read_roster"]

_NO_CHOICE = Choice()
_OTHER_FORMATS = {
    "xls": rb"\xd0\xcf\x11\xe0",
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)",
}


@dataclass(frozen=True, slots=True)
class Roster:
    rows: tuple[Row, ...] = ()
    """Those with no problem."""
    problems: tuple[RowProblem, ...] = ()
    """While there is any, nothing should be imported."""
    skipped: tuple[RowProblem, ...] = ()
    columns: dict[str, list[str]] = field(default_factory=lambda: {"name": [], "rating": []})
    """The headers that were taken for `name` and for `rating`."""
    choice: Choice = _NO_CHOICE
    """How it was read: what was chosen, with the guesses filled in."""
    file_columns: tuple[Column, ...] = ()
    first_lines: tuple[Line, ...] = ()
    """Those that could be the header."""


def read_roster(content: bytes, choice: Choice = _NO_CHOICE) -> Roster:
    """Never raises: whatever is wrong with the file, or unsure, is among the problems."""
    try:
        lines, text, other_sheets = _open(content, choice.encoding)
    except UnreadableRoster as error:
        return Roster(problems=(error.problem,), choice=choice)
    choice = replace(choice, encoding=text.encoding if text else None)
    try:
        roster = _read(lines, choice)
    except UnreadableRoster as error:
        roster = Roster(problems=(error.problem,), choice=choice)
    # Letters in a column that is not imported need no question.
    matters = roster.problems or not all(f"{row.name}{row.team}{row.category}".isascii() for row in roster.rows)
    asked = [problem(None, "which_encoding", encoding=text.encoding)] if text and not text.sure and matters else []
    return replace(
        roster,
        problems=(*asked, *roster.problems),
        skipped=(*other_sheets, *roster.skipped),
        first_lines=tuple(lines[:HEADER_WITHIN]),
    )


def _open(content: bytes, encoding: str | None) -> tuple[list[Line], Text | None, list[RowProblem]]:
    if len(content) > MAX_BYTES:
        raise UnreadableRoster("too_large", limit=MAX_MIB)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        sheets = read_workbook(content)
        chosen = max(sheets, key=lambda title: min(known_words(find_header(sheets[title])), 2), default="")
        others = [problem(None, "other_sheet", text=title) for title in sheets if title != chosen]
        return sheets.get(chosen, []), None, others
    if content.startswith(b"\xd0\xcf") and "EncryptedPackage".encode("utf-16-le") in content:
        raise UnreadableRoster("unreadable")
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, content):
            raise UnreadableRoster("unsupported_format", format=kind)
    if encoding not in (None, *ENCODINGS):
        raise UnreadableRoster("no_such_encoding", encoding=encoding)
    if (text := read_text(content, encoding)) is None:
        raise UnreadableRoster("unsupported_format", format="binary")
    return read_delimited(text.lines), text, []


def _read(lines: Sequence[Line], asked: Choice) -> Roster:
    header, sure_of_header = _header(lines, asked.header)
    body, titles = _body(lines, header, asked)
    columns = columns_of(header, body)
    choice, unsure = complete(replace(asked, header=header.number if header else 0), columns)
    if not sure_of_header:
        unsure.append("header")
    results = [*titles, *(read_rows(body, choice) if choice.name else ())]
    rows = tuple(row for row in results if isinstance(row, Row))
    said = sorted((one for one in results if isinstance(one, RowProblem)), key=lambda one: one.line or 0)
    skipped = tuple(one for one in said if one.reason in PASSED_OVER)
    if len(rows) > MAX_ROWS or len(said) > MAX_ROWS:
        raise UnreadableRoster("too_many_rows", limit=MAX_ROWS)
    headers = {column.number: quote(column.header) for column in columns}
    chosen = (*(choice.name or ()), choice.rating, choice.team, choice.category, choice.email)
    problems = [problem(None, "no_such_column", column=number) for number in chosen if number and number not in headers]
    problems += [problem(None, f"which_{what}") for what in unsure if body]
    problems += [one for one in said if one.reason not in PASSED_OVER]
    if not rows and not problems:
        problems.append(problem(None, "no_names"))
    taken = {
        key: [headers[number] for number in numbers if number in headers] if header else []
        for key, numbers in (("name", choice.name or ()), ("rating", (choice.rating or 0,)))
    }
    return Roster(rows, tuple(problems), skipped, taken, choice, tuple(columns))


def _header(lines: Sequence[Line], chosen: int | None) -> tuple[Line | None, bool]:
    """The header, and whether that is sure."""
    if chosen is not None:
        header = next((line for line in lines if line.number == chosen), None)
        if chosen and not header:
            raise UnreadableRoster("no_such_line", header=chosen)
        return header, True
    if header := find_header(lines):
        return header, True
    start = first_player(lines)
    table = [line for line in lines if line.number >= start and not is_note(line)]
    if len(table) < 2 or table[0].filled < 2 or any(_is_data(cell) for cell in table[0].cells if cell):
        return None, True
    # Words alone in several cells may be a header that is not known, and surely are if figures stand below them.
    top = table[0]
    figures = any(column.mostly(_is_data) and column.header for column in columns_of(top, table[1:]))
    return top if figures else None, False


def _is_data(cell: str) -> bool:
    return is_number(cell) or is_unrated(cell) or has_address(cell) or has_time(cell)


def _body(lines: Sequence[Line], header: Line | None, choice: Choice) -> tuple[list[Line], list[RowProblem]]:
    """The lines that may be players, and the titles and notes among the rest."""
    start, kept = header.number if header else first_player(lines), set(choice.keep)
    body, titles = [], []
    for line in lines:
        if header and line.text == header.text:
            continue
        if line.number not in kept and (line.number < start or is_note(line)):
            titles.append(problem(line.number, "title", text=line.text))
        elif not re.fullmatch(r"\d{1,4}[.)]", line.text):
            body.append(line)
    return unmarked(body) if header else with_ratings_apart(unmarked(body)), titles
