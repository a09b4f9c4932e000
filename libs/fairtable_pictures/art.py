"""How a game is drawn: by its own `image` module, and for whatever that leaves out, from its layout or its view."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial

from fairtable_pictures.canvas import EDGE, MUTED, WHITE, Canvas
from fairtable_pictures.fonts import MONO
from fairtable_pictures.labels import width_of, write_label
from fairtable_pictures.layout import draw_layout
from fairtable_pictures.marks import draw_mark
from fairtable_pictures.players import names_in
from fairtable_rules.game_words import words_of
from fairtable_rules.interface import Json
from fairtable_rules.optional_parts import optional_module
from fairtable_rules.plain_view import Row, view_rows

SIDE = 550
_MARGIN, _MOST_ROWS, _STILL_MS = 24, 22, 700


@dataclass(frozen=True, slots=True)
class Art:
    """The members of an `image` module. docs/reference/image-and-terminal.md explains them."""

    board: Callable[[Canvas, Json], None]
    badge: Callable[[Canvas, Json, int], None]
    progress: Callable[[Json], tuple[str, int] | None]
    stills: Callable[[Json, Json], Iterable[tuple[Json, int]]] | None


def plain_art(language: str) -> Art:
    return Art(partial(_board, language), lambda canvas, _, seat: draw_mark(canvas, seat, 22), lambda _: None, None)


def art_of(game: str, language: str) -> Art:
    own = optional_module(game, "image")
    return replace(plain_art(language), **{f.name: getattr(own, f.name) for f in fields(Art) if hasattr(own, f.name)})


def stills_between(art: Art, before: Json, frame: Json) -> Iterator[tuple[Json, int]]:
    """The fields that each still changes, and its milliseconds."""
    if art.stills:
        yield from (({"view": view}, ms) for view, ms in art.stills(before["view"], frame))
    elif frame["view"] != before["view"]:
        yield shown_in(frame), _STILL_MS


def shown_in(frame: Json) -> Json:
    return {"view": frame["view"], "layout": frame.get("layout")}


def _board(language: str, canvas: Canvas, frame: Json) -> None:
    canvas.box((0, 0), (SIDE, SIDE), 22, WHITE, EDGE)
    inside, side = canvas.at(_MARGIN, _MARGIN), SIDE - 2 * _MARGIN
    words = words_of(frame["game"], language)
    if layout := frame.get("layout"):
        draw_layout(inside, side, layout, names_in(frame, language), words)
    elif rows := list(view_rows(frame["view"], words)):
        _draw_rows(inside, side, rows if len(rows) <= _MOST_ROWS else [*rows[: _MOST_ROWS - 1], Row("…", "")])


def _draw_rows(canvas: Canvas, side: float, rows: list[Row]) -> None:
    pitch = min(52, side / len(rows))
    size, top = min(26, pitch * 0.72), (side - pitch * len(rows)) / 2
    labels = min(side * 0.4, max(width_of(row.label, size) for row in rows))
    for number, row in enumerate(rows):
        line = canvas.at(0, top + (number + 0.5) * pitch)
        if number and row.label:
            line.line([(0, -pitch / 2), (side, -pitch / 2)], EDGE, 1)
        write_label(line, row.label, size, labels, MUTED)
        write_label(line.at(labels + 24, 0), row.value, size, side - labels - 24, face=MONO)
