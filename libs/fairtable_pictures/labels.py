"""A game's text, written so that it fits its place."""

import unicodedata
from itertools import groupby

from fairtable_pictures.canvas import INK, Canvas
from fairtable_pictures.fonts import BOLD, SYMBOLS, font, has_glyph

_MEASURED_AT = 40
_LONGEST = 120


def width_of(text: str, size: float, face: str = BOLD) -> float:
    return sum(font(_MEASURED_AT, own).getlength(run) for own, run in _runs(text, face)) * size / _MEASURED_AT


def write_label(
    canvas: Canvas, text: str, size: float, room: float, colour: str = INK, *, centred: bool = False, face: str = BOLD
) -> None:
    """At the canvas's origin. It is first made smaller, down to half its size, and then cut short."""
    text = text[:_LONGEST]
    size = max(size / 2, min(size, size * room / (width_of(text, size, face) or 1)))
    while len(text) > 2 and (width := width_of(text, size, face)) > room + 1:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    x = -width_of(text, size, face) / 2 if centred else 0
    for own, run in _runs(text, face):
        # Fonts differ in their middles, so they are lined up by their baselines.
        canvas.write(x, size * 0.35, run, size, colour, "ls", own)
        x += width_of(run, size, own)


def _runs(text: str, face: str) -> list[tuple[str, str]]:
    """Suits, dice and chessmen come from a second font. What neither has is a question mark."""
    seen = (c for c in unicodedata.normalize("NFC", text[:_LONGEST]) if unicodedata.category(c) not in ("Cf", "Mn"))
    drawn = [(face, c) if has_glyph(c, face) else (SYMBOLS, c) if has_glyph(c, SYMBOLS) else (face, "?") for c in seen]
    return [(own, "".join(c for _, c in run)) for own, run in groupby(drawn, lambda pair: pair[0])]
