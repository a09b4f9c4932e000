"""What a TRF says that each result is worth."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from fairtable_pairing.scoresheet import POINT, Scoring

OWN_SCORING = "Points here are 1, 0.5 and 0. The ranks follow the event's own:"
"""Our comment on scoring that the format has no room for."""

Worth = Mapping[str, int]
"""By the codes of an `XXS` line."""

_WINS, _DRAWS = "WW BW FW FPB PAB", "WD BD HPB"
_SHORTHAND = {
    "W": _WINS,
    "D": _DRAWS,
    "L": "WL BL",
    "P": "PAB",
    "A": "FL ZPB",
    "Z": "ZPB",
    "BBW": _WINS,
    "BBD": _DRAWS,
    "BBL": "WL BL",
    "BBU": "PAB",
    "BBF": "FL",
    "BBZ": "ZPB",
}


def stated_worth(lines: Sequence[str]) -> Worth:
    """From `162` and `XXS` lines, the `BB` lines of bbpPairings, and our own comment."""
    stated: list[tuple[list[str], int]] = []
    for text in lines:
        if text.startswith(("XXS", "162", "BB", f"### {OWN_SCORING}")):
            for code, points in re.findall(r"\b(?!XXS)([A-Z]{1,3})[=\s]\s*(\d{1,4}(?:[.,]\d{1,4})?)", text):
                stated.append((_SHORTHAND.get(code, code).split(), round(float(points.replace(",", ".")) * POINT)))
    worth = dict.fromkeys(_WINS.split(), POINT) | dict.fromkeys(_DRAWS.split(), POINT // 2)
    worth |= dict.fromkeys(("WL", "BL", "FL", "ZPB"), 0)
    # What is said of one result outweighs what is said of several, in whichever order they stand.
    for codes, units in sorted(stated, key=lambda one: -len(one[0])):
        worth |= dict.fromkeys(codes, units)
    return worth


def scoring_of(worth: Worth) -> Scoring:
    win, loss = worth["WW"], worth["WL"]
    draw = None if 2 * worth["WD"] == win + loss else worth["WD"]
    return Scoring({2: (win, loss)}, worth["FW"], worth["PAB"], worth["HPB"], worth["FL"], draw)
