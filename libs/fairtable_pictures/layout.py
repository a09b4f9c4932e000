"""A layout in a square, its parts from top to bottom. Grids take the height that the others leave."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from fairtable_pictures.canvas import EDGE, GREEN, INK, MUTED, WHITE, Canvas
from fairtable_pictures.labels import width_of, write_label
from fairtable_pictures.marks import draw_mark
from fairtable_rules.game_words import Words
from fairtable_rules.interface import Json

_GAP, _LINE, _EDGE_LABELS, _LARGEST_CELL = 12, 30, 24, 170
_CARD_HEIGHT, _COUNTER_HEIGHT, _SPACE = 76, 44, 54
_LIGHT, _DARK, _BOARD, _MARKED, _MARKED_EDGE = "#f8f1e1", "#e0cda6", "#bfa678", "#ffe28a", "#c98a00"
_CARD_COLOURS = {"red": "#c0281c", "blue": "#2463c4", "green": "#23794b", "yellow": "#9a6a00", "purple": "#8148c0"}


class _Block(NamedTuple):
    width: float
    height: float
    draw: Callable[[Canvas], None]


def draw_layout(canvas: Canvas, side: float, layout: list[Json], names: list[str], words: Words) -> None:
    """What is too much for the square is laid out in a larger one, and scaled down."""
    room = side
    while (blocks := _Parts(room, names, words).blocks(layout)) is None:
        room *= 1.15
    y = (room - _height(blocks)) / 2
    for block in blocks:
        block.draw(canvas.at(0, 0, side / room).at((room - block.width) / 2, y))
        y += block.height + _GAP


def _short(name: str) -> str:
    """The list of players has it in full."""
    return name if len(name) <= 14 else name[:13].rstrip() + "…"


def _height(blocks: Sequence[_Block]) -> float:
    return sum(block.height + _GAP for block in blocks) - _GAP


@dataclass(frozen=True, slots=True)
class _Parts:
    room: float
    names: list[str]
    words: Words

    def blocks(self, layout: list[Json]) -> list[_Block] | None:
        """None if they do not fit."""
        grids = [part for part in layout if part["type"] == "grid"]
        # Measured with grids of no height.
        left = self.room - _height(self._stacked(layout, 0))
        if left < (self.room * 0.4 if grids else 0):
            return None
        rows = sum(len(grid["cells"]) for grid in grids)
        return self._stacked(layout, left / (rows or 1))

    def _stacked(self, layout: list[Json], row_height: float) -> list[_Block]:
        """Neighbouring hands and piles share a line, so that their cards stay large."""
        blocks = []
        for kind, parts in groupby(layout, lambda part: part["type"]):
            alike = [self._part(part, row_height) for part in parts]
            blocks += [self._flow(alike, 20, centred=True)] if kind == "cards" else alike
        return blocks

    def _part(self, part: Json, row_height: float) -> _Block:
        match part["type"]:
            case "grid":
                body = self._grid(part, row_height)
            case "cards":
                body = self._cards(part)
            case "track":
                body = self._flow([_Block(_SPACE, _SPACE, partial(self._space, each)) for each in part["spaces"]], 3)
            case "counters":
                body = self._flow([self._counter(counter) for counter in part["counters"]], 8, centred=True)
            case _:
                return self._heading(part, INK, self.room)
        heading = self._heading(part, MUTED, max(body.width, 240))
        width = max(heading.width, body.width)

        def draw(canvas: Canvas) -> None:
            heading.draw(canvas.at((width - heading.width) / 2, 0))
            body.draw(canvas.at((width - body.width) / 2, heading.height))

        return _Block(width, heading.height + body.height, draw)

    def _said(self, item: Json, key: str = "label") -> str:
        return self.words.say(item.get(key, ""), item.get("values"))

    def _heading(self, owned: Json, colour: str, room: float) -> _Block:
        """Its seat's mark and name, and its label."""
        seat = owned.get("seat")
        text = " · ".join(filter(None, ("" if seat is None else _short(self.names[seat]), self._said(owned))))
        indent = 0 if seat is None else 28
        width = min(width_of(text, 21), room - indent)

        def draw(canvas: Canvas) -> None:
            if seat is not None:
                draw_mark(canvas.at(10, 13), seat, 10)
            write_label(canvas.at(indent, 13), text, 21, width, colour)

        return _Block(indent + width, _LINE if text else 0, draw)

    def _flow(self, items: Sequence[_Block], gap: float, centred: bool = False) -> _Block:
        """Side by side, in as many lines as they need."""
        lines: list[list[_Block]] = []
        widths: list[float] = []
        for item in items:
            if not lines or widths[-1] + gap + item.width > self.room:
                lines.append([])
                widths.append(-gap)
            lines[-1].append(item)
            widths[-1] += gap + item.width
        widest, heights = max(widths, default=0), [max(item.height for item in line) + max(gap, 0) for line in lines]

        def draw(canvas: Canvas) -> None:
            for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
                x = (widest - width) / 2 if centred else 0
                for item in line:
                    item.draw(canvas.at(x, sum(heights[:number])))
                    x += item.width + gap

        return _Block(widest, max(0, sum(heights) - max(gap, 0)), draw)

    def _grid(self, grid: Json, row_height: float) -> _Block:
        cells, columns, rows = grid["cells"], grid.get("columns", ()), grid.get("rows", ())
        left, below = _EDGE_LABELS * bool(rows), _EDGE_LABELS * bool(columns)
        size = min(row_height, _LARGEST_CELL, (self.room - left) / len(cells[0]))

        def draw(canvas: Canvas) -> None:
            for y, row in enumerate(cells):
                for x, cell in enumerate(row):
                    if cell is not None:
                        dark = grid.get("checkered") and (x + y) % 2
                        self._cell(canvas.at(left + x * size, y * size), cell, size, _DARK if dark else _LIGHT)
            small = min(18, size * 0.7)
            for x, label in enumerate(columns):
                at = canvas.at(left + (x + 0.5) * size, len(cells) * size + 15)
                write_label(at, self.words.say(label), small, size, MUTED, centred=True)
            for y, label in enumerate(rows):
                at = canvas.at(9, (y + 0.5) * size)
                write_label(at, self.words.say(label), small, _EDGE_LABELS, MUTED, centred=True)

        return _Block(left + size * len(cells[0]), below + size * len(cells), draw)

    def _cell(self, canvas: Canvas, cell: Json, size: float, fill: str) -> None:
        canvas.box((0, 0), (size, size), 0, _MARKED if cell.get("marked") else fill, _BOARD, 1)
        middle, held, label = canvas.at(size / 2, size / 2), "seat" in cell, self._said(cell)
        if held:
            draw_mark(middle, cell["seat"], size * 0.41, numbered=not label)
        if label:
            write_label(
                middle, label, size * 0.5, size * (0.55 if held else 0.85), WHITE if held else INK, centred=True
            )

    def _cards(self, part: Json) -> _Block:
        cards = part["cards"][-1:] if part.get("stacked") else part["cards"]
        if not cards:
            return _Block(56, _CARD_HEIGHT, lambda canvas: canvas.box((0, 0), (56, _CARD_HEIGHT), 8, WHITE, EDGE, 2))
        width = max(56, min(104, max(width_of(self._said(card), 18) for card in cards) + 14))
        blocks = [_Block(width, _CARD_HEIGHT, partial(self._card, card, width)) for card in cards]
        if part.get("stacked"):
            count = f"\N{MULTIPLICATION SIGN} {len(part['cards'])}"
            blocks.append(_Block(64, _CARD_HEIGHT, lambda canvas: write_label(canvas.at(4, 38), count, 24, 60)))
        elif all(card.get("face_down") for card in cards) and len(cards) * (width + 6) > self.room:
            # Backs may overlap, since there is nothing on them to read.
            return self._flow(blocks, max(6, (self.room - width - 1) / (len(cards) - 1)) - width)
        return self._flow(blocks, 6, centred=True)

    def _card(self, card: Json, width: float, canvas: Canvas) -> None:
        size, marked = (width, _CARD_HEIGHT), card.get("marked")
        if card.get("face_down"):
            canvas.box((0, 0), size, 8, WHITE, _MARKED_EDGE if marked else MUTED, 4 if marked else 1.5)
            canvas.box((5, 5), (width - 10, _CARD_HEIGHT - 10), 5, GREEN)
            canvas.at(width / 2, _CARD_HEIGHT / 2).shape([(0, -14), (10, 0), (0, 14), (-10, 0)], "#5fa394")
        else:
            canvas.box((0, 0), size, 8, _MARKED if marked else WHITE, _MARKED_EDGE if marked else MUTED, 1.5)
            colour = _CARD_COLOURS.get(card.get("colour", ""), INK)
            write_label(canvas.at(width / 2, _CARD_HEIGHT / 2), self._said(card), 26, width - 12, colour, centred=True)
        if "seat" in card:
            canvas.dot(13, 13, 10, WHITE)
            draw_mark(canvas.at(13, 13), card["seat"], 7.5)

    def _space(self, space: Json, canvas: Canvas) -> None:
        canvas.box((0, 0), (_SPACE, _SPACE), 8, _MARKED if space.get("marked") else _LIGHT, _BOARD, 1.5)
        write_label(canvas.at(5, 11), self._said(space), 14, _SPACE - 10, MUTED)
        seats = space.get("seats", ())
        across = len(seats) if len(seats) <= 3 else math.ceil(math.sqrt(len(seats) * 1.5))
        for number, seat in enumerate(seats):
            down = math.ceil(len(seats) / across)
            pitch = min(48 / across, 32 / down)
            x, y = number % across - (across - 1) / 2, number // across - (down - 1) / 2
            draw_mark(canvas.at(_SPACE / 2 + x * pitch, 35 + y * pitch), seat, pitch * 0.46)

    def _counter(self, counter: Json) -> _Block:
        name, value = self._heading(counter, MUTED, 180), self._said(counter, "value")
        start = 14 + name.width + (10 if name.height else 0)
        width = start + min(width_of(value, 26), 160) + 14

        def draw(canvas: Canvas) -> None:
            canvas.box((0, 0), (width, _COUNTER_HEIGHT), 12, _MARKED if counter.get("marked") else _LIGHT, EDGE, 1.5)
            name.draw(canvas.at(14, 10))
            write_label(canvas.at(start, _COUNTER_HEIGHT / 2), value, 26, 160)

        return _Block(width, _COUNTER_HEIGHT, draw)
