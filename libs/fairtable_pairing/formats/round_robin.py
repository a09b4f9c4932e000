"""A round robin, whole or in groups that play side by side. Duels follow Berger's tables."""

from collections.abc import Iterator

from fairtable_pairing.formats.interface import TournamentFormat, Traits
from fairtable_pairing.formats.round_robin_races import race_round, races_in_cycle
from fairtable_pairing.formats.team_match import TEAM_MATCH, team_match
from fairtable_pairing.groups import groups_of
from fairtable_pairing.history import active, seats_taken
from fairtable_pairing.scoresheet import Board, Game, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import rotate

BERGER, GROUPS, RACE_SCHEDULE = "berger/1", "groups/1", "race-schedule/1"


class RoundRobin(TournamentFormat):
    traits = Traits("cycles", races=True, plays_every_round=True, all_play_all=True)

    def planned_rounds(self, sheet: Sheet) -> int:
        return cycle_length(sheet) * sheet.plan.cycles

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        if plan.seats > 2:
            return ("first_places", "opponents_mean")
        # Everybody has the same opponents, so Buchholz would say nothing.
        return ("direct_encounter", "wins", "sonneborn_berger")

    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        playing, taken, duel = set(active(sheet)), seats_taken(sheet), sheet.plan.seats == 2
        boards, walkovers = [], []
        for due in _scheduled(sheet):
            here = tuple(entrant for entrant in due if entrant in playing)
            if len(here) > 1:
                boards.append(Board(here if duel else rotate(here, taken)))
            if len(here) < len(due):
                seats = tuple(entrant for entrant in due if len(here) < 2 or entrant not in here)
                walkovers.append(Game(sheet.rounds + 1, seats, tuple(1 if one in here else None for one in seats)))
        algorithm = RACE_SCHEDULE if not duel else GROUPS if len(groups_of(sheet)) > 1 else BERGER
        return Pairing(TEAM_MATCH if team_match(sheet) else algorithm, tuple(boards), walkovers=tuple(walkovers))


def rounds_in_cycle(players: int) -> int:
    return players - 1 + players % 2 if players > 1 else 0


def cycle_length(sheet: Sheet) -> int:
    """The rounds that the slowest group needs for everybody in it to meet."""
    if match := team_match(sheet):
        return len(match.larger)
    needed = rounds_in_cycle if sheet.plan.seats == 2 else races_in_cycle
    return max(needed(len(group)) for group in groups_of(sheet).values())


def can_have_cycles(sheet: Sheet, cycles: int) -> bool:
    """Whether the rounds so far also begin a schedule of that many cycles."""
    length = cycle_length(sheet)
    last_shared = length * (min(cycles, sheet.plan.cycles) - 1)
    # The last two rounds of a cycle of duels change places if another cycle follows.
    halfway = {rounds_in_cycle(len(group)) - 1 for group in groups_of(sheet).values() if sheet.plan.seats == 2} - {0}
    return sheet.rounds <= length * cycles and (
        team_match(sheet) is not None or sheet.rounds - last_shared not in halfway
    )


def _scheduled(sheet: Sheet) -> Iterator[tuple[int, ...]]:
    """The next round's tables, group by group. A smaller group of duellists waits for the others after each cycle."""
    if match := team_match(sheet):
        yield from match.tables(sheet.rounds)
        return
    cycle, turn = divmod(sheet.rounds, cycle_length(sheet))
    for group in groups_of(sheet).values():
        if sheet.plan.seats > 2:
            tables = race_round(len(group), sheet.rounds)
        else:
            tables = _duel_round(len(group), cycle, turn, sheet.plan.cycles)
        yield from (tuple(group[place] for place in table) for table in tables)


def _duel_round(players: int, cycle: int, turn: int, cycles: int) -> list[tuple[int, ...]]:
    """Places in the group, from 0. In an odd group, whoever would meet the last number is free."""
    last = rounds_in_cycle(players)
    if turn >= last:
        return []
    if cycle < cycles - 1 and last > 1 and turn >= last - 2:
        # As FIDE advises, a cycle's last two rounds change places, or someone has one seat three times running.
        turn = 2 * last - 3 - turn
    pivot = turn * (last + 1) // 2 % last
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, (last + 1) // 2)]
    return [
        (second, first) if cycle % 2 else (first, second) for first, second in pairs if max(first, second) < players
    ]
