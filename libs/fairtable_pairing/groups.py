"""How the field of a round robin is dealt into groups."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from string import ascii_uppercase

from fairtable_pairing.scoresheet import Plan, Sheet
from fairtable_pairing.spread import spread

LARGEST_RACE_GROUP = 16

Group = tuple[int, ...]
"""Its entrants, the top seed first."""


def group_count(plan: Plan, players: int) -> int:
    """As many as the plan asks for, unless one would have fewer than two players, or too many racers."""
    if plan.format != "round_robin":
        return 1
    least = -(-players // LARGEST_RACE_GROUP) if plan.seats > 2 else 1
    return max(1, least, min(plan.groups, players // 2))


def groups_of(sheet: Sheet) -> Mapping[str, Group]:
    """By name, from A. A field that is not divided is one group."""
    count = group_count(sheet.plan, len(sheet.entrants))
    return _dealt(sheet.entrants, count, tuple(sheet.teams.items())) if count > 1 else {_name(0): sheet.entrants}


def group_names(sheet: Sheet) -> dict[int, str]:
    """By entrant. It is empty if the field is not divided."""
    if group_count(sheet.plan, len(sheet.entrants)) == 1:
        return {}
    return {entrant: name for name, group in groups_of(sheet).items() for entrant in group}


def snake(players: int, groups: int) -> list[int]:
    """Each seed's group, from 0: there and back along the groups, so that they come out equally strong."""
    turns = [*range(groups), *reversed(range(groups))]
    return [turns[seed % len(turns)] for seed in range(players)]


@lru_cache(64)
def _dealt(entrants: tuple[int, ...], count: int, teams: tuple[tuple[int, str], ...]) -> dict[str, Group]:
    turns = snake(len(entrants), count)
    laps = (entrants[start : start + count] for start in range(0, len(entrants), count))
    order = spread(laps, dict(teams), [(turn,) for turn in turns]) if teams else list(entrants)
    while teams and _swap_team_mates(order, turns, count, dict(teams)):
        pass
    groups: list[list[int]] = [[] for _ in range(count)]
    for entrant, turn in zip(order, turns, strict=True):
        groups[turn].append(entrant)
    return {_name(index): tuple(group) for index, group in enumerate(groups)}


def _swap_team_mates(order: list[int], turns: list[int], count: int, teams: Mapping[int, str]) -> bool:
    """`spread` does not look ahead. This swaps seeds of one lap wherever that parts team-mates, and says if it did."""
    held = Counter((teams.get(entrant), turn) for entrant, turn in zip(order, turns, strict=True))

    def gain(seat: int, to: int) -> int:
        team = teams.get(order[seat])
        return held[team, turns[seat]] - 1 - held[team, turns[to]] if team else 0

    swapped = False
    for start in reversed(range(0, len(order), count)):
        for one, other in combinations(range(start, min(start + count, len(order))), 2):
            if teams.get(order[one]) != teams.get(order[other]) and gain(one, other) + gain(other, one) > 0:
                for seat, to in (one, other), (other, one):
                    held[teams.get(order[seat]), turns[seat]] -= 1
                    held[teams.get(order[seat]), turns[to]] += 1
                order[one], order[other], swapped = order[other], order[one], True
    return swapped


def _name(index: int) -> str:
    """After Z come AA, AB and so on."""
    laps, letter = divmod(index, len(ascii_uppercase))
    return (_name(laps - 1) if laps else "") + ascii_uppercase[letter]
