"""The parts in which a game describes a view, so that the page, the terminal and pictures can draw it.

A game's rules may have a method `layout(view)` that returns a list of parts, from top to bottom. It is given a view
and nothing else, so it cannot show what the viewer may not see.

A label is a key of the game's messages, or else plain text. What has a `seat` shows that seat's colour and shape.

A `click` is a piece of an action's text. The clicks of an action are those that stand in it, from left to right, the
longest first: `e2` and then `e4` in `e2-e4`, and `7H` in `play 7H`. A click counts only where it cuts no number in two
and, if it is letters alone, no word: `1` is not in `10`, and `a` is not in `pass`. The page offers only clicks that
lead to a legal action. Buttons offer the actions that have no click, and settle between those with the same clicks.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeAlias

Label: TypeAlias = str | int
Colour: TypeAlias = Literal["red", "blue", "green", "yellow", "purple"]


@dataclass(frozen=True, slots=True)
class Cell:
    """With a `seat` it holds that seat's piece, and the label is written on the piece."""

    seat: int | None = None
    label: Label = ""
    _: KW_ONLY
    click: Label = ""
    marked: bool = False
    """Stands out, as the last move or a winning line does."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows of one length, from the top. None leaves a gap. `columns` and `rows` are written along the edges."""

    cells: Sequence[Sequence[Cell | None]]
    label: Label = ""
    _: KW_ONLY
    seat: int | None = None
    columns: Sequence[Label] = ()
    rows: Sequence[Label] = ()
    checkered: bool = False
    """Every other cell is darker, and the top left one is light."""


@dataclass(frozen=True, slots=True)
class Card:
    """Without a label it lies face down. `seat` says who played it."""

    label: Label | None = None
    _: KW_ONLY
    colour: Colour | None = None
    seat: int | None = None
    click: Label = ""
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Cards:
    """A hand, a trick or a pile."""

    cards: Sequence[Card]
    label: Label = ""
    _: KW_ONLY
    seat: int | None = None
    stacked: bool = False
    """Only the last card shows, with the number of cards."""


@dataclass(frozen=True, slots=True)
class Space:
    """`seats` has the owner of each piece that stands here."""

    seats: Sequence[int] = ()
    label: Label = ""
    _: KW_ONLY
    click: Label = ""
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Track:
    """Spaces in order, from the start to the finish."""

    spaces: Sequence[Space]
    label: Label = ""
    _: KW_ONLY
    seat: int | None = None

    @classmethod
    def race(cls, positions: Sequence[int], finish: int, label: Label = "") -> Track:
        """Spaces numbered from 0 to `finish`, with one piece for each seat. A piece beyond an end stands on it."""
        places = [max(0, min(position, finish)) for position in positions]
        spaces = [
            Space([seat for seat, place in enumerate(places) if place == number], number, marked=number == finish)
            for number in range(finish + 1)
        ]
        return cls(spaces, label)


@dataclass(frozen=True, slots=True)
class Counter:
    value: Label
    label: Label = ""
    _: KW_ONLY
    seat: int | None = None
    click: Label = ""
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Counters:
    """Scores, coins or whatever else is counted, side by side."""

    counters: Sequence[Counter]
    label: Label = ""
    _: KW_ONLY
    seat: int | None = None

    @classmethod
    def by_seat(cls, values: Sequence[Label], label: Label = "") -> Counters:
        return cls([Counter(value, seat=seat) for seat, value in enumerate(values)], label)


@dataclass(frozen=True, slots=True)
class Text:
    """One line. Each `{name}` in it, or in its message, is replaced by that entry of `values`."""

    label: Label
    values: Mapping[str, Label] = field(default_factory=dict)
    _: KW_ONLY
    seat: int | None = None


Part: TypeAlias = Grid | Cards | Track | Counters | Text
Layout: TypeAlias = Sequence[Part]

SEAT_MARKS = (
    ("circle", "#c93a2e"),
    ("diamond", "#2463c4"),
    ("triangle", "#9a6a00"),
    ("square", "#23794b"),
    ("pentagon", "#8148c0"),
    ("hexagon", "#0c7785"),
    ("star", "#c02f7d"),
    ("wedge", "#555c69"),
)
"""Each seat's shape and colour, on which white can be read. A wedge points down. A ninth seat starts again."""
