"""A player's line in a TRF."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from fairtable_files.characters import quote
from fairtable_files.encoding import tidy

_RESULTS_FROM = 91
_RESULT_WIDTH = 10
_HEAD = re.compile(r"001 ([ \d]{4}) .{4} (.{33}) ([ \d]{4}) .{26} ([ \d.,]{5})([ \d]{4})  ", re.ASCII)
_RESULT = re.compile(r"([ \d]{4}) ([-wb ]) ([-+10=WDLHFUZ*? ])  ", re.ASCII | re.IGNORECASE)
_LOOSE = re.compile(
    r"001 (\d{1,4}) (?:[mwf] )?(?:W?[GIFC]M )?(.{1,200}?) (\d{1,3}[.,]\d\d?)(?: (\d{1,4}))?"
    r"((?: \d{1,4} [-wbWB] [-+10=WDLHFUZwdlhfuz])*)",
    re.ASCII,
)
_LOOSE_PERSON = re.compile(r"(.+?)(?: (\d{3,4}|0))?(?: [A-Z]{3})?(?: \d{5,11}| 0)?(?: \d{4}[\d/.-]*)?", re.ASCII)
_UNRATED_GAMES = {"W": "1", "D": "=", "L": "0", "*": " ", "?": " "}


class UnreadableTrf(ValueError):
    def __init__(self, detail: str, line: int | None = None) -> None:
        super().__init__(detail if line is None else f"line {line}: {detail}")


class RoundResult(NamedTuple):
    opponent: int = 0
    colour: str = " "
    code: str = " "


@dataclass(frozen=True, slots=True)
class PlayerLine:
    line: int
    number: int
    name: str
    rating: int | None
    points: float | None
    results: tuple[RoundResult, ...]
    rank: int
    """0 if it is not stated."""

    def result(self, round_: int) -> RoundResult:
        return self.results[round_ - 1] if round_ <= len(self.results) else RoundResult()


def read_player_line(line: int, text: str) -> PlayerLine:
    # Some programs pad a name to 33 bytes, not characters; and mail or an editor may have changed the spaces.
    entry = (
        _in_columns(line, text)
        or _in_columns(line, unicodedata.normalize("NFC", text[:_RESULTS_FROM]) + text[_RESULTS_FROM:])
        or _in_columns(line, text, by_byte=True)
        or _in_columns(line, text.expandtabs())
        or _in_words(line, text)
    )
    if entry:
        return entry
    if _HEAD.match(text):
        for round_, cell in enumerate(_cells(text), 1):
            if not _RESULT.fullmatch(cell):
                raise UnreadableTrf(f'round {round_} has "{quote(cell.strip())}", not a result like "12 w 1"', line)
    raise UnreadableTrf("a player needs a start number in columns 5-8, a name in 15-47 and results from 92", line)


def _cells(text: str) -> list[str]:
    starts = range(_RESULTS_FROM, len(text), _RESULT_WIDTH)
    return [text[start : start + _RESULT_WIDTH].ljust(_RESULT_WIDTH) for start in starts]


def _in_columns(line: int, text: str, by_byte: bool = False) -> PlayerLine | None:
    if by_byte:
        text = text.encode().decode("latin-1")
    head = _HEAD.match(text.ljust(_RESULTS_FROM))
    cells = [_RESULT.fullmatch(cell) for cell in _cells(text)]
    if not head or not all(cells):
        return None
    name = head[2].encode("latin-1").decode(errors="ignore") if by_byte else head[2]
    try:
        results = tuple(_result(*cell.groups()) for cell in cells if cell)
        rating, rank = int(head[3].strip() or 0) or None, int(head[5].strip() or 0)
        return PlayerLine(line, int(head[1]), tidy(name), rating, _points(head[4]), results, rank)
    except ValueError:
        return None


def _in_words(line: int, text: str) -> PlayerLine | None:
    found = _LOOSE.fullmatch(" ".join(text.split()))
    if not found or not (person := _LOOSE_PERSON.fullmatch(found[2])):
        return None
    words = found[5].split()
    results = tuple(_result(*words[at : at + 3]) for at in range(0, len(words), 3))
    rating, rank = int(person[2] or 0) or None, int(found[4] or 0)
    return PlayerLine(line, int(found[1]), tidy(person[1]), rating, _points(found[3]), results, rank)


def _result(opponent: str, colour: str, code: str) -> RoundResult:
    return RoundResult(int(opponent.strip() or 0), colour.lower(), _UNRATED_GAMES.get(code.upper(), code.upper()))


def _points(text: str) -> float | None:
    return float(text.replace(",", ".")) if text.strip() else None
