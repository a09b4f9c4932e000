"""The sum of a season table, from its evenings' standings. The host and a verifier both go through here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairtable_pairing.standings import Standing
from fairtable_tournament_log.state import Tournament

HUNDREDTHS = 100
"""In one of a season's points."""


class Finish(NamedTuple):
    place: int | None
    """Among those who came. None for the disqualified."""
    shared_by: int = 1


class Tally(NamedTuple):
    """One person's season. Points are in hundredths."""

    rank: int
    total: int
    awards: list[int]
    dropped: set[int]
    """Indexes into `awards`."""


def finishes(tournament: Tournament, standings: Iterable[Standing]) -> dict[int, Finish]:
    """By entrant, the best first. Whoever came to no game has none, and takes no place from those who did."""
    came = {
        number
        for table in tournament.tables
        if table.counted
        for number, place in zip(table.game.seats, table.counted, strict=True)
        if place
    }
    rows = [row for row in standings if row.entrant in came]
    ranks = {row.entrant: row.rank for row in rows if tournament.entrants[row.entrant].out != "disqualified"}
    places, sharing = _first_lines(ranks.values()), Counter(ranks.values())
    placed = {number: Finish(places[rank], sharing[rank]) for number, rank in ranks.items()}
    return placed | {row.entrant: Finish(None) for row in rows if row.entrant not in placed}


def award(points: Sequence[int], finish: Finish) -> int:
    """The last of `points` is also for every place below. Those who share places split their points, rounded down."""
    if finish.place is None:
        return 0
    listed = points[finish.place - 1 :][: finish.shared_by]
    return HUNDREDTHS * (sum(listed) + points[-1] * (finish.shared_by - len(listed))) // finish.shared_by


def tally(points: Sequence[int], best: int, people: Iterable[Sequence[Finish]]) -> list[Tally]:
    """In the order of `people`, whose finishes are in the order of the evenings. With a `best` of 0, all count."""
    sums = []
    for person in people:
        awards = [award(points, finish) for finish in person]
        by_worth = sorted(range(len(awards)), key=awards.__getitem__, reverse=True)
        dropped = set(by_worth[best:] if best else ())
        sums.append((sum(awards) - sum(awards[index] for index in dropped), awards, dropped))
    ranks = _first_lines(sorted((total for total, _, _ in sums), reverse=True))
    return [Tally(ranks[total], total, awards, dropped) for total, awards, dropped in sums]


def _first_lines(values: Iterable[int]) -> dict[int, int]:
    """The line, from 1, on which each value first stands."""
    lines: dict[int, int] = {}
    for line, value in enumerate(values, 1):
        lines.setdefault(value, line)
    return lines
