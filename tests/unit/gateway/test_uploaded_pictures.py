"""The files that people bring, and what is kept of them."""

import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from fairtable_pictures.uploads import Unusable, encode
from tests.support.limits import capped, stated

pytestmark = capped

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def file_of(picture, format, **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def halves(mode, left, right):
    picture = Image.new(mode, (64, 32), right)
    picture.paste(Image.new(mode, (32, 32), left))
    return picture


def kept(file):
    jpeg, size = encode(file)
    picture = Image.open(io.BytesIO(jpeg))
    assert (picture.format, picture.mode, picture.size) == ("JPEG", "RGB", size)
    return picture


def refusal(file):
    with pytest.raises(Unusable) as refused:
        encode(file)
    return refused.value.reason


FLAG, PLAIN_BLUE = halves("RGB", RED, BLUE), Image.new("RGB", (64, 32), BLUE)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
FILES = {
    "animation": (file_of(FLAG, "GIF", save_all=True, append_images=[PLAIN_BLUE]), RED, BLUE),
    "WebP": (file_of(FLAG, "WEBP", lossless=True), RED, BLUE),
    "a phone's two pictures in one": (file_of(FLAG, "MPO", save_all=True, append_images=[PLAIN_BLUE]), RED, BLUE),
    "CMYK": (file_of(FLAG.convert("CMYK"), "JPEG"), RED, BLUE),
    "a colour profile": (file_of(FLAG, "PNG", icc_profile=SRGB), RED, BLUE),
    "a broken colour profile": (file_of(FLAG, "JPEG", icc_profile=b"broken"), RED, BLUE),
    "broken EXIF": (file_of(FLAG, "JPEG", exif=b"Exif\0\0broken"), RED, BLUE),
    "16 bits of grey": (file_of(halves("I;16", 0x8000, 0), "PNG"), (128, 128, 128), BLACK),
    "a dark logo": (file_of(halves("RGBA", (*RED, 255), (0, 0, 0, 0)), "PNG", icc_profile=SRGB), RED, WHITE),
    "a white logo": (file_of(halves("LA", (255, 255), (255, 0)), "PNG"), WHITE, BLACK),
    "one transparent colour": (file_of(FLAG, "PNG", transparency=BLUE), RED, WHITE),
}


@pytest.mark.parametrize(("file", "left", "right"), FILES.values(), ids=FILES)
def test_it_looks_as_it_did(file, left, right):
    picture = kept(file)
    assert [*picture.getpixel((8, 16)), *picture.getpixel((56, 16))] == pytest.approx([*left, *right], abs=6)


def test_a_photo_is_turned_upright_and_loses_its_location_and_whatever_else_it_carried():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "secret"
    exif[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "secret"}
    photo = file_of(FLAG, "JPEG", exif=exif, comment="secret", xmp=b"secret") + b"secret"
    picture = kept(photo)
    assert (picture.size, dict(picture.getexif())) == ((32, 64), {})
    assert picture.getpixel((16, 8)) == pytest.approx(RED, abs=6)
    assert b"secret" not in encode(photo)[0]


def test_it_is_made_as_small_as_is_stated():
    side, size = stated("A stored picture")
    assert kept(file_of(Image.new("RGB", (2 * side + 2, 2)), "PNG")).size == (side, 1)
    noise = Image.frombytes("L", (1000, 1000), random.Random(1).randbytes(10**6))
    assert size / 2 < len(encode(file_of(noise, "JPEG"))[0]) <= size


def test_too_many_pixels_are_refused_before_they_are_decoded():
    def png(width, height):
        head, file = struct.pack(">4sII5B", b"IHDR", width, height, 8, 0, 0, 0, 0), file_of(FLAG, "PNG")
        return file[:12] + head + struct.pack(">I", zlib.crc32(head)) + file[33:60]

    def jpeg(width, height):
        file = file_of(FLAG, "JPEG")
        return file.replace(struct.pack(">HH", 32, 64), struct.pack(">HH", height, width), 1)[:-10]

    for claiming, most in zip((jpeg, png), stated("An uploaded picture's pixels"), strict=True):
        assert refusal(claiming(5000, most // 5000)) == "picture_unreadable"
        assert refusal(claiming(5000, most // 5000 + 1)) == "picture_pixels"
        assert refusal(claiming(60_000, 60_000)) == "picture_pixels"


def test_a_refusal_says_what_the_file_is():
    assert refusal(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic") == "picture_heic"
    assert refusal(b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>') == "picture_svg"
    for file in (b"", b"%PDF-1.7", file_of(FLAG, "TIFF"), file_of(FLAG, "PNG")[:60]):
        assert refusal(file) == "picture_unreadable"
