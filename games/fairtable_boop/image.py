"""The bed and its cats."""

from collections.abc import Iterator

from fairtable_pictures.canvas import GREEN, INK, WHITE, Canvas
from fairtable_rules.interface import Json

_SQUARE, _LEFT, _TOP = 84, 29, 16
_PATCHES = "#f9f4e8", "#cde2f1", "#f9f4e8", "#d5e9e2"
_COATS = ("#f8a544", "#6b3410", "#ffd9a3"), ("#737d8f", "#232834", "#ffffff")
_PINK = "#f2a3a3"


def board(canvas: Canvas, frame: Json) -> None:
    view = frame["view"]
    canvas.box((0, 0), (550, 550), 22, "#3f6c94")
    canvas.box((_LEFT - 2, _TOP - 2), (6 * _SQUARE + 4, 6 * _SQUARE + 4), 12, "#8aaecb")
    for row, pieces in enumerate(view["position"].split()[0].split("/")):
        canvas.write(14, _TOP + (row + 0.5) * _SQUARE, str(6 - row), 17, WHITE, "mm")
        canvas.write(_LEFT + (row + 0.5) * _SQUARE, 535, "abcdef"[row], 17, WHITE, "mm")
        for column, piece in enumerate(pieces):
            square, here = f"{'abcdef'[column]}{6 - row}", canvas.at(_LEFT + column * _SQUARE, _TOP + row * _SQUARE)
            patch = _PATCHES[(row + column) % 2 and 1 + 2 * (row % 2)]
            if square in view["winning"]:
                here.box((2, 2), (80, 80), 10, "#ffe28a", "#c98a00", 4)
            else:
                here.box((2, 2), (80, 80), 10, patch, GREEN if square == view["last"] else None, 4)
            if piece != ".":
                grown = piece.isupper()
                _cat(here.at(41, 42 if grown else 49, 1 if grown else 0.66), "og".index(piece.lower()), grown)


def badge(canvas: Canvas, frame: Json, seat: int) -> None:
    _head(canvas.at(0, 3, 1.15), seat, grown=False)


def progress(view: Json) -> tuple[str, int]:
    return "move", max(1, view["moves"])


def stills(before: Json, frame: Json) -> Iterator[tuple[Json, int]]:
    """The piece lands, and then it boops. Each view comes with its milliseconds."""
    if placed := next((effect for effect in frame["effects"] if effect["type"] == "placed"), None):
        letter = "og"[placed["seat"]].upper() if placed["piece"] == "cat" else "og"[placed["seat"]]
        at = (6 - int(placed["square"][1])) * 7 + "abcdef".index(placed["square"][0])
        landed = before["position"][:at] + letter + before["position"][at + 1 :]
        yield frame["view"] | {"position": landed, "winning": []}, 300
        yield frame["view"], 500


def _cat(canvas: Canvas, seat: int, grown: bool) -> None:
    fur, edge, paws = _COATS[seat]
    tail = [(14, 32), (27, 31), (33, 24), (33, 13)]
    for colour, width in ((edge, 10), (fur, 6)):
        canvas.line(tail, colour, width)
        canvas.dot(*tail[-1], width / 2, colour)
    canvas.oval(0, 18, 23 if grown else 19, 19, fur, edge)
    canvas.oval(0, 19, 10, 13, paws)
    for side in (-1, 1):
        canvas.oval(side * 8, 34, 7, 4.5, paws, edge)
    _head(canvas.at(0, -11, 1 if grown else 1.2), seat, grown)


def _head(canvas: Canvas, seat: int, grown: bool) -> None:
    fur, edge, paws = _COATS[seat]
    for side in (-1, 1):
        canvas.shape([(side * 21, -4), (side * 20, -26), (side * 4, -15)], fur, edge)
        canvas.shape([(side * 17.5, -10), (side * 17.5, -21), (side * 9, -15)], _PINK)
    canvas.oval(0, 0, 23, 18, fur, edge)
    canvas.oval(0, 8, 11, 8, paws)
    if seat:
        canvas.shape([(0, -12), (-6, 5), (6, 5)], paws)
    else:
        for x in (-6, 0, 6):
            canvas.line([(x, -16), (x * 0.8, -9)], "#c9661a", 2.5)
    for side in (-1, 1):
        if grown:
            canvas.oval(side * 10, -1, 5, 4, ("#c4e58a", "#ffdf6b")[seat])
            canvas.oval(side * 10, -1, 1.8, 4, INK)
            for droop in (-2, 3):
                canvas.line([(side * 15, 7), (side * 30, 6 + droop * 1.5)], edge, 1)
        else:
            canvas.dot(side * 10, -1, 4.2, INK)
            canvas.dot(side * 10 + 1.2, -2.4, 1.4, WHITE)
        canvas.line([(0, 7), (side * 2.5, 10.5), (side * 6, 9.5)], edge, 1.3)
    canvas.shape([(-3, 4), (3, 4), (0, 7.5)], "#d9636b")
