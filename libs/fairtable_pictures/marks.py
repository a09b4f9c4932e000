"""A seat's piece in a game that draws none of its own."""

import math

from fairtable_pictures.canvas import WHITE, Canvas, Point
from fairtable_rules.layout import SEAT_MARKS


def _polygon(*radii: float, degrees: float = 0, down: float = 0) -> list[Point]:
    turns = (math.radians(degrees) + corner * math.tau / len(radii) for corner in range(len(radii)))
    return [
        (radius * math.sin(turn), down - radius * math.cos(turn)) for radius, turn in zip(radii, turns, strict=True)
    ]


_OUTLINES = {
    "circle": _polygon(*[0.92] * 48),
    "diamond": _polygon(*[1.08] * 4),
    "triangle": _polygon(*[1.2] * 3, down=0.15),
    "square": _polygon(*[1.14] * 4, degrees=45),
    "pentagon": _polygon(*[1] * 5, down=0.08),
    "hexagon": _polygon(*[1] * 6, degrees=30),
    "star": _polygon(*[1.1, 0.58] * 5, down=0.08),
    "wedge": _polygon(*[1.2] * 3, degrees=180, down=-0.15),
}


def draw_mark(canvas: Canvas, seat: int, radius: float, numbered: bool = True) -> None:
    """A ninth seat has the first one's shape again, and so wears its number."""
    shape, colour = SEAT_MARKS[seat % len(SEAT_MARKS)]
    canvas.at(0, 0, radius).shape(_OUTLINES[shape], colour)
    if numbered and seat >= len(SEAT_MARKS):
        canvas.write(0, 0, str(seat + 1), radius * 0.9, WHITE, "mm")
