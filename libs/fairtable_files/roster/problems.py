"""What is said of a roster's lines. The page translates `reason` and `params`; `detail` is the English."""

from __future__ import annotations

from dataclasses import dataclass

from fairtable_files.characters import quote
from fairtable_files.roster.values import without_addresses

_MESSAGES = {
    "too_large": "the file is over {limit} MiB, or unpacks to far more than a roster needs",
    "too_many_rows": "there are more than {limit} players",
    "unsupported_format": "this kind of file ({format}) cannot be read; save it as .xlsx or CSV, or paste the names",
    "unreadable": "the file is damaged or locked; save it again as .xlsx or CSV",
    "no_names": "no names were found",
    "missing_name": "there is no name",
    "long_name": 'the name "{name}" is over {limit} characters',
    "bad_name": 'the name "{name}" has control or unreadable characters, or is a spreadsheet\'s error',
    "duplicate_name": '"{name}" is also on line {first}; add something to tell them apart',
    "bad_rating": 'rating "{value}" is not a whole number from 0 to 9999; leave it empty for an unrated player',
    "not_a_name": "an email address, a date or a time cannot be a name; choose another column, or leave the line out",
    "bad_team": 'the team "{value}" is an email address, is unreadable or is over {limit} characters',
    "bad_category": 'the category "{value}" is an email address, is unreadable or is over {limit} characters',
    "unclear_columns": '"{text}" has more cells than the header; put quotation marks around a cell that has a comma',
    "which_name": "which columns hold the name? Answer with `name`, counting from 1",
    "which_rating": "which column holds the rating? Answer with `rating`, counting from 1, or 0 for none",
    "which_header": "which line is the header? Answer with `header`, or 0 for none",
    "which_encoding": "do the names read right as {encoding}? Answer with `encoding`",
    "unsure_line": 'is "{text}" a player? Answer by giving this line in `keep` or `leave_out`',
    "no_such_column": "the file has nothing in column {column}",
    "no_such_line": "the file has nothing on line {header}, so that cannot be the header",
    "no_such_encoding": 'the encoding "{encoding}" is not one of those that the preview lists',
    "left_out": '"{text}" was left out',
    "title": '"{text}" was taken for a title or a note',
    "total": '"{text}" was taken for a total',
    "other_sheet": 'the sheet "{text}" was not read',
}
PASSED_OVER = ("title", "total", "other_sheet", "left_out")

MAX_MIB = 2
MAX_BYTES = MAX_MIB * 2**20
MAX_ROWS = 2000
MAX_COLUMNS = 100


@dataclass(frozen=True, slots=True)
class RowProblem:
    line: int | None
    """None if it is about the whole file."""
    reason: str
    params: dict[str, str]
    detail: str


@dataclass(frozen=True, slots=True)
class Line:
    """A row of a sheet or of a text that is not empty."""

    number: int
    cells: tuple[str, ...]
    overflows: bool = False
    """It has more cells than the header, so they may not be in their columns."""

    def cell(self, column: int | None) -> str:
        """Columns count from 1."""
        return self.cells[column - 1] if column and column <= len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


class UnreadableRoster(Exception):
    """Nothing more can be read from the file."""

    def __init__(self, reason: str, line: int | None = None, **params: object) -> None:
        self.problem = problem(line, reason, **params)
        super().__init__(self.problem.detail)


def problem(line: int | None, reason: str, **params: object) -> RowProblem:
    quoted = {key: quote(without_addresses(str(value))) for key, value in params.items()}
    return RowProblem(line, reason, quoted, _MESSAGES[reason].format_map(quoted))
