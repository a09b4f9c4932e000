"""Reorders seeds of like strength so that mates, of a team or of a group, meet as seldom and as late as they can."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

Path = Sequence[Hashable]
"""Where a seed can meet others, the earliest first: a group, or the ties on the way to the final."""
_FAR = 8
"""All moves of about this many seeds or more count alike, which keeps the search short among hundreds of groups."""


def spread(tiers: Iterable[Sequence[int]], labels: Mapping[int, Hashable], paths: Sequence[Path]) -> list[int]:
    """The new order of the seeds. Mates share a label, and an entrant changes places only within their tier."""
    order: list[int] = []
    placed: Counter[tuple[Hashable, Hashable]] = Counter()

    def cost(entrant: int, path: Path) -> int:
        """One early meeting outweighs any number of later ones."""
        total = 0
        for place in path if entrant in labels else ():
            total = total * len(paths) ** 2 + placed[labels[entrant], place]
        return total

    for tier in tiers:
        own = paths[len(order) : len(order) + len(tier)]
        # Among equally good orders, the one that moves seeds least.
        costs = [
            [cost(entrant, path) * len(tier) * _FAR + min(abs(seat - index), _FAR - 1) for seat, path in enumerate(own)]
            for index, entrant in enumerate(tier)
        ]
        for index, path in zip(_cheapest_seats(costs), own, strict=True):
            order.append(entrant := tier[index])
            placed.update((labels[entrant], place) for place in path if entrant in labels)
    return order


def _cheapest_seats(costs: list[list[int]]) -> list[int]:
    """Who takes each seat, given each one's cost in each, by the Hungarian method.

    A library would not promise which of two equally cheap answers it gives, and a verifier must find the same one.
    """
    size = len(costs)
    holders: dict[int, int] = {}
    prices = [0] * size
    for newcomer in range(size):
        # For each seat: the least that it costs to push someone into it, and the seat that they would leave.
        open_seats = {seat: (costs[newcomer][seat] + prices[seat], -1) for seat in range(size)}
        reached = {}
        while True:
            seat = min(open_seats, key=lambda to: (open_seats[to][0], to in holders))
            spent, _ = reached[seat] = open_seats.pop(seat)
            if seat not in holders:
                break
            moves = costs[holders[seat]]
            base = spent - moves[seat] - prices[seat]
            open_seats = {to: min(way, (base + moves[to] + prices[to], seat)) for to, way in open_seats.items()}
        for passed, (cost, _) in reached.items():
            prices[passed] += spent - cost
        while seat != -1:
            _, left = reached[seat]
            holders[seat], seat = holders.get(left, newcomer), left
    return [holders[seat] for seat in range(size)]
