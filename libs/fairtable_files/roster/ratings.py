"""Ratings as people and spreadsheets spell them."""

from __future__ import annotations

import re

MAX_RATING = 9999

_UNRATED = {"", "-", "–", "—", "unrated", "unr", "nr", "б/р", "без рейтинга", "нет"}
# A rating is whole, so "1,500" and "1.500" can only be thousands.
_WHOLE = re.compile(r"['+]?([1-9][ ,.'’]\d{3}|\d{1,9})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d[.,]\d{1,9}[eE]\+?0?[0-3]")


def is_unrated(cell: str) -> bool:
    return cell.casefold() in _UNRATED


def rating_in(cell: str) -> int | None:
    """None if it is not a rating."""
    if whole := _WHOLE.fullmatch(cell):
        number = float(re.sub(r"\D", "", whole[1]))
    elif _SCIENTIFIC.fullmatch(cell):
        number = float(cell.replace(",", "."))
    else:
        return None
    return int(number) if number.is_integer() and number <= MAX_RATING else None


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"['+\-#№]?\d[\d .,]*([eE][+-]?\d+)?\)?", cell))
