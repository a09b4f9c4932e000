"""A Swiss round of duels as the cheapest perfect matching: for large fields, and for those with no legal pairing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from fairtable_pairing.history import Meetings, lot, meetings, seats_taken
from fairtable_pairing.scoresheet import Board, Sheet
from fairtable_pairing.seating import repeats, rotate
from fairtable_pairing.seating_apart import deal_apart
from fairtable_pairing.teams import Teams, majority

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
    line = _line_up([entrant for entrant in ranked if entrant not in bye_order[:1]], points)
    # Neighbours in the line are then a pairing with the fewest games between team-mates, so the band always has one.
    line = [entrant for table in deal_apart(line, 2, sheet.teams) for entrant in table] + list(bye_order[:1])
    team_cost = _team_cost(ranked, sheet.teams, met)
    band = len(line) if len(line) <= WHOLE_FIELD else BAND
    while True:
        pairs = _cheapest(line, band, points, met, taken, bye_order, team_cost, seed)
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


def _team_cost(players: Sequence[int], teams: Teams, met: Meetings) -> Callable[[int, int], int | None]:
    """What teams add to the cost of a game. None if the game would make more team-mates meet than must."""
    largest = majority(players, teams)
    own = {one for one in players if largest is not None and teams.get(one) == largest}
    against_own = Counter({one: sum(times for other, times in met[one].items() if other in own) for one in own})

    def cost(one: int, other: int) -> int | None:
        if not own:
            return None if one in teams and teams[one] == teams.get(other) else 0
        # Every outsider is needed as an opponent for that team, whose members take turns to play each other.
        if one in own and other in own:
            return (against_own[one] + against_own[other]) * THIRD_SEAT_RUNNING
        return 0 if one in own or other in own else None

    return cost


def _cheapest(
    line: list[int],
    band: int,
    points: Mapping[int, int],
    met: Meetings,
    taken: Mapping[int, list[int]],
    bye_order: Sequence[int],
    team_cost: Callable[[int, int], int | None],
    seed: int,
) -> list[tuple[int, int]]:
    import rustworkx

    level = {score: index for index, score in enumerate(sorted({points[entrant] for entrant in line}))}
    preferences = [_seat_preference(taken[entrant]) for entrant in line]
    costs: list[tuple[int, int, int]] = []
    for here, one in enumerate(line):
        for there in range(here + 1, min(len(line), here + band + 1)):
            other = line[there]
            if (for_teams := team_cost(one, other)) is None:
                continue
            clash = preferences[here] * preferences[there]
            cost = (
                (other in met[one]) * REMATCH
                + for_teams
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
