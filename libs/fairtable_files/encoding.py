"""Text files as people save them, with no word on their encoding."""

import re
import unicodedata

import chardet

# Every other code page would be one more way to misread a short list.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "koi8-r", "cp866", "cp850", "mac-roman"),
)
_MAX_LENGTH = 300
"""Far more than any name. Composing a long run of accents takes quadratic time."""
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_SPACES = re.compile("[ \xa0\u2000-\u200a\u202f\u3000]+")


def lines_of(content: bytes) -> list[str] | None:
    """None if it is not text."""
    # DOS ends a file with Ctrl-Z, which would make a short one look binary.
    found = chardet.detect(content.removesuffix(b"\x1a"), include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    if found["encoding"] is None:
        return None
    text = content.decode(found["encoding"], "replace").replace("\ufeff", "").rstrip("\x1a\0")
    # Not `splitlines`, which also breaks where no editor does, and would put the line numbers out.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tidy(text: str) -> str:
    """As it looks: composed, without invisible padding, and with single spaces."""
    seen = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip(" \t\n")
    return unicodedata.normalize("NFC", seen[:_MAX_LENGTH])
