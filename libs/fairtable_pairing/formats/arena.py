"""An arena seats whoever is free, whenever it is asked."""

from collections.abc import Mapping
from heapq import heapify, heappop

from fairtable_pairing.formats.interface import TournamentFormat, Traits, placed
from fairtable_pairing.history import Meetings, active, lot, meetings, present, seats_taken
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import Board, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import fill_tables, rotate

ARENA = "arena/1"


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
        more_to_come = len(free) < len(field)
        if len(free) < 2 or (more_to_come and len(free) < seats and len(request.overdue) < 2):
            return Pairing(ARENA, ())

        latest = {entrant: index for index, game in enumerate(sheet.games) for entrant in present(game)}
        just_met = meetings(sheet.games[index] for index in {latest[entrant] for entrant in free if entrant in latest})
        points = totals(sheet)
        # The longest wait is served first, so that nobody is the odd one out twice running.
        free.sort(
            key=lambda one: (one not in request.overdue, latest.get(one, -1), lot(request.seed, sheet.rounds, one))
        )

        tables: list[list[int]] = []
        if more_to_come:
            tables = _fresh_tables(free, seats, points, just_met)
            seated = {entrant for table in tables for entrant in table}
            free = [entrant for entrant in free if entrant not in seated and entrant in request.overdue]
        if len(free) == 1 or (seats == 2 and len(free) % 2):
            free.pop()
        tables += fill_tables(sorted(free, key=lambda entrant: -points[entrant]), seats, points, just_met)
        taken = seats_taken(sheet) if tables else {}
        return Pairing(ARENA, tuple(Board(rotate(table, taken)) for table in tables))

    def why_illegal(self, sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
        busy = unavailable(sheet, request)
        return next((f"entrant {one} is playing or resting" for one in placed(pairing) if one in busy), None)


def _fresh_tables(queue: list[int], seats: int, points: Mapping[int, int], just_met: Meetings) -> list[list[int]]:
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
            if not any(guest in just_met[seated] for seated in table):
                table.append(guest)
        if len(table) == seats:
            tables.append(table)
            for entrant in table:
                del waiting[entrant]
    return tables
