"""Draws one picture, from standard input to standard output: `png LANGUAGE` a frame, `gif LANGUAGE` a packed replay."""

import gzip
import json
import os
import sys

from fairtable_pictures.gif import film
from fairtable_pictures.png import poster

kind, language = sys.argv[1:]
# Players' moves come first.
os.nice(5)
if kind == "png":
    poster(json.load(sys.stdin.buffer), language).save(sys.stdout.buffer, "PNG")
else:
    sys.stdout.buffer.write(film(json.loads(gzip.decompress(sys.stdin.buffer.read()))["frames"], language))
