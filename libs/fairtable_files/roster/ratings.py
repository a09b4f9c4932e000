"""Ratings as people and spreadsheets spell them."""

from __future__ import annotations

import re

MAX_RATING = 9999

_UNRATED = re.compile(
    r"[-–—?]*|unrated|unr\.?|not rated|no rating|none|no|n[./]?[ar]\.?|unknown|б/?р|без рейтинга|нет|н/д"
    r"|ohne|keine?|k\. ?a\.?",
    re.IGNORECASE,
)
# Provisional ("1566?", "1800P12"), with its source ("1800 F"), or with a count of games or events ("1800-45").
_MARKED = re.compile(
    r"[~(]?(\d{3,4})(?:\)| ?[?*]+| ?[Pp]\d{0,3}| [^\W\d]{1,5}\.?|(?<=\d{4})[A-Za-z]| ?\([\w. ]{1,12}\)"
    r"| ?[-/] ?(?:\d\d?|1\d\d))?"
)
# A rating is whole, so "1,500" and "1.500" can only be thousands.
_WHOLE = re.compile(r"['+]?([1-9][ ,.'’]\d{3}|\d{1,9})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d[.,]\d{1,9}[eE]\+?0?[0-3]")


def is_unrated(cell: str) -> bool:
    return bool(_UNRATED.fullmatch(cell))


def rating_in(cell: str) -> int | None:
    """None if it is not a rating."""
    if whole := _WHOLE.fullmatch(cell) or _MARKED.fullmatch(cell):
        number = float(re.sub(r"\D", "", whole[1]))
    elif _SCIENTIFIC.fullmatch(cell):
        number = float(cell.replace(",", "."))
    else:
        return None
    return int(number) if number.is_integer() and number <= MAX_RATING else None


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"['+\-#№]?\d[\d .,]*([eE][+-]?\d+)?\)?", cell) or _MARKED.fullmatch(cell))
