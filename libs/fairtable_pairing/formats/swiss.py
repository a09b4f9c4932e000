"""A Swiss: who takes the bye in each round, and which method seats the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.util import find_spec

from fairtable_pairing.formats import swiss_dutch
from fairtable_pairing.formats.interface import TournamentFormat, Traits, placed
from fairtable_pairing.formats.swiss_matching import pair_by_matching
from fairtable_pairing.history import active, lot, meetings, present, seats_taken
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import Board, Bye, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.seating import repeats, rotate
from fairtable_pairing.seating_apart import fill_tables
from fairtable_pairing.table_sizes import tables_for
from fairtable_pairing.teams import headcount, majority

DUTCH_1, DUTCH_2, MATCHING, TABLES = "dutch/1", "dutch/2", "matching/1", "tables/1"
APART = {DUTCH_2: "dutch-apart/1", MATCHING: "matching-apart/1", TABLES: "tables-apart/1"}
"""What each is called when it keeps team-mates apart."""
SIZED_TABLES = "sized-tables/1"
"""For tables of other sizes than the duel's and the race's, with or without teams."""
LARGEST_DUTCH_FIELD = 256
LARGEST_DUTCH_FIELD_APART = 100
"""With half of all games forbidden, gacrux takes a second for so many, and five for 256."""

Duels = tuple[tuple[Board, ...], int | None]
"""The boards, and who takes the bye."""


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
        byes = [Bye(sheet.rounds + 1, entrant, "requested") for entrant in field if entrant in request.resting]
        if sheet.plan.sizes:
            return _pair_sized_tables(sheet, ranked, byes, request.seed)
        boards: tuple[Board, ...]
        if len(ranked) < 2:
            algorithm, boards, odd_one = (
                _dutch(sheet) if sheet.plan.seats == 2 else TABLES,
                (),
                next(iter(ranked), None),
            )
        elif sheet.plan.seats > 2:
            ranked.sort(key=lambda entrant: (-points[entrant], lot(request.seed, sheet.rounds, entrant)))
            taken, tables = seats_taken(sheet), fill_tables(ranked, sheet.plan.seats, points, met, sheet.teams)
            algorithm, boards, odd_one = TABLES, tuple(Board(rotate(table, taken)) for table in tables), None
        else:
            algorithm, (boards, odd_one) = _pair_duels(sheet, ranked, points, request.seed)

        if odd_one is not None:
            byes.append(Bye(sheet.rounds + 1, odd_one, "pairing"))
        algorithm = APART[algorithm] if sheet.teams else algorithm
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
        if sizes := sheet.plan.sizes:
            spare = players - sum(tables_for(players, sizes))
            return "a bye is given to someone who could have a table" if given > spare else None
        if given > (players % 2 if sheet.plan.seats == 2 else players == 1):
            return "a bye is given to someone who could have a table"
        if sheet.plan.seats > 2 and players not in (2, 5) and any(len(board.seats) == 2 for board in pairing.boards):
            return f"{players} players need no table of two"
        return None


def dutch_for(plan: Plan) -> str:
    """The version that pairs here. py4swiss has no build for some machines, where a tournament must still go on."""
    return DUTCH_1 if plan.dutch_version == 1 and find_spec("py4swiss") else DUTCH_2


def tries_dutch(sheet: Sheet, request: PairingRequest) -> bool:
    """Whether the next round depends on the plan's version of the Dutch system, if only on its finding no pairing."""
    small = len(set(active(sheet)) - request.resting) <= LARGEST_DUTCH_FIELD
    return sheet.plan.format == "swiss" and sheet.plan.seats == 2 and small and not sheet.teams


def _dutch(sheet: Sheet) -> str:
    """Team-mates are always kept apart by gacrux, so that every machine gives the same answer."""
    return DUTCH_2 if sheet.teams else dutch_for(sheet.plan)


