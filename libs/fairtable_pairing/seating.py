"""Who shares a table, and who takes which seat at it."""

from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from fairtable_pairing.history import Meetings
from fairtable_pairing.table_sizes import tables_for
from fairtable_pairing.teams import Teams, added_by_swap

REACH = 8
"""How many tables up or down a player may be moved in one swap, to avoid an old opponent."""


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as hold everybody, as even as can be, the full ones first. Five racers sit as three and two."""
    tables = -(-players // seats)
    return [players // tables + (table < players % tables) for table in range(tables)]


def repeats(table: Sequence[int], met: Meetings) -> int:
    return sum(other in met[one] for one, other in combinations(table, 2))


def deal(ranked: Sequence[int], seats: int, sizes: Sequence[int] = ()) -> list[list[int]]:
    """Seats everybody down the ranking. With `sizes`, they must fill tables of those."""
    queue, tables = iter(ranked), tables_for(len(ranked), sizes) if sizes else table_sizes(len(ranked), seats)
    return [[next(queue) for _ in range(size)] for size in tables]


def improved(tables: list[list[int]], points: Mapping[int, int], met: Meetings, teams: Teams) -> list[list[int]]:
    """Swaps players for as long as that parts old opponents or evens a table, and brings no team-mates together."""
    unsettled = set(range(len(tables)))
    while unsettled:
        here = min(unsettled)
        unsettled.remove(here)
        nearby = [there for there in range(max(0, here - REACH), min(len(tables), here + REACH + 1)) if there != here]
        swaps = (
            (swap_cost(tables[here], mine, tables[there], theirs, points, met), abs(there - here), there, mine, theirs)
            for there in nearby
            for mine in range(len(tables[here]))
            for theirs in range(len(tables[there]))
            if not teams or added_by_swap(tables[here], mine, tables[there], theirs, teams) <= 0
        )
        best = min(swaps, default=None)
        if best and best[0] < (0, 0):
            *_, there, mine, theirs = best
            tables[here][mine], tables[there][theirs] = tables[there][theirs], tables[here][mine]
            unsettled |= {here, there}
    return tables


def swap_cost(
    table: list[int], seat: int, other_table: list[int], other_seat: int, points: Mapping[int, int], met: Meetings
) -> tuple[int, int]:
    """What a swap adds to the repeated meetings, and to the squared gaps in score."""
    again = gaps = 0
    for group, leaves, joins in (
        (table, table[seat], other_table[other_seat]),
        (other_table, other_table[other_seat], table[seat]),
    ):
        for stays in group:
            if stays != leaves:
                again += met[stays].get(joins, 0) - met[stays].get(leaves, 0)
                gaps += (points[stays] - points[joins]) ** 2 - (points[stays] - points[leaves]) ** 2
    return again, gaps


def rotate(table: Sequence[int], taken: Mapping[int, list[int]]) -> tuple[int, ...]:
    """Gives each the seat that they have had least, and then not the one that they had last."""

    def staleness(order: tuple[int, ...]) -> tuple[int, int]:
        return (
            sum(taken[entrant].count(seat) for seat, entrant in enumerate(order)),
            sum(taken[entrant][-1:] == [seat] for seat, entrant in enumerate(order)),
        )

    # A larger table has too many orders to try, so it only turns.
    turns = (tuple(table[first:]) + tuple(table[:first]) for first in range(len(table)))
    return min(permutations(table) if len(table) <= 4 else turns, key=staleness)
