"""A roster's lines as players."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairtable_files.characters import NEEDED_INVISIBLES, is_blank
from fairtable_files.roster.columns import Choice
from fairtable_files.roster.notes import footer, is_total, reads_like_a_note
from fairtable_files.roster.problems import Line, RowProblem, problem
from fairtable_files.roster.ratings import is_number, is_unrated, rating_in
from fairtable_files.roster.values import address_in, has_address, has_time

MAX_NAME = 64

_SPREADSHEET_ERROR = re.compile(r"#(N/A|Н/Д|(REF|VALUE|NAME|NUM|NULL|DIV/0|ИМЯ|ЗНАЧ|ССЫЛКА)[!?])|[? ]*\?\?[? ]*")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    name: str
    rating: int | None
    team: str | None = None
    category: str | None = None
    email: str | None = None
    """It may be no address. That stops no import, since most events mail nothing."""


def read_rows(lines: Sequence[Line], choice: Choice) -> Iterator[Row | RowProblem]:
    """A problem whose reason is in `PASSED_OVER` does not stop the import."""
    seen: dict[str, int] = {}
    kept, left_out = set(choice.keep), set(choice.leave_out)
    below = footer([line for line in lines if not _is_total(line, choice)])
    last = max((line.number for line in lines if _name(line, choice)), default=0)
    for line in lines:
        name, guessed = _name(line, choice), line.number not in kept
        if line.number in left_out:
            yield problem(line.number, "left_out", text=name or line.text)
        elif guessed and _is_total(line, choice):
            yield problem(line.number, "total", text=line.text)
        elif not name and line.filled == 1 and is_number(line.text) and not line.cell(choice.rating):
            # A form's rows are numbered before anyone has signed up.
            continue
        elif guessed and _is_footer(line, name, line.number > last, line.number in below):
            yield problem(line.number, "title", text=line.text)
        elif fault := _fault(line, name, choice):
            yield fault
        elif guessed and (line.number in below or reads_like_a_note(name)):
            yield problem(line.number, "unsure_line", text=line.text)
        elif (first := seen.setdefault(name.casefold(), line.number)) != line.number:
            yield problem(line.number, "duplicate_name", name=name, first=first)
        else:
            team, category = (
                None if is_blank(cell) else cell for cell in map(line.cell, (choice.team, choice.category))
            )
            email = address_in(line.cell(choice.email))
            yield Row(line.number, name, rating_in(line.cell(choice.rating)), team, category, email)


def _name(line: Line, choice: Choice) -> str:
    return " ".join(filter(None, map(line.cell, choice.name or ())))


def _is_total(line: Line, choice: Choice) -> bool:
    name = _name(line, choice)
    return is_total(name) or (is_total(next(filter(None, line.cells), "")) and (not name or is_number(name)))


def _is_footer(line: Line, name: str, after_the_names: bool, stands_apart: bool) -> bool:
    if name:
        return stands_apart and reads_like_a_note(name)
    first = next(filter(None, line.cells), "")
    return after_the_names and not is_number(first) and (line.filled == 1 or reads_like_a_note(first))


def _fault(line: Line, name: str, choice: Choice) -> RowProblem | None:
    if line.overflows:
        return problem(line.number, "unclear_columns", text=line.text)
    if is_blank(name):
        return problem(line.number, "missing_name")
    if has_address(name) or any(has_time(line.cell(column)) for column in choice.name or ()):
        return problem(line.number, "not_a_name")
    if not _is_legible(name):
        return problem(line.number, "bad_name", name=name)
    if len(name) > MAX_NAME:
        return problem(line.number, "long_name", name=name, limit=MAX_NAME)
    if rating_in(written := line.cell(choice.rating)) is None and not is_unrated(written):
        return problem(line.number, "bad_rating", value=written)
    for reason, text in (("bad_team", line.cell(choice.team)), ("bad_category", line.cell(choice.category))):
        if has_address(text) or len(text) > MAX_NAME or not _is_legible(text):
            return problem(line.number, reason, value=text, limit=MAX_NAME)
    return None


def _is_legible(text: str) -> bool:
    printable = NEEDED_INVISIBLES.sub("", text).isprintable() and "\ufffd" not in text
    return printable and not _SPREADSHEET_ERROR.fullmatch(text[:MAX_NAME])
