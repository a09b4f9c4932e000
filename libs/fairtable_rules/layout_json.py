"""Checks a game's layout, and writes it as frames carry it. What is empty, false or None is left out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_args

from fairtable_rules.interface import Json
from fairtable_rules.layout import Card, Cards, Cell, Colour, Counter, Counters, Grid, Space, Text, Track
from fairtable_rules.messages import either, quoted
from fairtable_rules.seats import is_seat

T = TypeVar("T")

MOST_PARTS = 32
LONGEST_SIDE = 26
MOST_ITEMS = 1000
"""Cells, cards, spaces, pieces on spaces, counters and values, in all parts together."""
LONGEST_LABEL = 200
MOST_CHARACTERS = 8000
"""Of all labels and clicks together."""


class LayoutError(ValueError):
    """The layout is not made of the parts, or is over a limit."""


def layout_json(parts: object, seats: int) -> list[Json]:
    """`parts` is what a game's `layout` returned, at a table with that many seats."""
    writer = _Writer(seats)
    if len(parts := _sequence(parts, "a layout")) > MOST_PARTS:
        raise LayoutError(f"a layout has at most {MOST_PARTS} parts, not {len(parts)}")
    return [writer.part(part) for part in parts]


class _Writer:
    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._items = self._characters = 0

    def part(self, part: object) -> Json:
        own: Json
        match part:
            case Grid():
                own = {"type": "grid"} | self._grid(part)
            case Cards():
                own = {"type": "cards", "cards": self._each(part.cards, "`cards`", self._card)}
                own |= _present(stacked=bool(part.stacked))
            case Track():
                own = {"type": "track", "spaces": self._each(part.spaces, "`spaces`", self._space)}
            case Counters():
                own = {"type": "counters", "counters": self._each(part.counters, "`counters`", self._counter)}
            case Text():
                pairs = list(_checked(part.values, Mapping, "`values`").items())
                values = self._each(pairs, "`values`", lambda pair: (self._text(pair[0]), self._text(pair[1])))
                own = {"type": "text"} | _present(values=dict(values))
            case _:
                raise LayoutError(f"a part is a Grid, Cards, Track, Counters or Text, not {quoted(part)}")
        return own | _present(label=self._text(part.label)) | self._owner(part.seat)

    def _grid(self, grid: Grid) -> Json:
        rows = [_sequence(row, "a grid's row") for row in _sequence(grid.cells, "`cells`")]
        if len({len(row) for row in rows}) != 1 or not rows[0]:
            raise LayoutError("a grid has rows that are all of one length, and not empty")
        height, width = len(rows), len(rows[0])
        if max(height, width) > LONGEST_SIDE:
            raise LayoutError(f"a grid is at most {LONGEST_SIDE} by {LONGEST_SIDE}, not {width} by {height}")
        return {"cells": [self._each(row, "a grid's row", self._cell) for row in rows]} | _present(
            columns=self._edge(grid.columns, width, "columns"),
            rows=self._edge(grid.rows, height, "rows"),
            checkered=bool(grid.checkered),
        )

    def _edge(self, labels: object, length: int, name: str) -> list[str]:
        if len(labels := _sequence(labels, f"`{name}`")) not in (0, length):
            raise LayoutError(f"the grid has {length} {name}, but {len(labels)} labels for them")
        return [self._text(label) for label in labels]

    def _cell(self, cell: Cell | None) -> Json | None:
        if cell is None:
            return None
        return self._item(_checked(cell, Cell, "a cell")) | self._owner(cell.seat)

    def _card(self, card: Card) -> Json:
        written = self._item(_checked(card, Card, "a card")) | self._owner(card.seat)
        if card.colour not in (None, *get_args(Colour)):
            raise LayoutError(f"a card's colour is {either(get_args(Colour))}, not {quoted(card.colour)}")
        return written | _present(colour=card.colour, face_down=card.label is None)

    def _space(self, space: Space) -> Json:
        written = self._item(_checked(space, Space, "a space"))
        return written | _present(seats=self._each(space.seats, "`seats`", self._seat))

    def _counter(self, counter: Counter) -> Json:
        written = self._item(_checked(counter, Counter, "a counter")) | self._owner(counter.seat)
        return written | {"value": self._text(counter.value)}

    def _item(self, item: Cell | Card | Space | Counter) -> Json:
        label = "" if item.label is None else self._text(item.label)
        return _present(label=label, click=self._text(item.click), marked=bool(item.marked))

    def _each(self, items: object, name: str, write: Callable[[Any], T]) -> list[T]:
        self._items += len(items := _sequence(items, name))
        if self._items > MOST_ITEMS:
            raise LayoutError(f"a layout has at most {MOST_ITEMS} cells, cards, spaces, pieces and counters in all")
        return [write(item) for item in items]

    def _owner(self, seat: int | None) -> Json:
        return {} if seat is None else {"seat": self._seat(seat)}

    def _seat(self, seat: int) -> int:
        if not is_seat(seat, self._seats):
            raise LayoutError(f"there is no seat {quoted(seat)}; the seats are 0 to {self._seats - 1}")
        return seat

    def _text(self, label: object) -> str:
        if not isinstance(label, str | int) or isinstance(label, bool):
            raise LayoutError(f"a label or a click is text or a whole number, not {quoted(label)}")
        self._characters += len(text := str(label))
        if len(text) > LONGEST_LABEL:
            raise LayoutError(f"a label or a click has at most {LONGEST_LABEL} characters; {quoted(text)} has more")
        if self._characters > MOST_CHARACTERS:
            raise LayoutError(f"a layout's labels and clicks have at most {MOST_CHARACTERS} characters in all")
        return text


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _sequence(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, Sequence):
        raise LayoutError(f"{name} is a list, not {quoted(value)}")
    return value


def _checked(value: Any, kind: type[Any], name: str) -> Any:
    if not isinstance(value, kind):
        raise LayoutError(f"{name} is a {kind.__name__}, not {quoted(value)}")
    return value
