"""A TRF as a score sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from fairtable_files.encoding import lines_of, tidy
from fairtable_files.trf.lines import PlayerLine, UnreadableTrf, read_player_line
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import POINT, Bye, ByeKind, Game, Plan, Scoring, Sheet

MAX_BYTES = 4 * 2**20
_MAX_CELLS = 400_000

_PLACES: Mapping[str, tuple[int | None, ...] | None] = {
    "10": (1, 2),
    "01": (2, 1),
    "==": (1, 1),
    "+-": (1, None),
    "-+": (None, 1),
    "--": (None, None),
    "  ": None,
}
# Older programs write a bye as a result against nobody.
_BYES: Mapping[str, ByeKind] = {
    "U": "pairing",
    "F": "pairing",
    "+": "pairing",
    "1": "pairing",
    "H": "requested",
    "=": "requested",
}
_SHORTHAND = {"W": "WW BW FW FPB PAB", "D": "WD BD HPB", "L": "WL BL", "P": "PAB", "A": "FL ZPB"}


@dataclass(frozen=True, slots=True)
class TrfFile:
    title: str
    sheet: Sheet
    """Its entrants are the start numbers."""
    players: Mapping[int, tuple[str, int | None]]
    warnings: tuple[str, ...]
    """Where the file's own points are not the sum of its results."""


def read_trf(content: bytes) -> TrfFile:
    """Raises `UnreadableTrf`, naming the line."""
    if len(content) > MAX_BYTES:
        raise UnreadableTrf(f"it is over {MAX_BYTES // 2**20} MiB")
    if (texts := lines_of(content)) is None:
        raise UnreadableTrf("it is not a text file")
    lines = [(at, text.replace("\xa0", " ").strip()) for at, text in enumerate(texts, 1) if text]
    entries: dict[int, PlayerLine] = {}
    for entry in (read_player_line(at, text) for at, text in lines if text[:4].rstrip() == "001"):
        if (first := entries.setdefault(entry.number, entry)) is not entry:
            raise UnreadableTrf(f"start number {entry.number} is also on line {first.line}", entry.line)
        if entry.number == 0:
            raise UnreadableTrf("start numbers begin at 1", entry.line)
    if not entries:
        raise UnreadableTrf("it has no players, whose lines begin with 001")
    headings = {text[:3]: tidy(text[4:]) for _, text in lines}
    sheet = _sheet(entries, headings.get("092", "") + headings.get("192", ""), lines)
    points = totals(sheet)
    warnings = tuple(
        f"line {entry.line}: it gives {entry.points:g} points, but the results add up to {points[number] / POINT:g}"
        for number, entry in entries.items()
        if entry.points is not None and round(entry.points * POINT) != points[number]
    )
    players = {number: (entry.name, entry.rating) for number, entry in entries.items()}
    return TrfFile(headings.get("012", ""), sheet, players, warnings)


def _sheet(entries: Mapping[int, PlayerLine], system: str, lines: Sequence[tuple[int, str]]) -> Sheet:
    results = [(round_, result) for entry in entries.values() for round_, result in enumerate(entry.results, 1)]
    # Byes may be entered ahead, for a round that is not yet paired.
    rounds = max((round_ for round_, result in results if result.opponent or result.code == "U"), default=0)
    if rounds * len(entries) > _MAX_CELLS:
        raise UnreadableTrf(f"players times rounds is over {_MAX_CELLS:,}")
    games = tuple(game for round_ in range(1, rounds + 1) for game in _games(entries, round_))
    byes = tuple(
        Bye(round_, entry.number, _BYES[result.code])
        for entry in entries.values()
        for round_, result in enumerate(entry.results[:rounds], 1)
        if not result.opponent and result.code in _BYES
    )
    scheduled = re.search("robin|berger|кругов", system, re.IGNORECASE)
    scoring = _scoring(lines, {result.code for _, result in results})
    plan = Plan("round_robin" if scheduled else "swiss", 2, scoring, rounds)
    return Sheet(plan, tuple(sorted(entries)), rounds, games, byes)


def _games(entries: Mapping[int, PlayerLine], round_: int) -> Iterator[Game]:
    for entry in entries.values():
        mine = entry.result(round_)
        if not mine.opponent:
            continue
        said = f"round {round_} is against {mine.opponent}"
        other = entries.get(mine.opponent)
        if other is None or other is entry:
            raise UnreadableTrf(f"{said}, and no other player has that start number", entry.line)
        theirs = other.result(round_)
        if theirs.opponent != entry.number:
            raise UnreadableTrf(f"{said}, whose line {other.line} does not name {entry.number} there", entry.line)
        if mine.code + theirs.code not in _PLACES:
            codes = f'"{mine.code}" does not go with "{theirs.code}"'
            raise UnreadableTrf(f"{said}, and its result {codes} on line {other.line}", entry.line)
        if (mine.colour != "w", entry.number) < (theirs.colour != "w", other.number):
            yield Game(round_, (entry.number, other.number), _PLACES[mine.code + theirs.code])


def _scoring(lines: Sequence[tuple[int, str]], codes: set[str]) -> Scoring:
    worth = dict.fromkeys(_SHORTHAND["W"].split(), POINT) | dict.fromkeys(_SHORTHAND["D"].split(), POINT // 2)
    worth |= dict.fromkeys(("WL", "BL", "FL", "ZPB"), 0)
    stated = None
    for at, text in lines:
        if text.startswith(("XXS", "162")):
            stated = at
            for code, points in re.findall(r"\b([A-Z]{1,3})[= ] *(\d{1,4}(?:[.,]\d{1,3})?)", text[3:]):
                units = round(float(points.replace(",", ".")) * POINT)
                worth |= dict.fromkeys(_SHORTHAND.get(code, code).split(), units)
    win, loss = worth["WW"], worth["WL"]
    even = (worth["BW"], worth["BL"]) == (win, loss) and 2 * worth["WD"] == 2 * worth["BD"] == win + loss
    if not even or worth["ZPB"] or ({"F", "U"} <= codes and worth["FPB"] != worth["PAB"]):
        raise UnreadableTrf(
            "this scoring is not supported: a draw must be halfway between a win and a loss, with either colour;"
            " an absence must earn nothing, and every full bye the same",
            stated,
        )
    return Scoring({2: (win, loss)}, worth["FW"], worth["FPB" if "F" in codes else "PAB"], worth["HPB"], worth["FL"])
