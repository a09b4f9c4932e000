"""Reads an organiser's list of players: CSV, xlsx or pasted text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from fairtable_files.encoding import lines_of
from fairtable_files.roster.delimited import read_delimited
from fairtable_files.roster.headerless import guess_columns, unmarked, with_ratings_apart
from fairtable_files.roster.headers import Columns, find_header, first_player, fullness, is_note, is_total
from fairtable_files.roster.problems import (
    MAX_BYTES,
    MAX_MIB,
    MAX_ROWS,
    Line,
    RowProblem,
    UnreadableRoster,
    problem,
    quote,
)
from fairtable_files.roster.ratings import is_number, is_unrated, rating_in
from fairtable_files.roster.xlsx import read_workbook

__all__ = ["MAX_BYTES", "MAX_NAME", "MAX_ROWS", "Roster", "Row", "RowProblem", "read_roster"]

MAX_NAME = 64

_OTHER_FORMATS = {
    "xls": rb"\xd0\xcf\x11\xe0",
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)",
}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|Н/Д|(REF|VALUE|NAME|NUM|NULL|DIV/0|ИМЯ|ЗНАЧ|ССЫЛКА)[!?])|[? ]*\?\?[? ]*")
# Persian and emoji need the two joiners.
_JOINERS = dict.fromkeys((0x200C, 0x200D))


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    name: str
    rating: int | None


@dataclass(frozen=True, slots=True)
class Roster:
    rows: tuple[Row, ...] = ()
    """Those with no problem."""
    problems: tuple[RowProblem, ...] = ()
    """While there is any, nothing should be imported."""
    skipped: tuple[RowProblem, ...] = ()
    columns: dict[str, list[str]] = field(default_factory=lambda: {"name": [], "rating": []})
    """The headers that were taken for `name` and for `rating`."""


def read_roster(content: bytes) -> Roster:
    """Never raises: whatever is wrong with the file is among the problems."""
    try:
        lines, skipped = _open(content)
        columns, players = _find_players(lines, skipped)
    except UnreadableRoster as error:
        return Roster(problems=(error.problem,))
    results = list(_check_rows(players, columns))
    return Roster(
        tuple(row for row in results if isinstance(row, Row)),
        tuple(row for row in results if isinstance(row, RowProblem)),
        tuple(sorted(skipped, key=lambda passed: passed.line or 0)),
        {
            key: [quote(columns.header.cell(at)) for at in taken if at is not None] if columns.header else []
            for key, taken in (("name", columns.name), ("rating", (columns.rating,)))
        },
    )


def _open(content: bytes) -> tuple[list[Line], list[RowProblem]]:
    if len(content) > MAX_BYTES:
        raise UnreadableRoster("too_large", limit=MAX_MIB)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        sheets = read_workbook(content)
        chosen = max(sheets, key=lambda title: min(fullness(find_header(sheets[title]))[0], 2), default="")
        return sheets.get(chosen, []), [problem(None, "other_sheet", text=title) for title in sheets if title != chosen]
    if content.startswith(b"\xd0\xcf") and "EncryptedPackage".encode("utf-16-le") in content:
        raise UnreadableRoster("unreadable")
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, content):
            raise UnreadableRoster("unsupported_format", format=kind)
    if (texts := lines_of(content)) is None:
        raise UnreadableRoster("unsupported_format", format="binary")
    return read_delimited(texts), []


def _find_players(lines: Sequence[Line], skipped: list[RowProblem]) -> tuple[Columns, list[Line]]:
    """Finds the columns and the players' lines, and adds the other lines to `skipped`."""
    columns = find_header(lines)
    header = columns.header if columns else None
    if columns and header and header.cells.count(header.cells[columns.name[0]]) > 1:
        # Two lists side by side: reading one would lose the other.
        raise UnreadableRoster("unclear_columns", header.number, text=header.text)
    start = header.number if header else first_player(lines)
    players: list[Line] = []
    for line in lines:
        filled = [cell for cell in line.cells if cell]
        name = _name(line, columns) if columns else ""
        if header and line.text == header.text:
            continue
        if line.number < start or is_note(line):
            skipped.append(problem(line.number, "title", text=line.text))
        elif is_total(name) or (is_total(filled[0]) and (not name or is_number(name))):
            skipped.append(problem(line.number, "total", text=line.text))
        elif name or not _is_only_numbered(line, columns):
            players.append(line)
    if len(players) > MAX_ROWS or len(skipped) > MAX_ROWS:
        raise UnreadableRoster("too_many_rows", limit=MAX_ROWS)
    if not players:
        raise UnreadableRoster("no_names")
    if columns:
        return columns, unmarked(players)
    players = with_ratings_apart(unmarked(players))
    return guess_columns(players), players


def _is_only_numbered(line: Line, columns: Columns | None) -> bool:
    """A form's rows are numbered before anyone has signed up."""
    numbered = is_number(line.cells[0]) and not any(line.cells[1:])
    return numbered and (columns.rating != 0 if columns else len(line.cells) > 1 or line.text.endswith((".", ")")))


def _name(line: Line, columns: Columns) -> str:
    return " ".join(filter(None, map(line.cell, columns.name)))


def _check_rows(players: Sequence[Line], columns: Columns) -> Iterator[Row | RowProblem]:
    seen: dict[str, int] = {}
    for line in players:
        name, written = _name(line, columns), line.cell(columns.rating)
        rating, first = rating_in(written), seen.setdefault(name.casefold(), line.number)
        visible = name.translate(_JOINERS)
        if line.overflows:
            yield problem(line.number, "unclear_columns", text=line.text)
        elif not visible.strip():
            yield problem(line.number, "missing_name")
        elif not visible.isprintable() or "\ufffd" in name or _SPREADSHEET_ERROR.fullmatch(name[:MAX_NAME]):
            yield problem(line.number, "bad_name", name=name)
        elif len(name) > MAX_NAME:
            yield problem(line.number, "long_name", name=name, limit=MAX_NAME)
        elif first != line.number:
            yield problem(line.number, "duplicate_name", name=name, first=first)
        elif rating is None and not is_unrated(written):
            yield problem(line.number, "bad_rating", value=written)
        else:
            yield Row(line.number, name, rating)
