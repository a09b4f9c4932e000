"""Draws one picture from standard input to its output: `png LANGUAGE` a frame, `gif LANGUAGE` a gzipped replay."""

import gzip
import io
import json
import os
import sys
import traceback

from fairtable_pictures.art import Art, plain_art
from fairtable_pictures.gif import draw_gif
from fairtable_pictures.png import draw_frame

kind, language = sys.argv[1:]
source, output = sys.stdin.buffer.read(), sys.stdout.buffer
# What a game's code prints must not end up in the picture.
sys.stdout = sys.stderr


def drawn(art: Art | None) -> bytes:
    if kind == "gif":
        return draw_gif(json.loads(gzip.decompress(source))["frames"], language, art)
    draw_frame(json.loads(source), language, art=art).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


# Players' moves come first.
os.nice(5)
try:
    output.write(drawn(None))
except Exception:
    # A game's own `image` module may be at fault. The gateway logs this.
    traceback.print_exc()
    output.write(drawn(plain_art(language)))
output.flush()
