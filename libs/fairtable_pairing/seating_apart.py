"""Seating that spreads each team over the tables as evenly as its numbers allow."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

from fairtable_pairing.history import Meetings
from fairtable_pairing.seating import REACH, deal, improved
from fairtable_pairing.teams import Teams, added_by_swap, headcount

SwapCost = Callable[[list[int], int, list[int], int], tuple[int, ...] | None]
"""Given a table and a seat, and then another two, how unwelcome that swap is. None forbids it."""


def fill_tables(
    ranked: Sequence[int], seats: int, points: Mapping[int, int], met: Meetings, teams: Teams, sizes: Sequence[int] = ()
) -> list[list[int]]:
    """Team-mates are parted first, then old opponents, and then the scores are evened."""
    return improved(deal_apart(ranked, seats, teams, sizes), points, met, teams)


def deal_apart(line: Sequence[int], seats: int, teams: Teams, sizes: Sequence[int] = ()) -> list[list[int]]:
    """Seats everybody down the line, with as few team-mates together as can be."""
    tables = deal(line, seats, sizes)
    part_team_mates(tables, range(len(tables)), teams, lambda *_: ())
    # A swap may have carried someone far down. Each team takes its seats in its own order, which undoes that.
    queues: defaultdict[str | None, list[int]] = defaultdict(list)
    for one in reversed(line):
        queues[teams.get(one)].append(one)
    return [[queues[teams.get(one)].pop() for one in table] for table in tables]


def part_team_mates(tables: list[list[int]], suspect: Iterable[int], teams: Teams, cost: SwapCost) -> None:
    """Swaps players until each `suspect` table has its even share of every team.

    If a team has two more at one table than at another, some swap between those two parts more team-mates than it
    brings together. So with every table suspect and no swap forbidden, the result is the best there is.
    """
    counts = [headcount(table, teams) for table in tables]
    sizes = headcount((one for table in tables for one in table), teams)
    everywhere = [team for team, size in sizes.items() if size >= len(tables)]
    unsettled = set(suspect)
    while unsettled:
        here = min(unsettled)
        unsettled.remove(here)
        own = counts[here]
        uneven = (team for team in (*own, *everywhere) if abs(own[team] * len(tables) - sizes[team]) >= len(tables))
        if (team := next(uneven, None)) is None:
            continue
        unlike = (there for there, count in enumerate(counts) if abs(count.get(team, 0) - own[team]) > 1)
        swaps = (
            (added, unwelcome, turn, there, mine, theirs)
            for turn, there in enumerate(sorted(unlike, key=lambda there: abs(there - here))[:REACH])
            for mine, theirs in product(range(len(tables[here])), range(len(tables[there])))
            if (added := added_by_swap(tables[here], mine, tables[there], theirs, teams)) < 0
            if (unwelcome := cost(tables[here], mine, tables[there], theirs)) is not None
        )
        if best := min(swaps, default=None):
            *_, there, mine, theirs = best
            tables[here][mine], tables[there][theirs] = tables[there][theirs], tables[here][mine]
            counts[here], counts[there] = headcount(tables[here], teams), headcount(tables[there], teams)
            unsettled |= {here, there}