def _pair_sized_tables(sheet: Sheet, field: Sequence[int], requested: Sequence[Bye], seed: int) -> Pairing:
    """All who fill no table have a bye."""
    plan, points, met, taken = sheet.plan, totals(sheet), meetings(sheet.games), seats_taken(sheet)
    ranked = sorted(field, key=lambda entrant: (-points[entrant], lot(seed, sheet.rounds, entrant)))
    left_over = _bye_order(sheet, ranked)[: len(ranked) - sum(tables_for(len(ranked), plan.sizes))]
    seated = [entrant for entrant in ranked if entrant not in left_over]
    tables = fill_tables(seated, plan.seats, points, met, sheet.teams, plan.sizes)
    return Pairing(
        SIZED_TABLES,
        tuple(Board(rotate(table, taken)) for table in tables),
        (*requested, *(Bye(sheet.rounds + 1, entrant, "pairing") for entrant in left_over)),
        rematches=sum(repeats(table, met) for table in tables),
    )


def _pair_duels(sheet: Sheet, ranked: Sequence[int], points: Mapping[int, int], seed: int) -> tuple[str, Duels]:
    dutch, small = _dutch(sheet), len(ranked) <= (LARGEST_DUTCH_FIELD_APART if sheet.teams else LARGEST_DUTCH_FIELD)
    order = _bye_order(sheet, ranked) if len(ranked) % 2 else []
    if (largest := majority(ranked, sheet.teams)) is not None:
        order = [entrant for entrant in order if sheet.teams.get(entrant) == largest]
        # The Dutch system can only forbid a game, so it is no use once some team-mates must meet.
        small = small and 2 * headcount(ranked, sheet.teams)[largest] == len(ranked) + 1
    if small and order and dutch == DUTCH_2 and (duels := _pair_choosing_the_bye(sheet, ranked)):
        return dutch, duels
    first = next(iter(order), None)
    if small and (boards := _pair_without(first, dutch, sheet, ranked)):
        return dutch, (boards, first)
    matched, odd_one = pair_by_matching(sheet, ranked, points, order, seed)
    # Passing the bye up the order may have left a field that FIDE's rules can pair after all.
    if small and odd_one != first and (boards := _pair_without(odd_one, dutch, sheet, ranked)):
        return dutch, (boards, odd_one)
    return MATCHING, (matched, odd_one)


def _pair_choosing_the_bye(sheet: Sheet, ranked: Sequence[int]) -> Duels | None:
    from fairtable_pairing.formats.gacrux_adapter import pair_dutch

    had_one = set(_free_wins(sheet)).intersection(ranked)
    late = set(ranked) - _on_time(sheet) - had_one if sheet.rounds else set()
    duels = pair_dutch(sheet, ranked, no_bye=had_one | late)
    return pair_dutch(sheet, ranked, no_bye=had_one) if late and not duels else duels


def _pair_without(odd_one: int | None, dutch: str, sheet: Sheet, ranked: Sequence[int]) -> tuple[Board, ...] | None:
    players = [entrant for entrant in ranked if entrant != odd_one]
    if dutch == DUTCH_1:
        return swiss_dutch.pair_dutch(sheet, players)
    from fairtable_pairing.formats.gacrux_adapter import pair_dutch

    duels = pair_dutch(sheet, players)
    return duels[0] if duels else None


def _bye_order(sheet: Sheet, ranked: Sequence[int]) -> list[int]:
    """From the bottom up, those with the fewest free wins first, and late entrants last among them."""
    free_wins, on_time = _free_wins(sheet), _on_time(sheet)
    bottom_up = ranked[::-1]
    return sorted(bottom_up, key=lambda entrant: (free_wins[entrant], entrant not in on_time))


def _free_wins(sheet: Sheet) -> Counter[int]:
    free_wins = Counter(bye.entrant for bye in sheet.byes if bye.kind == "pairing")
    free_wins.update(came[0] for came in map(present, sheet.games) if len(came) == 1)
    return free_wins


def _on_time(sheet: Sheet) -> set[int]:
    seated = {entrant for game in sheet.games if game.round == 1 for entrant in game.seats}
    return seated | {bye.entrant for bye in sheet.byes if bye.round == 1}
