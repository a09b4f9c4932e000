"""One frame as a picture: the board, the players and the state of play."""

from PIL import Image, ImageDraw

from fairtable_pictures.art import Art, art_of
from fairtable_pictures.canvas import GREEN, PAPER, WHITE, Canvas
from fairtable_pictures.fonts import fitted, legible
from fairtable_pictures.messages import MESSAGES
from fairtable_pictures.players import draw_players, names_in
from fairtable_rules.game_words import title_of, words_of
from fairtable_rules.interface import Json

WIDTH, HEIGHT = 1200, 630


def draw_frame(frame: Json, language: str, scale: float = 1, art: Art | None = None) -> Image.Image:
    art = art or art_of(frame["game"], language)
    # Twice the size, since Pillow does not smooth edges.
    image = Image.new("RGB", (2 * round(WIDTH * scale), 2 * round(HEIGHT * scale)), PAPER)
    canvas = Canvas(ImageDraw.Draw(image), unit=2 * scale)
    art.board(canvas.at(40, 40), frame)
    side, room = canvas.at(630, 40), 530
    _logo(side)
    side.write(0, 96, *fitted(legible(title_of(frame["game"], language)), 60, room))
    draw_players(side.at(0, 308), room, frame, language, art.badge)
    side.box((0, 482), (room, 68), 16, GREEN)
    side.write(room / 2, 516, *fitted(_state(frame, language, art), 32, room - 40), WHITE, "mm")
    return image.reduce(2)


def _logo(canvas: Canvas) -> None:
    canvas.box((0, 0), (40, 40), 10, GREEN)
    canvas.line([(13, 13), (18, 18), (28, 8)], "#f9bf3b", 3.5)
    for stroke in ([(6, 25), (34, 25)], [(11, 25), (11, 34)], [(29, 25), (29, 34)]):
        canvas.line(stroke, WHITE, 3.5)
    canvas.write(52, 21, "fairtable", 28)


def _state(frame: Json, language: str, art: Art) -> str:
    words, names = MESSAGES[language], names_in(frame, language)
    if frame["places"]:
        first = [name for name, place in zip(names, frame["places"], strict=True) if place == 1]
        if len(first) == 1:
            return words["picture.winner"].format(name=first[0])
        return words["picture.draw" if len(names) == 2 else "picture.sharedFirst"]
    if frame["status"] == "playing" and (progress := art.progress(frame["view"])):
        unit, number = progress
        key = f"picture.progress.{unit}"
        return legible(words_of(frame["game"], language).say(words.get(key, key), {"number": str(number)}))
    return words.get(f"picture.status.{frame['status']}", words["picture.noResult"])
