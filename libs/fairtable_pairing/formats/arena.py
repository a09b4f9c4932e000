"""An arena seats whoever is free, whenever it is asked."""

from collections.abc import Mapping
from functools import partial
from heapq import heapify, heappop

from fairtable_pairing.formats.arena_apart import TeamShares
from fairtable_pairing.formats.interface import TournamentFormat, Traits, placed
from fairtable_pairing.history import Meetings, active, lot, meetings, present, seats_taken
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import Board, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import rotate, swap_cost
from fairtable_pairing.seating_apart import fill_tables, part_team_mates
from fairtable_pairing.table_sizes import tables_for

ARENA, ARENA_APART = "arena/1", "arena-apart/1"
SIZED_ARENA = "sized-arena/1"
"""For tables of other sizes than the duel's and the race's, with or without teams."""


def unavailable(sheet: Sheet, request: PairingRequest) -> frozenset[int]:
    unfinished = (game for game in sheet.games if game.places is None and not game.annulled)
    return request.resting.union(*(game.seats for game in unfinished))


class Arena(TournamentFormat):
    traits = Traits("duration", races=True, in_rounds=False, open_field=True)

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        return ("games",)

    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        field, busy, seats = active(sheet), unavailable(sheet, request), sheet.plan.seats
        free = [entrant for entrant in field if entrant not in busy]
        sizes, more_to_come = sheet.plan.sizes, len(free) < len(field)
        algorithm = SIZED_ARENA if sizes else ARENA_APART if sheet.teams else ARENA
        if len(free) < 2 or (more_to_come and len(free) < seats and len(request.overdue) < 2):
            return Pairing(algorithm, ())

        latest = {entrant: index for index, game in enumerate(sheet.games) for entrant in present(game)}
        just_met = meetings(sheet.games[index] for index in {latest[entrant] for entrant in free if entrant in latest})
        points = totals(sheet)
        # The longest wait is served first, so that nobody is the odd one out twice running.
        free.sort(
            key=lambda one: (one not in request.overdue, latest.get(one, -1), lot(request.seed, sheet.rounds, one))
        )

        tables: list[list[int]] = []
        shares = TeamShares(sheet)
        if more_to_come:
            tables = _fresh_tables(free, seats, points, just_met, shares)
            seated = {entrant for table in tables for entrant in table}
            free = [entrant for entrant in free if entrant not in seated and entrant in request.overdue]
            # A team may have had its share at one table and less at the next.
            part_team_mates(tables, range(len(tables)), sheet.teams, partial(swap_cost, points=points, met=just_met))
        free = shares.seatable(free)
        if sizes:
            del free[sum(tables_for(len(free), sizes)) :]
        elif len(free) == 1 or (seats == 2 and len(free) % 2):
            free.pop()
        tables += fill_tables(sorted(free, key=lambda one: -points[one]), seats, points, just_met, sheet.teams, sizes)
        taken = seats_taken(sheet) if tables else {}
        return Pairing(algorithm, tuple(Board(rotate(table, taken)) for table in tables))

    def why_illegal(self, sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
        busy = unavailable(sheet, request)
        return next((f"entrant {one} is playing or resting" for one in placed(pairing) if one in busy), None)


def _fresh_tables(
    queue: list[int], seats: int, points: Mapping[int, int], just_met: Meetings, shares: TeamShares
) -> list[list[int]]:
    """Full tables with no rematch. Each player in turn is joined by the nearest in score."""
    tables, waiting = [], dict.fromkeys(queue)
    for host in queue:
        if host not in waiting:
            continue
        table = [host]
        nearest = [(abs(points[one] - points[host]), turn, one) for turn, one in enumerate(waiting) if one != host]
        heapify(nearest)
        while nearest and len(table) < seats:
            *_, guest = heappop(nearest)
            if shares.has_room(table, guest) and not any(guest in just_met[seated] for seated in table):
                table.append(guest)
        if len(table) == seats:
            tables.append(table)
            for entrant in table:
                del waiting[entrant]
    return tables
