"""Any game's view as rows to read, for the terminal and pictures to show where there is no board."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fairtable_rules.game_words import Words
from fairtable_rules.interface import Json

NOTHING = "-"
_EMPTY_CELL = "·"


class Row(NamedTuple):
    label: str
    """Indented by its depth. Empty if the row carries on the value above."""
    value: str


def view_rows(view: Json, words: Words, indent: str = "") -> Iterator[Row]:
    for key, value in view.items():
        label = indent + words.messages.get(f"view.{key}", key.replace("_", " "))
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            value = {str(number): item for number, item in enumerate(value)}
        if isinstance(value, dict) and value:
            yield Row(label, "")
            yield from view_rows(value, words, indent + "  ")
        else:
            for number, line in enumerate(_lines(value)):
                yield Row("" if number else label, line)


def in_one_line(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_nested(item)}" for key, item in value.items()) or NOTHING
    if isinstance(value, list):
        return ", ".join(map(_nested, value)) or NOTHING
    return NOTHING if value is None or value == "" else str(value)


def _nested(value: Any) -> str:
    return f"({in_one_line(value)})" if isinstance(value, list | dict) and value else in_one_line(value)


def _lines(value: Any) -> list[str]:
    """What looks like a board keeps its rows and columns."""
    if isinstance(value, str):
        return value.splitlines() or [NOTHING]
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        cells = [[_nested(cell) if cell not in (None, "") else _EMPTY_CELL for cell in row] for row in value]
        width = max((len(cell) for row in cells for cell in row), default=0)
        return [" ".join(cell.ljust(width) for cell in row).rstrip() or NOTHING for row in cells]
    if isinstance(value, list) and len(value) > 2 and all(isinstance(row, str) and len(row) > 2 for row in value):
        return value if len(set(map(len, value))) == 1 else [in_one_line(value)]
    return [in_one_line(value)]
