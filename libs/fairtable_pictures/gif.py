"""A finished game as an animated GIF."""

import io
from itertools import pairwise

from PIL import Image

from fairtable_pictures.art import Art, art_of, shown_in, stills_between
from fairtable_pictures.png import draw_frame
from fairtable_rules.interface import Json

MAX_STILLS = 240
_SCALE, _OPENING_MS, _ENDING_MS = 0.6, 900, 4000


def draw_gif(frames: list[Json], language: str, art: Art | None = None) -> bytes:
    """`frames` are the public's, since a GIF is made to be passed on."""
    art = art or art_of(frames[-1]["game"], language)
    stills = _stills(frames, art)
    # One palette for all, so that only what moves is stored again.
    samples = [draw_frame(stills[at][0], language, _SCALE, art) for at in (0, len(stills) // 2, -1)]
    strip = Image.new("RGB", (samples[0].width, 3 * samples[0].height))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, number * sample.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    images = (
        draw_frame(frame, language, _SCALE, art).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame, _ in stills
    )
    file, times = io.BytesIO(), [ms for _, ms in stills]
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=times, loop=0, optimize=False)
    return file.getvalue()


def _stills(frames: list[Json], art: Art) -> list[tuple[Json, int]]:
    """A game too long for them all keeps evenly spaced ones."""
    last = frames[-1]
    if not all(last["players"]):
        return [(last, _ENDING_MS)]
    playing = last | {"status": "playing", "places": None}
    views = [still for before, frame in pairwise(frames) for still in stills_between(art, before, frame)]
    if len(views) > (room := MAX_STILLS - 2):
        views = [(views[number * len(views) // room][0], 300) for number in range(room)]
    views.insert(0, (shown_in(frames[0]), _OPENING_MS))
    return [*((playing | shown, ms) for shown, ms in views), (last, _ENDING_MS)]
