"""Which column holds what: the director's choice, and a guess at the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fairtable_files.roster.headers import NAME_LABELS, Label, label_of
from fairtable_files.roster.problems import Line
from fairtable_files.roster.ratings import is_number, is_unrated, rating_in
from fairtable_files.roster.values import has_address, has_time

_SAMPLED = 200
_BIRTH_YEARS = range(1935, 2026)
_USUAL_RATINGS = range(100, 3500)


@dataclass(frozen=True, slots=True)
class Choice:
    """How to read a file. Columns and lines count from 1, 0 means none, and None leaves it to be guessed."""

    name: tuple[int, ...] | None = None
    """Joined with spaces."""
    rating: int | None = None
    team: int | None = None
    category: int | None = None
    email: int | None = None
    header: int | None = None
    encoding: str | None = None
    leave_out: tuple[int, ...] = ()
    keep: tuple[int, ...] = ()
    """Lines that are players, although they look like notes."""


@dataclass(frozen=True, slots=True)
class Column:
    number: int
    header: str
    label: Label | None
    values: tuple[str, ...]
    """The first that are not empty."""

    def mostly(self, holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(value)) for value in self.values) > len(self.values)

    @property
    def holds_words(self) -> bool:
        return self.mostly(lambda cell: not (_is_figure(cell) or has_address(cell) or has_time(cell)))

    @property
    def ratings(self) -> list[int]:
        return [rating for value in self.values if (rating := rating_in(value))]


def columns_of(header: Line | None, lines: Sequence[Line]) -> list[Column]:
    """Those that have a header or a value."""
    columns = []
    for number in range(1, max((len(line.cells) for line in (header, *lines) if line), default=0) + 1):
        title, values = header.cell(number) if header else "", [cell for line in lines if (cell := line.cell(number))]
        if title or values:
            columns.append(Column(number, title, label_of(title), tuple(values[:_SAMPLED])))
    return columns


def complete(choice: Choice, columns: Sequence[Column]) -> tuple[Choice, list[str]]:
    """Fills in the columns that were not chosen, and names those of `name` and `rating` that are unsure."""
    chosen = {*(choice.name or ()), choice.rating, choice.team, choice.category, choice.email}
    free = [column for column in columns if column.number not in chosen]
    name, sure_of_name = (choice.name, True) if choice.name else _guess_name(free)
    free = [column for column in free if column.number not in name]
    rating, sure_of_rating = _guess_rating(free, name) if choice.rating is None else (choice.rating, True)
    # The players' own addresses differ, and their coach's does not.
    with_addresses = (column for column in free if column.mostly(has_address))
    addresses = [column.number for column in sorted(with_addresses, key=lambda column: -len(set(column.values)))]

    def first(given: int | None, *labels: Label) -> int:
        found = (column.number for label in labels for column in free if column.label == label and column.values)
        return next(found, 0) if given is None else given

    email = addresses[0] if addresses and choice.email is None else first(choice.email, "email")
    team, category = first(choice.team, "team", "club"), first(choice.category, "category")
    unsure = [what for what, sure in (("name", sure_of_name), ("rating", sure_of_rating)) if not sure]
    return replace(choice, name=name, rating=rating, team=team, category=category, email=email), unsure


def _guess_name(columns: Sequence[Column]) -> tuple[tuple[int, ...], bool]:
    # Under a header that says so, a name may be a number.
    usable = [c for c in columns if c.values and not c.mostly(lambda cell: has_address(cell) or has_time(cell))]
    found = {label: [column for column in usable if column.label == label] for label in (*NAME_LABELS, "middle")}
    unknown = [column for column in usable if column.label is None and column.holds_words]
    # "Name" is whichever half has no column of its own.
    given, family = found["given"] or found["name"], found["family"] or found["name"]
    if given and family and given is not family and not found["full_name"]:
        forenames = [given[0], *found["middle"][:1]]
        # A Russian list puts the surname first.
        parts = [family[0], *forenames] if "фамилия" in family[0].header.lower() else [*forenames, family[0]]
        return tuple(column.number for column in parts), len(given) == len(family) == 1
    for label in NAME_LABELS:
        if named := [column for column in found[label] if column.holds_words or not unknown]:
            whole = label in ("full_name", "name", "person")
            return (named[0].number,), len({column.values for column in named}) == 1 and (whole or not unknown)
    if not unknown:
        return (), False
    # Names differ from each other, and clubs do not.
    best = max(unknown, key=lambda column: len(set(column.values)))
    return (best.number,), len(unknown) == 1 and not any(column.header for column in columns)


def _guess_rating(columns: Sequence[Column], name: tuple[int, ...]) -> tuple[int, bool]:
    labelled = [column for column in columns if column.label in ("rating", "other_rating")]
    filled = [c for c in labelled if any(not is_unrated(cell) and rating_in(cell) != 0 for cell in c.values)]
    if best := [column for column in filled if column.label == "rating"] or filled:
        return best[0].number, len({column.values for column in best}) == 1
    figures = [column for column in columns if column.label is None and column.mostly(_is_figure)]
    if any(column.header for column in columns):
        likely = [c for c in figures if c.ratings and all(r in _USUAL_RATINGS for r in c.ratings)]
        return (likely[0].number, False) if likely else (labelled[0].number if labelled else 0, True)
    # Small numbers before the name only count the rows.
    after = min(name, default=0)
    figures = [c for c in figures if c.number > after or max(c.ratings, default=0) >= len(c.values) + 100]
    if not figures:
        return 0, True
    likely = [column for column in figures if not _looks_like_years_or_ages(column.ratings)]
    return (likely[0].number if likely else 0), len(figures) == len(likely) == 1


def _looks_like_years_or_ages(numbers: Sequence[int]) -> bool:
    years = len(numbers) > 2 and all(number in _BIRTH_YEARS for number in numbers)
    return years or 0 < max(numbers, default=0) < _USUAL_RATINGS.start


def _is_figure(cell: str) -> bool:
    return (is_number(cell) and not has_time(cell)) or is_unrated(cell)
