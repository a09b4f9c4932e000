"""A game's default scoring for tournaments, in points, as HTTP takes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairtable_rules.interface import Json


def general_scoring(seat_counts: Sequence[int]) -> Json:
    """At a full table, a point for each player beaten. A smaller table has the same range, so its size is no luck."""
    most = max(seat_counts) - 1
    sizes = sorted(size for size in seat_counts if size > 1)
    return {"places": [[round(most * beaten / (size - 1), 2) for beaten in reversed(range(size))] for size in sizes]}


def read_scoring(given: object, seat_counts: Sequence[int]) -> Json:
    """With the awards that it leaves out. Raises `ValueError`."""
    sizes = sorted(size for size in seat_counts if size > 1)
    if not isinstance(given, Mapping) or not isinstance(rows := given.get("places"), list | tuple):
        raise ValueError('`scoring` must be like {"places": [[1, 0]], "bye": 1}')
    if not all(isinstance(row, list | tuple) for row in rows) or sorted(map(len, rows)) != sizes:
        raise ValueError(f"`scoring` needs one row of `places` for each size of table: {', '.join(map(str, sizes))}")
    places = sorted(([_points(value) for value in row] for row in rows), key=len)
    if any(row != sorted(row, reverse=True) or row[0] == row[-1] for row in places):
        raise ValueError("in `scoring`, a row never rises, and its first place earns more than its last")
    full = places[-1] if places else [0]
    mean = round(sum(full) / len(full), 2)
    # At larger tables several players may sit out at once, so a bye earns no more than an average game.
    bye = full[0] if len(full) == 2 else mean
    awards = {"forfeit_win": full[0], "bye": bye, "requested_bye": mean, "no_show": 0}
    if unknown := given.keys() - {"places", *awards}:
        raise ValueError(f"`scoring` has no {min(map(repr, unknown))}; it has places, {', '.join(awards)}")
    return {"places": places} | {name: _points(given.get(name, default)) for name, default in awards.items()}


def _points(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 100 or round(value, 2) != value:
        raise ValueError(f"in `scoring`, a score is from 0 to 100 in whole hundredths, which {value!r} is not")
    return int(value) if value == int(value) else float(value)
