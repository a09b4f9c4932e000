"""Direct encounter: the only tie-break that depends on who else is tied."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import lcm

from fairtable_pairing.scoresheet import POINT
from fairtable_pairing.tiebreaks import Part, Results, Sum


def direct_encounter(results: Results, tied: Sequence[int]) -> dict[int, list[Sum]]:
    """For each entrant, a sum for each time that it was applied to them: to all, then to those still level."""
    applied = {entrant: [total] for entrant, total in _apply_once(results, tied).items()}
    if results.sheet.plan.tiebreak_version < 2:
        return applied
    by_value: defaultdict[float, list[int]] = defaultdict(list)
    for entrant, (total,) in applied.items():
        by_value[total.value].append(entrant)
    for level in by_value.values():
        if 1 < len(level) < len(tied):
            for entrant, again in direct_encounter(results, level).items():
                applied[entrant] += again
    return applied


def _apply_once(results: Results, tied: Sequence[int]) -> dict[int, Sum]:
    """Points scored among the tied. They are cut where games that were never played could have changed the order."""
    if len(tied) == 1:
        return {tied[0]: Sum([], 1)}
    group = set(tied)
    sums = {entrant: _among(results, entrant, group) for entrant in tied}
    missing = {entrant: len(tied) - 1 - len({part.opponent for part in sums[entrant].parts}) for entrant in tied}
    if not any(missing.values()):
        return sums
    scored = {entrant: sums[entrant].value for entrant in tied}
    waiting = sorted(tied, key=scored.__getitem__)
    while len(waiting) > 1 and all(
        scored[waiting[-1]] > scored[other] + missing[other] * results.win / POINT for other in waiting[:-1]
    ):
        waiting.pop()
    for entrant in waiting:
        parts, divisor = sums[entrant]
        sums[entrant] = Sum([part._replace(cut=True) for part in parts], divisor)
    return sums


def _among(results: Results, entrant: int, group: set[int]) -> Sum:
    cells = [cell for cell in results.rows[entrant] if results.met(cell) and cell.opponents[0] in group]
    # Two who met more than once count the mean of their games.
    meetings = Counter(cell.opponents for cell in cells)
    scale = lcm(*meetings.values())
    parts = [
        Part(cell, cell.opponents[0], "result", cell.points, cell.points * scale // meetings[cell.opponents])
        for cell in cells
    ]
    return Sum(parts, POINT * scale)
