"""The fonts, which come with the package so that names look the same on every host."""

import io
import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont
from pymupdf_fonts import myfont  # type: ignore[import-untyped]

# FiraGO Bold, Fira Mono Bold and Noto Sans Symbols 2.
BOLD, MONO, SYMBOLS = "figbo", "fimbo", "symbol2"
_LONGEST = 80
_file = cache(myfont)


@cache
def font(size: int, face: str = BOLD) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_file(face)), size)


def legible(text: str) -> str:
    """Without the characters that would come out as boxes."""
    return " ".join("".join(filter(has_glyph, unicodedata.normalize("NFC", text[:_LONGEST]))).split())


@lru_cache(maxsize=64)
def fitted(text: str, size: int, room: float) -> tuple[str, int]:
    """The text and its size: first made smaller, then cut short."""
    size = max(size * 3 // 4, min(size, int(size * room / (font(size).getlength(text) or 1))))
    while font(size).getlength(text) > room + 2:
        text = text[:-2].rstrip() + "…"
    return text, size


@lru_cache(maxsize=1024)
def has_glyph(character: str, face: str = BOLD) -> bool:
    return character.isprintable() and _bitmap(character, face) != _bitmap("\U0010ffff", face)


def _bitmap(character: str, face: str) -> bytes:
    return bytes(font(16, face).getmask(character))
