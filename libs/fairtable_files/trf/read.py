"""A TRF as a score sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from fairtable_files.encoding import read_text, tidy
from fairtable_files.trf.lines import PlayerLine, UnreadableTrf, read_player_line
from fairtable_files.trf.scoring import OWN_SCORING, Worth, scoring_of, stated_worth
from fairtable_pairing.scores import earned, earned_by_bye, totals
from fairtable_pairing.scoresheet import POINT, Bye, ByeKind, Game, Plan, Sheet

MAX_BYTES = 4 * 2**20
_MAX_CELLS = 400_000

_PLACES: Mapping[str, tuple[int | None, ...] | None] = {
    "10": (1, 2),
    "01": (2, 1),
    "==": (1, 1),
    "+-": (1, None),
    "-+": (None, 1),
    "--": (None, None),
    # An arbiter may give less than a whole game's points.
    "=0": (1, 2),
    "0=": (2, 1),
    "00": (1, 1),
    # Still being played. Lichess writes a Z for that.
    "  ": None,
    "ZZ": None,
}
# Older programs write a bye as a result against nobody.
_BYES: Mapping[str, tuple[ByeKind, str]] = {
    "U": ("pairing", "PAB"),
    "F": ("pairing", "FPB"),
    "+": ("pairing", "PAB"),
    "1": ("pairing", "PAB"),
    "H": ("requested", "HPB"),
    "=": ("requested", "HPB"),
}
_PLAYED = {"1": "W", "=": "D", "0": "L"}
_NOT_BY_POINTS = re.compile(
    r"knock.?out|elimination|arena|robin in groups|\bk\.?[ -]?o\b|нокаут|олимпийск|выбыван", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class TrfFile:
    title: str
    sheet: Sheet
    """Its entrants are the start numbers."""
    players: Mapping[int, tuple[str, int | None]]
    warnings: tuple[str, ...]
    """Where the file's own points are not the sum of its results, and if its encoding is unsure."""
    ranks: Mapping[int, int] | None = None
    """The file's own, for a knockout or an arena: a TRF has no room for what ranks those."""


def read_trf(content: bytes, encoding: str | None = None) -> TrfFile:
    """Raises `UnreadableTrf`, naming the line."""
    if len(content) > MAX_BYTES:
        raise UnreadableTrf(f"it is over {MAX_BYTES // 2**20} MiB")
    try:
        read = read_text(content, encoding)
    except (LookupError, UnicodeError):
        raise UnreadableTrf(f'"{encoding}" is not an encoding; try one such as utf-8, cp1251 or cp1252') from None
    if read is None:
        raise UnreadableTrf("it is not a text file")
    lines = [(at, text.replace("\xa0", " ").strip()) for at, text in enumerate(read.lines, 1) if text]
    entries: dict[int, PlayerLine] = {}
    for entry in (read_player_line(at, text) for at, text in lines if text[:4].rstrip() == "001"):
        if (first := entries.setdefault(entry.number, entry)) is not entry:
            raise UnreadableTrf(f"start number {entry.number} is also on line {first.line}", entry.line)
        if entry.number == 0:
            raise UnreadableTrf("start numbers begin at 1", entry.line)
    if not entries:
        raise UnreadableTrf("it has no players, whose lines begin with 001")
    headings = {text[:3]: tidy(text[4:]) for _, text in lines}
    system, texts = f"{headings.get('092', '')} {headings.get('192', '')}", [text for _, text in lines]
    barred = {int(found[1]) for text in texts if (found := re.fullmatch(r"###\s+(\d{1,4})\s+is\s+disqualified", text))}
    out = frozenset(barred & entries.keys())
    sheet = replace(_sheet(entries, system, stated_worth(texts)), withdrawn=out, disqualified=out)
    warnings = [] if any(OWN_SCORING in text for text in texts) else list(_wrong_totals(entries, sheet))
    if not read.sure:
        warnings.append(f"was read as {read.encoding}, which is a guess; if the names look wrong, give --encoding")
    players = {number: (entry.name, entry.rating) for number, entry in entries.items()}
    ranks = _stated_ranks(entries) if _NOT_BY_POINTS.search(system) else None
    return TrfFile(headings.get("012", ""), sheet, players, tuple(warnings), ranks)


def _wrong_totals(entries: Mapping[int, PlayerLine], sheet: Sheet) -> Iterator[str]:
    for number, points in totals(sheet).items():
        entry = entries[number]
        if entry.points is not None and round(entry.points * POINT) != points:
            yield f"line {entry.line}: it gives {entry.points:g} points, but the results add up to {points / POINT:g}"


def _stated_ranks(entries: Mapping[int, PlayerLine]) -> dict[int, int]:
    for entry in entries.values():
        if not entry.rank:
            raise UnreadableTrf(
                "a knockout, an arena or a group stage needs each player's rank in columns 86-89", entry.line
            )
    return {number: entry.rank for number, entry in entries.items()}


def _sheet(entries: Mapping[int, PlayerLine], system: str, worth: Worth) -> Sheet:
    results = [(round_, result) for entry in entries.values() for round_, result in enumerate(entry.results, 1)]
    # Byes may be entered ahead, for a round that is not yet paired.
    rounds = max((round_ for round_, result in results if result.opponent or result.code == "U"), default=0)
    if rounds * len(entries) > _MAX_CELLS:
        raise UnreadableTrf(f"players times rounds is over {_MAX_CELLS:,}")
    games = tuple(game for round_ in range(1, rounds + 1) for game in _games(entries, round_, worth))
    byes = tuple(bye for entry in entries.values() for bye in _byes(entry, rounds, worth))
    scheduled = re.search("robin|berger|кругов", system, re.IGNORECASE)
    plan = Plan("round_robin" if scheduled else "swiss", 2, scoring_of(worth), rounds)
    return Sheet(plan, tuple(sorted(entries)), rounds, games, byes)


def _byes(entry: PlayerLine, rounds: int, worth: Worth) -> Iterator[Bye]:
    scoring = scoring_of(worth)
    for round_, result in enumerate(entry.results[:rounds], 1):
        if not result.opponent and (result.code in _BYES or (result.code != " " and worth["ZPB"])):
            kind, code = _BYES.get(result.code, ("requested", "ZPB"))
            bye = Bye(round_, entry.number, kind)
            yield bye if earned_by_bye(bye, scoring) == worth[code] else replace(bye, points=worth[code])


def _games(entries: Mapping[int, PlayerLine], round_: int, worth: Worth) -> Iterator[Game]:
    scoring = scoring_of(worth)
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
            game = Game(round_, (entry.number, other.number), _PLACES[mine.code + theirs.code])
            if mine.code in _PLAYED:
                points = worth[f"W{_PLAYED[mine.code]}"], worth[f"B{_PLAYED[theirs.code]}"]
                game = game if earned(game, scoring) == points else replace(game, points=points)
            yield game
