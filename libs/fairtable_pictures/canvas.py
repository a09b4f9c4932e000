"""Smooth shapes and text, in coordinates that can be moved, turned and scaled."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PIL import ImageDraw

from fairtable_pictures.fonts import BOLD, font

Point = tuple[float, float]
INK, PAPER, WHITE, GREEN = "#2b2622", "#f6f1e7", "#fffefb", "#1f6b5c"
MUTED, EDGE = "#6b6258", "#ddd0b8"


@dataclass(frozen=True, slots=True)
class Canvas:
    draw: ImageDraw.ImageDraw
    origin: complex = 0
    unit: complex = 1

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Canvas:
        turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        return replace(self, origin=complex(*self._place((x, y))), unit=self.unit * scale * turn)

    def shape(self, points: Sequence[Point], fill: str, edge: str | None = None, width: float = 2) -> None:
        self.draw.polygon([self._place(point) for point in points], fill)
        if edge:
            self.line([*points, points[0]], edge, width)

    def oval(self, x: float, y: float, across: float, down: float, fill: str, edge: str | None = None) -> None:
        turns = (step * math.tau / 36 for step in range(36))
        self.shape([(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in turns], fill, edge)

    def dot(self, x: float, y: float, radius: float, fill: str, edge: str | None = None) -> None:
        rim = self._thickness(2) if edge else 0
        self.draw.circle(self._place((x, y)), radius * abs(self.unit) + rim / 2, fill, edge, rim)

    def line(self, points: Sequence[Point], colour: str, width: float = 2) -> None:
        self.draw.line([self._place(point) for point in points], colour, self._thickness(width), "curve")

    def box(
        self, corner: Point, size: Point, radius: float, fill: str, edge: str | None = None, width: float = 3
    ) -> None:
        """Upright, so only for a canvas that is not turned."""
        corners = self._place(corner), self._place((corner[0] + size[0], corner[1] + size[1]))
        self.draw.rounded_rectangle(corners, radius * abs(self.unit), fill, edge, self._thickness(width))

    def write(
        self, x: float, y: float, text: str, size: float, colour: str = INK, anchor: str = "lm", face: str = BOLD
    ) -> None:
        self.draw.text(self._place((x, y)), text, colour, font(max(1, round(size * abs(self.unit))), face), anchor)

    def _place(self, point: Point) -> Point:
        placed = self.origin + complex(*point) * self.unit
        return placed.real, placed.imag

    def _thickness(self, width: float) -> int:
        return max(1, round(width * abs(self.unit)))
