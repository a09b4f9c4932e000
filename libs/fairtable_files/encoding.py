"""Text files as people save them, with no word on their encoding."""

from __future__ import annotations

import codecs
import re
import unicodedata

# UTF-32 comes first, because one of its marks begins like one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = ("cp1252", "cp1251", "cp1250", "koi8-r", "cp866", "mac-roman", "cp850")
"""The likelier first, to settle a tie."""
_SAMPLE = 20_000
_LONGEST = 300
"""Far more than any name. Composing a long run of accents takes quadratic time."""
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_SPACES = re.compile("[ \xa0\u2000-\u200a\u202f\u3000]+")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = dict.fromkeys(map(ord, "\xa0‘’“”«»–—№"), " ")
_CYRILLIC = re.compile("[А-яЁёІіЇїЄєҐґЎў]+")
_LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ž]+")


def lines_of(content: bytes) -> list[str]:
    """Never fails: what cannot be decoded becomes U+FFFD."""
    text = _decode(content).replace("\ufeff", "").rstrip("\x1a\0")
    # Not `splitlines`, which also breaks where no editor does, and would put the line numbers out.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tidy(text: str) -> str:
    """As it looks: composed, without invisible padding, and with single spaces."""
    seen = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip(" \t\n")
    return unicodedata.normalize("NFC", seen[:_LONGEST])


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    # In UTF-16, every second byte of Latin or Cyrillic text is 0, 1 or 4.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        halves = content[start:_SAMPLE:2]
        if 2 * sum(map(halves.count, (0, 1, 4))) > len(halves):
            return content.decode(encoding, "replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return _decode_legacy(content.removeprefix(codecs.BOM_UTF8))


def _decode_legacy(content: bytes) -> str:
    # Line by line, because a list that was pasted together may be UTF-8 in part.
    lines = content.splitlines(keepends=True)
    legacy = {line for line in set(lines) if line.decode(errors="ignore").encode() != line}
    sample = b"".join(line for line in lines if line in legacy)[:_SAMPLE]
    page = max(_CODE_PAGES, key=lambda page: _likelihood(sample.decode(page, "replace")))
    return "".join(line.decode(page if line in legacy else "utf-8", "replace") for line in lines)


def _likelihood(text: str) -> int:
    """The wrong code page mixes alphabets, signs and capitals within a word."""
    words = _WORD.findall(text.translate(_PUNCTUATION))
    return -sum(not word.isascii() and not _is_word(word) for word in words)


def _is_word(word: str) -> bool:
    latin = _LATIN.fullmatch(word) and re.search("[A-Za-z]", word)
    return bool(latin or _CYRILLIC.fullmatch(word)) and (word.istitle() or word.islower() or word.isupper())
