"""A roster file: how it is to be read, and what was read."""

from typing import Annotated

from pydantic import BaseModel, Field

_MOST_COLUMNS, _MOST_LINES = 100, 2000
ColumnNumber = Annotated[int, Field(ge=0, le=_MOST_COLUMNS)]
LineNumber = Annotated[int, Field(ge=0, le=10_000_000)]


class RosterChoice(BaseModel):
    """Columns and lines count from 1, and 0 means that there is none. What is not given is guessed."""

    name: list[Annotated[int, Field(ge=1, le=_MOST_COLUMNS)]] = Field(
        [], max_length=_MOST_COLUMNS, description="The columns of the name, which are joined with spaces."
    )
    rating: ColumnNumber | None = None
    team: ColumnNumber | None = None
    category: ColumnNumber | None = None
    email: ColumnNumber | None = Field(None, description="Kept apart from the log, and only if the site sends mail.")
    header: LineNumber | None = Field(None, description="The line of the header.")
    encoding: str | None = Field(None, max_length=40, description="Of a text file: one of the preview's `encodings`.")
    leave_out: list[LineNumber] = Field([], max_length=_MOST_LINES, description="Lines that are not to be imported.")
    keep: list[LineNumber] = Field([], max_length=_MOST_LINES, description="Lines that only look like notes.")


class RosterRow(BaseModel):
    line: int
    name: str
    rating: int | None
    team: str | None
    category: str | None


class RosterProblem(BaseModel):
    line: int | None = Field(description="Null if it is about the whole file.")
    reason: str
    params: dict[str, str]
    detail: str


class RosterColumn(BaseModel):
    number: int
    header: str = Field(description="Empty if it has none.")
    samples: list[str] = Field(description="Its first three values.")


class RosterLine(BaseModel):
    line: int
    text: str


class RosterPreview(BaseModel):
    rows: list[RosterRow]
    doubts: list[RosterProblem] = Field(description="Questions and problems. While there is any, nothing is imported.")
    skipped: list[RosterProblem] = Field(description="Lines that were passed over, such as a title or a total.")
    columns: dict[str, list[str]] = Field(description="The headers that were taken for `name` and for `rating`.")
    choice: RosterChoice = Field(description="How the file was read: what you gave, with the guesses filled in.")
    file_columns: list[RosterColumn]
    first_lines: list[RosterLine] = Field(description="Those that could be the header.")
    encodings: list[str] = Field(description="Those that can be chosen. None for a workbook.")
