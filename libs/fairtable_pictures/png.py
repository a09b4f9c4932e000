"""One frame as a picture: the board, the players and the state of play."""

from collections.abc import Iterator
from typing import Protocol

from PIL import Image, ImageDraw

from fairtable_pictures import boop, bugrace
from fairtable_pictures.canvas import GREEN, INK, PAPER, WHITE, Canvas
from fairtable_pictures.fonts import fitted, legible
from fairtable_pictures.messages import MESSAGES
from fairtable_rules import rules_for
from fairtable_rules.interface import Json

WIDTH, HEIGHT = 1200, 630
_MUTED = "#6b6258"


class GameArt(Protocol):
    """A module here, named for its game."""

    def board(self, canvas: Canvas, frame: Json) -> None: ...
    def badge(self, canvas: Canvas, frame: Json, seat: int) -> None: ...
    def progress(self, view: Json) -> tuple[str, int]: ...
    def stills(self, before: Json, frame: Json) -> Iterator[tuple[Json, int]]: ...


GAME_ART: dict[str, GameArt] = {"boop": boop, "bugrace": bugrace}


def draw_frame(frame: Json, language: str, scale: float = 1) -> Image.Image:
    # Twice the size, since Pillow does not smooth edges.
    image = Image.new("RGB", (2 * round(WIDTH * scale), 2 * round(HEIGHT * scale)), PAPER)
    canvas, words, art = Canvas(ImageDraw.Draw(image), unit=2 * scale), MESSAGES[language], GAME_ART.get(frame["game"])
    if art:
        art.board(canvas.at(40, 40), frame)
    side, room = (canvas.at(630, 40), 530) if art else (canvas.at(200, 40), 800)
    _logo(side)
    title = words.get(f"picture.game.{frame['game']}") or rules_for(frame["rules"]).title
    side.write(0, 96, *fitted(title, 60, room))
    names = [_name(frame, seat, words) for seat in range(len(frame["players"]))]
    pitch = min(104, 324 / len(names))
    for seat, name in enumerate(names):
        row = side.at(0, 308 + (seat + 0.5 - len(names) / 2) * pitch)
        _player(row, frame, seat, name, (room, pitch - 10), words)
    side.box((0, 482), (room, 68), 16, GREEN)
    side.write(room / 2, 516, *fitted(_state(frame, names, words), 32, room - 40), WHITE, "mm")
    return image.reduce(2)


def _logo(canvas: Canvas) -> None:
    canvas.box((0, 0), (40, 40), 10, GREEN)
    canvas.line([(13, 13), (18, 18), (28, 8)], "#f9bf3b", 3.5)
    for stroke in ([(6, 25), (34, 25)], [(11, 25), (11, 34)], [(29, 25), (29, 34)]):
        canvas.line(stroke, WHITE, 3.5)
    canvas.write(52, 21, "fairtable", 28)


def _name(frame: Json, seat: int, words: dict[str, str]) -> str:
    if not (player := frame["players"][seat]):
        return words["picture.heldSeat" if frame.get("reserved") and frame["reserved"][seat] else "picture.freeSeat"]
    return legible(player["name"]) or words["picture.player"].format(number=seat + 1)


def _player(
    canvas: Canvas, frame: Json, seat: int, name: str, size: tuple[float, float], words: dict[str, str]
) -> None:
    place = frame["places"] and frame["places"][seat]
    fill, edge = ("#dcefe8", GREEN) if place == 1 else (WHITE, "#ddd0b8")
    canvas.box((0, -size[1] / 2), size, 16, fill, edge)
    left, right = 24, size[0] - 20
    if art := GAME_ART.get(frame["game"]):
        art.badge(canvas.at(46, 0), frame, seat)
        left = 92
    if place:
        canvas.dot(right - 22, 0, 22, "#f9bf3b" if place == 1 else PAPER)
        canvas.write(right - 22, 1, str(place), 28, INK, "mm")
    right -= 54
    if frame.get("bots") and frame["bots"][seat]:
        canvas.box((right - 58, -16), (58, 32), 10, _MUTED)
        canvas.write(right - 29, 0, words["picture.bot"], 20, WHITE, "mm")
        right -= 68
    canvas.write(left, 1, *fitted(name, 36, right - left), INK if frame["players"][seat] else _MUTED)


def _state(frame: Json, names: list[str], words: dict[str, str]) -> str:
    if frame["places"]:
        first = [name for name, place in zip(names, frame["places"], strict=True) if place == 1]
        if len(first) == 1:
            return words["picture.winner"].format(name=first[0])
        return words["picture.draw" if len(names) == 2 else "picture.sharedFirst"]
    if frame["status"] == "playing" and (art := GAME_ART.get(frame["game"])):
        unit, number = art.progress(frame["view"])
        return words[f"picture.progress.{unit}"].format(number=number)
    return words.get(f"picture.status.{frame['status']}", words["picture.noResult"])
