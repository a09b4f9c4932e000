"""Text files as people save them, with no word on their encoding."""

import re
import unicodedata
from typing import NamedTuple

import chardet

# Every other code page would be one more way to misread a short list.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "koi8-r", "cp866", "cp850", "mac-roman"),
)
# chardet scores every short file low, right or wrong, so its doubt shows in how near its next reading comes.
_CLEAR_LEAD = 1.2
_CLEAR_LEAD_IF_RARE = 4
_RARE = ("koi8-r", "cp866", "cp850", "mac-roman")
_MAX_LENGTH = 300
"""Far more than any name. Composing a long run of accents takes quadratic time."""
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_SPACES = re.compile("[ \xa0\u2000-\u200a\u202f\u3000]+")


class Text(NamedTuple):
    lines: list[str]
    encoding: str
    sure: bool


def read_text(content: bytes, encoding: str | None = None) -> Text | None:
    """None if it is not text. Raises `LookupError` for an encoding that Python does not know."""
    rivals: list[str] = []
    if encoding is None:
        # DOS ends a file with Ctrl-Z, which would make a short one look binary.
        best, *others = chardet.detect_all(
            content.removesuffix(b"\x1a"),
            ignore_threshold=True,
            include_encodings=ENCODINGS,
            max_bytes=len(content) + 1,
            compat_names=False,
        )
        if (encoding := best["encoding"]) is None:
            return None
        near = best["confidence"] / (_CLEAR_LEAD_IF_RARE if encoding in _RARE else _CLEAR_LEAD)
        rivals = [other["encoding"] for other in others if other["encoding"] and other["confidence"] > near]
        encoding = "utf-8" if content.isascii() and not encoding.startswith("utf") else encoding
    text = content.decode(encoding, "replace")
    sure = all(content.decode(rival, "replace") == text for rival in rivals)
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    # Not `splitlines`, which also breaks where no editor does, and would put the line numbers out.
    return Text(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), encoding, sure)


def tidy(text: str) -> str:
    """As it looks: composed, without invisible padding, and with single spaces."""
    seen = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip(" \t\n")
    return unicodedata.normalize("NFC", seen[:_MAX_LENGTH])
