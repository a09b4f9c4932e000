"""Cells that are known by their look, and are never names."""

from __future__ import annotations

import re

LONGEST_ADDRESS = 320

_WRAPPED_ADDRESS = re.compile(
    r"(?:[^<@]*<(?:mailto:)?(?P<bracketed>[^\s<>]+)>|(?:mailto:)?(?P<bare>[^\s<>]+?))[\s.,;]*", re.IGNORECASE
)
_NO_ADDRESS = re.compile(r"\W*|n/?a|none|no|anonymous|нет", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s@]@[\w-]+\.\w")
_MONTH = (
    "(jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]|янв|фев|мар|апр|ма[йя]|ию[нл]|авг|сен|окт|ноя|дек)"
)
_TIME = re.compile(
    rf"\d[./-]\d\d?[./-]\d\d|\d:\d\d|^\d{{5,}}([.,]\d+)?$|\b(\d\d?\.?[ -]{_MONTH}\w*\.?|{_MONTH}\w*\.? \d\d?,)[ -]\d\d",
    re.IGNORECASE,
)


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def address_in(cell: str) -> str | None:
    """Without the name or the `mailto:` around it. Anything else is left as it is, and a cell with two is not split."""
    if cell.count("@") == 1 and (wrapped := _WRAPPED_ADDRESS.fullmatch(cell[:LONGEST_ADDRESS])):
        return wrapped["bracketed"] or wrapped["bare"]
    return None if _NO_ADDRESS.fullmatch(cell) else cell[:LONGEST_ADDRESS]


def has_time(text: str) -> bool:
    """A date or a time of day, also as the serial number that a spreadsheet keeps."""
    return bool(_TIME.search(text))


def without_addresses(text: str) -> str:
    return " ".join("…@…" if has_address(word) else word for word in text.split(" "))
