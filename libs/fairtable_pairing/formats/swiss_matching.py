"""A Swiss round of duels as the cheapest perfect matching: for large fields, and for those with no legal pairing."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from fairtable_pairing.history import Meetings, lot, meetings, seats_taken
from fairtable_pairing.scoresheet import Board, Sheet
from fairtable_pairing.seating import repeats, rotate

BAND = 12
"""How many neighbours in the line-up each player is first offered."""
WHOLE_FIELD = 64
"""Up to this many, everybody is offered everybody."""

# Each cost outweighs the sum of all those below it, and the total fits rustworkx's 128 bits.
REMATCH, BYE, THIRD_SEAT_RUNNING, SCORE_GAP, SEAT_CLASH, DISTANCE = (1 << bit for bit in (116, 104, 92, 72, 60, 40))
FREE = 1 << 123
LARGEST_GAP = 63


def pair_by_matching(
    sheet: Sheet, ranked: Sequence[int], points: Mapping[int, int], bye_order: Sequence[int], seed: int
) -> tuple[tuple[Board, ...], int | None]:
    """The boards, and who is left for the bye. `bye_order` is empty for an even field."""
    met, taken = meetings(sheet.games), seats_taken(sheet)
    line = _line_up([entrant for entrant in ranked if entrant not in bye_order[:1]], points) + list(bye_order[:1])
    band = len(line) if len(line) <= WHOLE_FIELD else BAND
    while True:
        pairs = _cheapest(line, band, points, met, taken, bye_order, seed)
        if band >= len(line) or not any(repeats(pair, met) for pair in pairs):
            break
        band *= 4
    place = {entrant: index for index, entrant in enumerate(ranked)}
    tables = sorted((sorted(pair, key=place.__getitem__) for pair in pairs), key=lambda table: place[table[0]])
    # Where history does not choose, the better placed player moves first on every other board.
    boards = tuple(Board(rotate(table[:: -1 if index % 2 else 1], taken)) for index, table in enumerate(tables))
    seated = {entrant for pair in pairs for entrant in pair}
    return boards, next((entrant for entrant in ranked if entrant not in seated), None)


def _line_up(ranked: Sequence[int], points: Mapping[int, int]) -> list[int]:
    """Stands each player beside their ideal opponent: the top half of a score group against its bottom half."""
    line: list[int] = []
    for _, members in groupby(ranked, points.__getitem__):
        group = list(members)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        for pair in zip(group[:half], group[half : 2 * half], strict=True):
            line += pair
        line += group[2 * half :]
    return line


def _cheapest(
    line: list[int],
    band: int,
    points: Mapping[int, int],
    met: Meetings,
    taken: Mapping[int, list[int]],
    bye_order: Sequence[int],
    seed: int,
) -> list[tuple[int, int]]:
    import rustworkx

    level = {score: index for index, score in enumerate(sorted({points[entrant] for entrant in line}))}
    preferences = [_seat_preference(taken[entrant]) for entrant in line]
    costs: list[tuple[int, int, int]] = []
    for here, one in enumerate(line):
        for there in range(here + 1, min(len(line), here + band + 1)):
            other = line[there]
            clash = preferences[here] * preferences[there]
            cost = (
                (other in met[one]) * REMATCH
                + (clash == 4) * THIRD_SEAT_RUNNING
                + min(abs(level[points[one]] - level[points[other]]), LARGEST_GAP) ** 2 * SCORE_GAP
                + (clash > 0) * SEAT_CLASH
                + (there // 2 - here // 2 + 2 * (here % 2 == there % 2)) * DISTANCE
            )
            costs.append((here, there, cost))
    costs += [(line.index(entrant), len(line), turn * BYE) for turn, entrant in enumerate(bye_order[:band])]

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(line) + bool(bye_order)))
    # Lots part matchings of equal cost, so that the answer does not hang on how the library breaks ties.
    graph.add_edges_from([(here, there, FREE - cost - (lot(seed, here, there) >> 10)) for here, there, cost in costs])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(line[here], line[there]) for here, there in matched if max(here, there) < len(line)]


def _seat_preference(seats: list[int]) -> int:
    """Above zero for the first seat, below for the second, and 2 or -2 if FIDE would call it absolute."""
    if not seats:
        return 0
    owed = seats.count(1) - seats.count(0)
    alternate = 1 if seats[-1] else -1
    if abs(owed) > 1:
        return 2 if owed > 0 else -2
    return 2 * alternate if seats[-2:] == [seats[-1]] * 2 else owed or alternate
