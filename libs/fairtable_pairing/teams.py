"""Counting team-mates: how many share a table, and how many must."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import comb

Teams = Mapping[int, str]
"""By entrant. Whoever is missing has no team-mates."""


def headcount(players: Iterable[int], teams: Teams) -> Counter[str]:
    return Counter(teams[one] for one in players if one in teams)


def members(players: Iterable[int], teams: Teams) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for one in players:
        if one in teams:
            found.setdefault(teams[one], []).append(one)
    return found


def majority(players: Collection[int], teams: Teams) -> str | None:
    """The team that outnumbers all the others together, if any does."""
    return next((team for team, size in headcount(players, teams).items() if 2 * size > len(players)), None)


def mate_pairs(table: Sequence[int], teams: Teams) -> int:
    return sum(comb(size, 2) for size in headcount(table, teams).values())


def could_be_parted(tables: Sequence[Sequence[int]], teams: Teams) -> bool:
    """Whether the same players could sit at such tables with fewer team-mates together. A bye is a table of one."""
    shares = (divmod(size, len(tables)) for size in headcount((one for t in tables for one in t), teams).values())
    fewest = sum(len(tables) * comb(each, 2) + each * left_over for each, left_over in shares)
    return sum(mate_pairs(table, teams) for table in tables) > fewest


def added_by_swap(table: Sequence[int], seat: int, other_table: Sequence[int], other_seat: int, teams: Teams) -> int:
    """The pairs of team-mates that a swap brings together, less those that it parts."""
    mine, theirs = teams.get(table[seat]), teams.get(other_table[other_seat])
    if mine == theirs:
        return 0
    here, there = [teams.get(one) for one in table], [teams.get(one) for one in other_table]
    return (0 if mine is None else there.count(mine) - here.count(mine) + 1) + (
        0 if theirs is None else here.count(theirs) - there.count(theirs) + 1
    )
