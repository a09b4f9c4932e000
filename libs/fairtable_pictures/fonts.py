"""The font, which comes with the package so that names look the same on every host."""

import io
import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont
from pymupdf_fonts import myfont  # type: ignore[import-untyped]

_FIRA_GO_BOLD: bytes = myfont("figbo")
_LONGEST = 80


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_FIRA_GO_BOLD), size)


def legible(text: str) -> str:
    """Without the characters that would come out as boxes."""
    return " ".join("".join(filter(_has_glyph, unicodedata.normalize("NFC", text[:_LONGEST]))).split())


@lru_cache(maxsize=64)
def fitted(text: str, size: int, room: float) -> tuple[str, int]:
    """The text and its size: first made smaller, then cut short."""
    size = max(size * 3 // 4, min(size, int(size * room / (font(size).getlength(text) or 1))))
    while font(size).getlength(text) > room + 2:
        text = text[:-2].rstrip() + "…"
    return text, size


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    return character.isprintable() and _bitmap(character) != _bitmap("\U0010ffff")


def _bitmap(character: str) -> bytes:
    return bytes(font(16).getmask(character))
