"""The standings with their crosstable, and how one entrant's tie-breaks come about."""

import asyncio
from dataclasses import asdict

from fairtable_api.tournaments import responses as api
from fairtable_pairing.standings import Cell, Standing, tiebreaks_of
from fairtable_pairing.standings import working as working_of
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views.boards import named


def standings(tournament: Tournament, scores: Scoreboard) -> api.Standings:
    return api.Standings(
        final=tournament.status == "final",
        tiebreaks=list(tiebreaks_of(tournament.settings.plan)),
        standings=[_row(tournament, row, scores.cells[number]) for number, row in scores.rows.items()],
    )


async def working(tournament: Tournament, scores: Scoreboard, number: int) -> api.TiebreakWorking:
    if (row := scores.rows.get(number)) is None:
        raise ApiError("no_such_entrant", f"entrant {number} is not in the standings")
    tiebreaks = [asdict(tiebreak) for tiebreak in await asyncio.to_thread(working_of, scores.sheet, number)]
    sums = [each for tiebreak in tiebreaks for each in (tiebreak, *tiebreak["again"])]
    for term in (term for each in sums for term in each["terms"]):
        term["opponent"] = term["opponent"] and named(tournament, term["opponent"])
    shown = [api.Tiebreak(**tiebreak) for tiebreak in tiebreaks]
    return api.TiebreakWorking(**named(tournament, number), rank=row.rank, points=points(row.points), tiebreaks=shown)


def _row(tournament: Tournament, row: Standing, cells: list[Cell]) -> api.Standing:
    entrant = tournament.entrants[row.entrant]
    return api.Standing(
        **named(tournament, row.entrant),
        rank=row.rank,
        start_number=entrant.start_number or 0,
        player=entrant.player,
        rating=entrant.rating,
        status=tournament.status_of(entrant),
        points=points(row.points),
        tiebreaks=list(row.tiebreaks),
        cells=[
            api.Cell(
                round=cell.round,
                kind=cell.kind,
                opponents=list(cell.opponents),
                seat=cell.seat,
                place=cell.place,
                points=points(cell.points),
                match=None if cell.game is None else tournament.tables[cell.game].match,
            )
            for cell in cells
        ],
    )
