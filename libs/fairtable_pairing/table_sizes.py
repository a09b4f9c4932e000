"""Which tables each format seats, for a game that is played by these numbers of players."""

from collections.abc import Collection

from fairtable_pairing.scoresheet import Format

DUEL, RACE = (2,), (2, 3, 4)
"""Every format but the double knockout has a method for both. For other sizes only a Swiss and an arena have one."""


def formats_for(seat_counts: Collection[int]) -> dict[Format, tuple[int, ...]]:
    """The formats that suit, each with the sizes of its tables, the smallest first."""
    sizes = tuple(sorted(size for size in seat_counts if size > 1))
    # A schedule or a bracket must go on when someone withdraws, so it needs every smaller table too.
    fixed = RACE if set(RACE) <= set(sizes) else DUEL if 2 in sizes else ()
    suited: dict[Format, tuple[int, ...]] = {
        "swiss": sizes,
        "round_robin": fixed,
        "knockout": fixed,
        "double_knockout": fixed if fixed == DUEL else (),
        "arena": sizes,
    }
    return {format: tables for format, tables in suited.items() if tables}


def tables_for(players: int, sizes: Collection[int]) -> list[int]:
    """Tables of these sizes for as many as can be seated: as few as can be, then as even, the largest first."""
    # By the number seated: how many tables that takes, the sum of their squares, and the size of the last.
    best = {0: (0, 0, 0)}
    for seated in range(1, players + 1):
        ways = ((before[0] + 1, before[1] + size**2, size) for size in sizes if (before := best.get(seated - size)))
        if way := min(ways, default=None):
            best[seated] = way
    left, tables = max(best), []
    while left:
        tables.append(best[left][2])
        left -= tables[-1]
    return sorted(tables, reverse=True)
