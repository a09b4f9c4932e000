"""Encodes an uploaded picture afresh, so that only its pixels are kept.

As a program it reads the file from standard input, and writes a line of JSON and then the JPEG.
"""

import io
import json
import os
import sys
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, ImageStat

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_JPEG_PIXELS, MOST_OTHER_PIXELS = 65_000_000, 25_000_000
"""A JPEG is shrunk while it is decoded. The others must fit in memory whole."""
LONGEST_SIDE = 1600
MOST_BYTES = 290 * 1024
"""Some chat apps show no preview of a picture over 300 kB."""


class Unusable(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


def encode(file: bytes) -> tuple[bytes, tuple[int, int]]:
    """The JPEG and its size. An animation gives its first frame."""
    try:
        picture = _flattened(_decoded(file))
    except (Image.DecompressionBombError, MemoryError):
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _unreadable(file) from None
    while True:
        for quality in (85, 70):
            picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True, progressive=True)
            if jpeg.tell() <= MOST_BYTES:
                return jpeg.getvalue(), picture.size
        picture.thumbnail((max(picture.size) * 0.8,) * 2)


def _decoded(file: bytes) -> Image.Image:
    """Upright, small enough, and in sRGB."""
    picture: Image.Image = Image.open(io.BytesIO(file), formats=FORMATS)
    # A phone's JPEG that holds a second, hidden picture is an MPO.
    if picture.width * picture.height > (MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else MOST_OTHER_PIXELS):
        raise _too_many_pixels()
    picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    profile = picture.info.get("icc_profile")
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        # Converting 16 bits of grey would cut them off, not scale them.
        picture = picture.point(lambda grey: grey / 256).convert("L")
    if picture.mode != "CMYK":
        picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    if profile:
        # A profile that is broken, or is for grey, leaves the colours as they are.
        with suppress(ImageCms.PyCMSError):
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            mode = "RGB" if picture.mode == "CMYK" else "RGBA"
            picture = ImageCms.profileToProfile(picture, source, target, outputMode=mode) or picture
    return picture.convert("RGBA")


def _flattened(picture: Image.Image) -> Image.Image:
    """A new image, which has none of the file's metadata. A light logo would vanish on white, so it gets black."""
    alpha = picture.getchannel("A")
    seen = ImageStat.Stat(picture.convert("L"), alpha)
    flat = Image.new("RGB", picture.size, "black" if seen.sum[0] > 220 * seen.count[0] else "white")
    flat.paste(picture, mask=alpha)
    return flat


def _too_many_pixels() -> Unusable:
    most = f"{MOST_JPEG_PIXELS // 10**6} million pixels as a JPEG, and otherwise {MOST_OTHER_PIXELS // 10**6} million"
    return Unusable("picture_pixels", f"a picture has at most {most}; save it smaller")


def _unreadable(file: bytes) -> Unusable:
    if file[4:8] == b"ftyp":
        return Unusable("picture_heic", "HEIC and AVIF pictures and videos are not taken; save it as a JPEG")
    if b"<svg" in file[:2048]:
        return Unusable("picture_svg", "an SVG drawing is not taken; save it as a PNG")
    return Unusable("picture_unreadable", "the file is not a whole JPEG, PNG, WebP or GIF picture")


def main() -> None:
    # Players' moves come first.
    os.nice(5)
    said: dict[str, object]
    try:
        jpeg, (width, height) = encode(sys.stdin.buffer.read())
        said = {"width": width, "height": height}
    except Unusable as error:
        jpeg, said = b"", {"reason": error.reason, "detail": str(error)}
    sys.stdout.buffer.write(json.dumps(said).encode() + b"\n" + jpeg)


if __name__ == "__main__":
    main()
