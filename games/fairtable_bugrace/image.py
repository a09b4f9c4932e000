"""The glade or the station, a track from each corner, and the bugs on them."""

import random
from collections.abc import Iterator

from fairtable_pictures.canvas import INK, WHITE, Canvas
from fairtable_rules.interface import Json

_SPECIES = {"ladybird": "#ef4a3c", "stag": "#3584e0", "bee": "#f9bf3b", "ant": "#ac6fe0"}
# Ground, clearing, specks, lane, stripe, verge.
_GLADE = "#8cc468", "#9ed176", "#6ba94f", "#f3dfb2", "#e9d09c", "#b8925a"
_STATION = "#222a5a", "#2a346b", "#aab6e8", "#b9c4de", "#a9b5d4", "#6877b3"
_SECTION, _START, _LONGEST = 20, 338, 9


def board(canvas: Canvas, frame: Json) -> None:
    view, station = frame["view"], frame.get("look") == "station"
    ground, clearing, speck, lane, stripe, verge = _STATION if station else _GLADE
    canvas.box((0, 0), (550, 550), 22, ground)
    middle, rng = canvas.at(275, 275), random.Random(3)
    middle.dot(0, 0, 225, clearing)
    for number in range(70):
        _scenery(middle.at(rng.uniform(-255, 255), rng.uniform(-255, 255)), speck, station, number % 6 == 0)
    line, seats = min(view["track"], _LONGEST), len(view["bugs"])
    tracks = [middle.at(0, 0, 1, 45 + 90 * seat * (2 if seats == 2 else 1)) for seat in range(seats)]
    for track in tracks:
        track.shape([(-42, 0), (42, 0), (42, _START + 4), (-42, _START + 4)], lane, verge)
        for section in range(0, 15, 2):
            y = _along(section)
            track.shape([(-40, y - 10), (40, y - 10), (40, y + 10), (-40, y + 10)], stripe)
        for check in range(14):
            for row in (0, 1):
                x, y = check * 6 - 42, _along(line + 0.5) - row * 6
                track.shape([(x, y), (x + 6, y), (x + 6, y + 6), (x, y + 6)], (INK, WHITE)[(check + row) % 2])
    middle.dot(0, 0, 58, lane, verge)
    _prize(middle, station)
    for seat, track in enumerate(tracks):
        body, *legs = map(int, view["bugs"][seat].replace(",", " ").split())
        # A long track is squeezed, but a bug keeps its size.
        shown = 1 + (body - 1) * line / view["track"] if body <= view["track"] else line + min(body - view["track"], 3)
        _bug(track.at(0, _along(shown + 1)), frame, seat, [leg - body for leg in legs])


def badge(canvas: Canvas, frame: Json, seat: int) -> None:
    _bug(canvas.at(0, 6, 0.72), frame, seat, [2, 1, 0] * 2)


def progress(view: Json) -> tuple[str, int]:
    return "round", view["round"]


def stills(before: Json, frame: Json) -> Iterator[tuple[Json, int]]:
    """All the bugs step together. Each view comes with its milliseconds."""
    steps = [effect for effect in frame["effects"] if effect["type"] == "stepped"]
    walks = [[bug] + [step["bug"] for step in steps if step["seat"] == seat] for seat, bug in enumerate(before["bugs"])]
    longest = max(map(len, walks))
    for step in range(1, longest):
        yield before | {"bugs": [walk[: step + 1][-1] for walk in walks]}, 120 if step < longest - 1 else 700


def _along(section: float) -> float:
    return _START - 8 - section * _SECTION


def _scenery(canvas: Canvas, speck: str, station: bool, showy: bool) -> None:
    if station:
        canvas.dot(0, 0, 2.5 if showy else 1.2, speck)
    elif showy:
        for petal in range(7):
            canvas.at(0, 0, 1, petal * 360 / 7).oval(0, 8, 3, 6, WHITE)
        canvas.dot(0, 0, 4, "#f5b82e")
    else:
        for lean in (-6, 0, 6):
            canvas.line([(lean / 2, 0), (lean, -10)], speck)


def _prize(canvas: Canvas, station: bool) -> None:
    if station:
        canvas.dot(0, 0, 36, "#4c5990", INK)
        canvas.dot(0, 0, 22, "#8ff6ff", INK)
        return
    for edge in (INK, None):
        for side in (-1, 1):
            canvas.oval(side * 12, 5, 24 - (not edge), 31 - (not edge), "#e23b36", edge)
    canvas.line([(0, -20), (-4, -38)], "#6b3410", 4)
    canvas.at(12, -34, 1, -25).oval(0, 0, 13, 6, "#5fae4e", INK)
    canvas.at(-22, -4, 1, 15).oval(0, 0, 3, 9, "#f7a9a3")


def _bug(canvas: Canvas, frame: Json, seat: int, reaches: list[int]) -> None:
    look = frame["looks"][seat] or ""
    species = look.removeprefix("robot-")
    species = species if species in _SPECIES else list(_SPECIES)[seat]
    colour = _SPECIES[species]
    for leg, reach in enumerate(reaches):
        side, hip, foot = -1 if leg < 3 else 1, (leg % 3 - 1) * 11, (1 - reach) * _SECTION
        canvas.line([(side * 10, hip), (side * 24, (hip + foot) / 2 - 3), (side * 34, foot)], INK, 3)
        canvas.dot(side * 34, foot, 4.5, colour, INK)
    for side in (-1, 1):
        canvas.line([(side * 4, -28), (side * 8, -38), (side * (5 if species == "stag" else 13), -43)], INK, 2.5)
    canvas.oval(0, -22, 12, 11, "#c3cad6" if look.startswith("robot-") else "#463a4a", INK)
    canvas.oval(0, 6, 14 if species == "ant" else 19, 24, colour, INK)
    for side in (-1, 1):
        canvas.dot(side * 5, -25, 3.8, WHITE)
        canvas.dot(side * 5, -26, 1.8, INK)
        if species == "ladybird":
            canvas.dot(side * 8, -8, 3, INK)
            canvas.dot(side * 8, 20, 3, INK)
        elif species == "bee":
            canvas.line([(-13, 6 + side * 15), (13, 6 + side * 15)], INK, 5)
    canvas.dot(0, 6, 9.5, WHITE, INK)
    canvas.write(0, 6, "ABCD"[seat], 15, INK, "mm")
