"""Draws one picture from standard input to its output: `png LANGUAGE` a frame, `gif LANGUAGE` a gzipped replay."""

import gzip
import json
import os
import sys

from fairtable_pictures.gif import draw_gif
from fairtable_pictures.png import draw_frame

kind, language = sys.argv[1:]
# Players' moves come first.
os.nice(5)
if kind == "png":
    draw_frame(json.load(sys.stdin.buffer), language).save(sys.stdout.buffer, "PNG")
else:
    sys.stdout.buffer.write(draw_gif(json.loads(gzip.decompress(sys.stdin.buffer.read()))["frames"], language))
