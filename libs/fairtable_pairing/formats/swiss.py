"""A Swiss: who takes the bye in each round, and which method seats the others."""

from collections import Counter
from collections.abc import Sequence

from fairtable_pairing.formats.interface import TournamentFormat, Traits, placed
from fairtable_pairing.formats.swiss_dutch import pair_dutch
from fairtable_pairing.formats.swiss_matching import pair_by_matching
from fairtable_pairing.history import active, lot, meetings, present, seats_taken
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import Board, Bye, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import fill_tables, repeats, rotate

DUTCH, MATCHING, TABLES = "dutch/1", "matching/1", "tables/1"
LARGEST_DUTCH_FIELD = 256


class Swiss(TournamentFormat):
    traits = Traits("rounds", races=True, plays_every_round=True, open_field=True, free_pairing=True, byes=True)

    def planned_rounds(self, sheet: Sheet) -> int:
        return sheet.plan.rounds

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        if plan.seats > 2:
            return ("first_places", "opponents_mean")
        return ("buchholz_cut1", "buchholz", "sonneborn_berger", "direct_encounter", "wins")

    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        field, points, met = active(sheet), totals(sheet), meetings(sheet.games)
        ranked = sorted(
            (entrant for entrant in field if entrant not in request.resting), key=lambda entrant: -points[entrant]
        )
        boards: tuple[Board, ...]
        if len(ranked) < 2:
            algorithm, boards, odd_one = DUTCH if sheet.plan.seats == 2 else TABLES, (), next(iter(ranked), None)
        elif sheet.plan.seats > 2:
            ranked.sort(key=lambda entrant: (-points[entrant], lot(request.seed, sheet.rounds, entrant)))
            taken, tables = seats_taken(sheet), fill_tables(ranked, sheet.plan.seats, points, met)
            algorithm, boards, odd_one = TABLES, tuple(Board(rotate(table, taken)) for table in tables), None
        else:
            order = _bye_order(sheet, ranked) if len(ranked) % 2 else []
            small = len(ranked) <= LARGEST_DUTCH_FIELD
            dutch = pair_dutch(sheet, [entrant for entrant in ranked if entrant not in order[:1]]) if small else None
            if dutch is not None:
                algorithm, boards, odd_one = DUTCH, dutch, next(iter(order), None)
            else:
                algorithm, (boards, odd_one) = MATCHING, pair_by_matching(sheet, ranked, points, order, request.seed)
                # Passing the bye up the order may have left a field that FIDE's rules can pair after all.
                if small and order and odd_one != order[0]:
                    dutch = pair_dutch(sheet, [entrant for entrant in ranked if entrant != odd_one])
                    algorithm, boards = (DUTCH, dutch) if dutch else (algorithm, boards)

        byes = [Bye(sheet.rounds + 1, entrant, "requested") for entrant in field if entrant in request.resting]
        if odd_one is not None:
            byes.append(Bye(sheet.rounds + 1, odd_one, "pairing"))
        return Pairing(algorithm, boards, tuple(byes), rematches=sum(repeats(board.seats, met) for board in boards))

    def why_illegal(self, sheet: Sheet, request: PairingRequest, pairing: Pairing) -> str | None:
        field, given_a_place = active(sheet), set(placed(pairing))
        if any(bye.round != sheet.rounds + 1 for bye in pairing.byes):
            return f"a bye is not for round {sheet.rounds + 1}"
        requested = {bye.entrant for bye in pairing.byes if bye.kind == "requested"}
        for entrant in field:
            if entrant not in given_a_place:
                return f"entrant {entrant} is left out"
            if entrant in request.resting and entrant not in requested:
                return f"entrant {entrant} asked for a bye"
            if entrant in requested and entrant not in request.resting:
                return f"entrant {entrant} did not ask for a bye"
        players, given = len(field) - len(requested), len(pairing.byes) - len(requested)
        if given > (players % 2 if sheet.plan.seats == 2 else players == 1):
            return "a bye is given to someone who could have a table"
        if sheet.plan.seats > 2 and players not in (2, 5) and any(len(board.seats) == 2 for board in pairing.boards):
            return f"{players} players need no table of two"
        return None


def _bye_order(sheet: Sheet, ranked: Sequence[int]) -> list[int]:
    """From the bottom up, those with the fewest free wins first, and late entrants last among them."""
    free_wins = Counter(bye.entrant for bye in sheet.byes if bye.kind == "pairing")
    free_wins.update(came[0] for came in map(present, sheet.games) if len(came) == 1)
    on_time = {entrant for game in sheet.games if game.round == 1 for entrant in game.seats}
    on_time |= {bye.entrant for bye in sheet.byes if bye.round == 1}
    bottom_up = ranked[::-1]
    return sorted(bottom_up, key=lambda entrant: (free_wins[entrant], entrant not in on_time))
