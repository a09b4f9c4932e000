"""The players' names, and their list beside the board."""

import math
from collections.abc import Callable

from fairtable_pictures.canvas import EDGE, GREEN, INK, MUTED, PAPER, WHITE, Canvas
from fairtable_pictures.fonts import fitted, legible
from fairtable_pictures.messages import MESSAGES
from fairtable_rules.interface import Json

_MOST_IN_A_COLUMN, _LOWEST_ROW = 6, 70


def names_in(frame: Json, language: str) -> list[str]:
    return [_name(frame, seat, MESSAGES[language]) for seat in range(len(frame["players"]))]


def draw_players(
    canvas: Canvas, room: float, frame: Json, language: str, badge: Callable[[Canvas, Json, int], None]
) -> None:
    """324 high, half of it above the canvas's origin. Many players get smaller rows, and then a second column."""
    names = names_in(frame, language)
    columns = math.ceil(len(names) / _MOST_IN_A_COLUMN)
    rows, width = math.ceil(len(names) / columns), (room + 10) / columns - 10
    pitch = min(104, 324 / rows)
    scale = min(1, (pitch - 10) / _LOWEST_ROW)
    for seat, name in enumerate(names):
        row = canvas.at(seat // rows * (width + 10), (seat % rows + 0.5 - rows / 2) * pitch, scale)
        _player(row, frame, seat, name, (width / scale, (pitch - 10) / scale), MESSAGES[language])
        badge(row.at(46, 0), frame, seat)


def _name(frame: Json, seat: int, words: dict[str, str]) -> str:
    if not (player := frame["players"][seat]):
        return words["picture.heldSeat" if frame.get("reserved") and frame["reserved"][seat] else "picture.freeSeat"]
    return legible(player["name"]) or words["picture.player"].format(number=seat + 1)


def _player(
    canvas: Canvas, frame: Json, seat: int, name: str, size: tuple[float, float], words: dict[str, str]
) -> None:
    place = frame["places"] and frame["places"][seat]
    fill, edge = ("#dcefe8", GREEN) if place == 1 else (WHITE, EDGE)
    canvas.box((0, -size[1] / 2), size, 16, fill, edge)
    left, right = 92, size[0] - 20
    if place:
        canvas.dot(right - 22, 0, 22, "#f9bf3b" if place == 1 else PAPER)
        canvas.write(right - 22, 1, str(place), 28, INK, "mm")
    right -= 54
    if frame.get("bots") and frame["bots"][seat]:
        canvas.box((right - 58, -16), (58, 32), 10, MUTED)
        canvas.write(right - 29, 0, words["picture.bot"], 20, WHITE, "mm")
        right -= 68
    canvas.write(left, 1, *fitted(name, 36, right - left), INK if frame["players"][seat] else MUTED)
