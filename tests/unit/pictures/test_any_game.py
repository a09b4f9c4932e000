"""Pictures of a game that draws none of its own."""

import io
import json
import subprocess
import sys

import pytest
from PIL import Image, ImageColor

from fairtable_domain.frames import frame
from fairtable_pictures.art import plain_art
from fairtable_pictures.gif import draw_gif
from fairtable_pictures.png import draw_frame
from fairtable_record import verify
from fairtable_rules.layout import SEAT_MARKS, Card, Cards, Cell, Counters, Grid, Text, Track
from fairtable_rules.layout_json import layout_json
from tests.support.installed_games import installed
from tests.support.record_builder import RecordBuilder


def table(*parts, seats=2, view=None):
    players = [{"id": "p", "name": "Ж" * 64}] * seats
    fields = {"game": "other", "players": players, "places": None, "status": "playing", "view": view or {}}
    return draw_frame(fields | {"layout": layout_json(parts, seats)}, "ru", scale=0.5)


def test_a_piece_stands_in_its_cell_in_its_seats_colour():
    image = table(Grid([[Cell(0), Cell(), Cell()], [Cell()] * 3, [Cell(), Cell(), Cell(1)]]))
    assert [image.getpixel((at, at)) for at in (74, 241)] == [ImageColor.getrgb(mark[1]) for mark in SEAT_MARKS[:2]]


def test_a_chessman_is_drawn_and_not_replaced():
    knight, lacking, question = (table(Cards([Card(label)])).tobytes() for label in "♞蟻?")
    assert knight != lacking == question


@pytest.mark.parametrize(
    "drawn",
    [
        lambda: table(Grid([[Cell(11)] * 26] * 26, rows=range(26)), Cards([Card()] * 300), seats=12),
        lambda: table(Track.race([5] * 12, 60), Counters.by_seat(["W" * 200] * 12), *[Text("W" * 99)] * 30, seats=12),
        lambda: table(Cards([]), Counters([]), Track([]), Text(""), Grid([[None]]), seats=1),
        lambda: table(view={f"{'W' * 99}{number}": "W" * 9999 for number in range(99)}),
    ],
)
def test_nothing_is_drawn_outside_the_boards_square(drawn):
    image = drawn().crop((0, 0, 310, 315))
    image.paste(image.getpixel((0, 0)), (19, 19, 297, 297))
    assert len(image.getcolors(99_999)) == 1


def test_a_gif_has_a_still_for_each_move(tmp_path):
    with installed(tmp_path, "four-in-a-row"):
        history = verify(RecordBuilder("four-in-a-row").play(3).resign().record()).history
        animation = Image.open(io.BytesIO(draw_gif([json.loads(frame(match, None)) for match in history], "en")))
    boards = set()
    for still in range(animation.n_frames):
        animation.seek(still)
        boards.add(animation.convert("RGB").crop((0, 0, 360, 378)).tobytes())
    assert (animation.n_frames, len(boards)) == (5, 4)


def test_a_faulty_image_module_leaves_the_plain_picture(tmp_path):
    (package := tmp_path / "smudged").mkdir()
    (package / "__init__.py").write_text(
        "from four_in_a_row import FourInARow\nclass Game(FourInARow):\n    id = 'smudged/1'\n"
    )
    (package / "image.py").write_text("def board(canvas, frame):\n    print('drawing')\n    1 / 0\n")
    with installed(tmp_path, "four-in-a-row", "smudged = smudged:Game"):
        sent = frame(RecordBuilder("smudged").play(3).match, None)
        command = [sys.executable, "-m", "fairtable_pictures", "png", "en"]
        done = subprocess.run(command, input=sent, capture_output=True, check=True)
        plain = draw_frame(json.loads(sent), "en", art=plain_art("en"))
    assert Image.open(io.BytesIO(done.stdout)).tobytes() == plain.tobytes()
    assert b"ZeroDivisionError" in done.stderr
