"""Who stands where, and why."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from fairtable_pairing.crosstable import Cell, crosstable
from fairtable_pairing.formats import FORMATS, format_of
from fairtable_pairing.groups import group_names, groups_of
from fairtable_pairing.scoresheet import POINT, Plan, Sheet
from fairtable_pairing.tiebreaks import Basis, Results, Sum
from fairtable_pairing.tiebreaks_direct import direct_encounter

__all__ = ["Cell", "Standing", "Term", "TieBreak", "crosstable", "standings", "tiebreaks_of", "working"]

_DECIMALS = 4
_OWN_SUMS: Mapping[str, Callable[[Results, int], Sum]] = {
    "buchholz_cut1": Results.buchholz_cut1,
    "buchholz": Results.buchholz,
    "sonneborn_berger": Results.sonneborn_berger,
    "wins": Results.wins,
    "first_places": Results.first_places,
    "opponents_mean": Results.opponents_mean,
    "games": Results.games,
}

Merit = tuple[tuple[float, ...], ...]
"""Whether disqualified and the score, then each tie-break's sums, signed so that the better entrant sorts first."""


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    rank: int
    """Shared by those whom no tie-break parts."""
    points: int
    """In units of `POINT`."""
    tiebreaks: tuple[float, ...]
    """In plain points or counts, in the order of `tiebreaks_of`."""
    group: str | None = None
    """Its name, if a round robin is played in groups."""
    group_rank: int | None = None
    """In that group, and shared by those whom no tie-break parts."""


@dataclass(frozen=True, slots=True)
class Term:
    round: int
    opponent: int | None
    basis: Basis
    score: float
    value: float
    """What it adds, unless it is cut."""
    cut: bool


@dataclass(frozen=True, slots=True)
class TieBreak:
    name: str
    value: float
    terms: tuple[Term, ...]
    again: tuple[TieBreak, ...] = ()
    """Each further time that direct encounter was applied, to those still level. These rank before what follows."""


def tiebreaks_of(plan: Plan) -> tuple[str, ...]:
    return FORMATS[plan.format].tiebreaks(plan)


def standings(sheet: Sheet) -> list[Standing]:
    """In rank order. Those who share a rank are in the order of their seeds.

    With groups, the first line of each group's table comes first, then each one's second line, and so on.
    """
    results = Results(sheet)
    merits, _ = _merits(results)
    rows = {}
    for entrant, rank in _ranks(sheet.entrants, merits).items():
        values = tuple(round(abs(applied[0]), _DECIMALS) for applied in merits[entrant][1:])
        rows[entrant] = Standing(entrant, rank, results.points[entrant], values)
    if len(groups := groups_of(sheet)) == 1:
        return list(rows.values())
    across: dict[int, Merit] = {}
    for name, group in groups.items():
        for line, (entrant, rank) in enumerate(_ranks(group, merits).items()):
            rows[entrant] = replace(rows[entrant], group=name, group_rank=rank)
            across[entrant] = ((entrant in sheet.disqualified, line), _per_game(results, entrant))
    return [replace(rows[entrant], rank=rank) for entrant, rank in _ranks(sheet.entrants, across).items()]


def working(sheet: Sheet, entrant: int) -> list[TieBreak]:
    _, sums = _merits(Results(sheet))
    return [_shown(name, *by_entrant[entrant]) for name, by_entrant in sums.items()]


def _ranks(entrants: Sequence[int], merits: Mapping[int, Merit]) -> dict[int, int]:
    """By entrant, the best first."""
    first: dict[Merit, int] = {}
    ordered = enumerate(sorted(entrants, key=merits.__getitem__), 1)
    return {entrant: first.setdefault(merits[entrant], place) for place, entrant in ordered}


def _per_game(results: Results, entrant: int) -> tuple[float, float]:
    """Points and wins, signed as in a `Merit`. A total would favour the players of a larger group."""
    games = sum(cell.kind not in ("playing", "absent") for cell in results.rows[entrant]) or 1
    wins = results.wins(entrant) if results.sheet.plan.seats == 2 else results.first_places(entrant)
    return -results.points[entrant] / games, -wins.value / games


def _merits(results: Results) -> tuple[dict[int, Merit], dict[str, dict[int, list[Sum]]]]:
    sheet = results.sheet
    behind = format_of(sheet).rank(sheet, results.points)
    merits: dict[int, Merit] = {one: ((one in sheet.disqualified, behind[one]),) for one in sheet.entrants}
    sums: dict[str, dict[int, list[Sum]]] = {}
    for name in tiebreaks_of(sheet.plan):
        sums[name] = _sums(results, name, merits)
        sign = 1 if name == "games" else -1
        merits = {
            one: (*merit, tuple([sign * each.value for each in sums[name][one]])) for one, merit in merits.items()
        }
    return merits, sums


def _sums(results: Results, name: str, merits: Mapping[int, Merit]) -> dict[int, list[Sum]]:
    if name in _OWN_SUMS:
        return {entrant: [_OWN_SUMS[name](results, entrant)] for entrant in merits}
    names = group_names(results.sheet)
    ties: defaultdict[tuple[str | None, Merit], list[int]] = defaultdict(list)
    for entrant, merit in merits.items():
        ties[names.get(entrant), merit].append(entrant)
    return {entrant: sums for tied in ties.values() for entrant, sums in direct_encounter(results, tied).items()}


def _shown(name: str, total: Sum, *again: Sum) -> TieBreak:
    terms = tuple(
        Term(part.cell.round, part.opponent, part.basis, part.score / POINT, part.value / total.divisor, part.cut)
        for part in total.parts
    )
    return TieBreak(name, round(total.value, _DECIMALS), terms, tuple(_shown(name, each) for each in again))
