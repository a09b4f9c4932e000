"""The standings with their crosstable, and how one entrant's tie-breaks come about."""

import asyncio
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache

import orjson

from fairtable_api.tournaments import responses as api
from fairtable_domain.display_names import name_key
from fairtable_pairing.standings import Cell, Standing, tiebreaks_of
from fairtable_pairing.standings import working as working_of
from fairtable_proto.v1.tournaments_pb2 import GetStandingsPageRequest
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Tournament
from fairtable_tournament_log.team_names import key_of
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import teams
from fairtable_tournaments.views.boards import named


def standings(tournament: Tournament, scores: Scoreboard) -> api.Standings:
    return api.Standings(
        final=tournament.status == "final",
        tiebreaks=list(tiebreaks_of(scores.sheet.plan)),
        standings=[_row(tournament, scores, row, scores.cells[number]) for number, row in scores.rows.items()],
    )


def page(tournament: Tournament, scores: Scoreboard, request: GetStandingsPageRequest) -> api.StandingsPage:
    """It is the same for every reader, until `with_own_row`."""
    lines = _lines(scores, request)
    categories = teams.category_ranks(tournament, scores)
    chosen = _category(categories, request.category)
    found = list(chosen if request.category else lines)
    for word in set(_searchable(request.name).split()):
        found = [number for number in found if word in _searchable(named(tournament, number)["name"])]
    rows = [_lined(tournament, scores, number, request) for number in found[request.offset :][: request.limit]]
    for row in rows:
        row.category_rank = chosen.get(row.number)
    return api.StandingsPage(
        final=tournament.status == "final",
        tiebreaks=list(tiebreaks_of(scores.sheet.plan)),
        total=len(scores.rows),
        found=len(found),
        rows=rows,
        own=None,
        opponents=_opponents(tournament, lines, rows),
        categories=teams.listed_categories(categories),
        groups=[api.Group(name=name, size=size) for name, size in scores.groups.items()],
    )


def with_own_row(
    page: bytes, tournament: Tournament, scores: Scoreboard, number: int, request: GetStandingsPageRequest
) -> bytes:
    if number not in scores.rows:
        return page
    fields, own = orjson.loads(page), _lined(tournament, scores, number, request)
    if request.category:
        own.category_rank = _category(teams.category_ranks(tournament, scores), request.category).get(number)
        if own.category_rank is None:
            return page
    listed = {opponent["number"] for opponent in fields["opponents"]}
    met = _opponents(tournament, _lines(scores, request), [own])
    fields["opponents"] += [opponent.model_dump() for opponent in met if opponent.number not in listed]
    return orjson.dumps(fields | {"own": orjson.Fragment(own.model_dump_json())})


async def working(tournament: Tournament, scores: Scoreboard, number: int) -> api.TiebreakWorking:
    if (row := scores.rows.get(number)) is None:
        raise ApiError("no_such_entrant", f"entrant {number} is not in the standings")
    tiebreaks = [asdict(tiebreak) for tiebreak in await asyncio.to_thread(working_of, scores.sheet, number)]
    sums = [each for tiebreak in tiebreaks for each in (tiebreak, *tiebreak["again"])]
    for term in (term for each in sums for term in each["terms"]):
        term["opponent"] = term["opponent"] and named(tournament, term["opponent"])
    shown = [api.Tiebreak(**tiebreak) for tiebreak in tiebreaks]
    return api.TiebreakWorking(**named(tournament, number), rank=row.rank, points=points(row.points), tiebreaks=shown)


@lru_cache(8192)
def _searchable(name: str) -> str:
    """Without case, accents or apostrophes, which each keyboard types in its own way."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each) and each not in "'\u2018\u2019\u02bc")


def _category(ranks: dict[str, dict[int, int]], name: str) -> dict[int, int]:
    return next((members for own, members in ranks.items() if key_of(own) == key_of(name)), {})


def _lines(scores: Scoreboard, request: GetStandingsPageRequest) -> dict[int, int]:
    return scores.lines_by_group if request.by_group else scores.lines


def _opponents(tournament: Tournament, lines: dict[int, int], rows: Iterable[api.Standing]) -> list[api.Opponent]:
    met = {number for row in rows for cell in row.cells for number in cell.opponents} & lines.keys()
    return [api.Opponent(**named(tournament, number), line=lines[number]) for number in sorted(met)]


def _lined(
    tournament: Tournament, scores: Scoreboard, number: int, request: GetStandingsPageRequest
) -> api.StandingsRow:
    row = _row(tournament, scores, scores.rows[number], scores.cells[number] if request.cells else [])
    return api.StandingsRow(**dict(row), line=_lines(scores, request)[number])


def _row(tournament: Tournament, scores: Scoreboard, row: Standing, cells: list[Cell]) -> api.Standing:
    entrant = tournament.entrants[row.entrant]
    return api.Standing(
        **named(tournament, row.entrant),
        rank=row.rank,
        group=row.group,
        group_rank=row.group_rank,
        start_number=entrant.start_number or 0,
        player=entrant.player,
        rating=entrant.rating,
        team=entrant.team,
        category=entrant.category,
        status=tournament.status_of(entrant),
        points=points(row.points),
        tiebreaks=list(row.tiebreaks),
        stage=scores.furthest.get(row.entrant, 1),
        qualifies=scores.qualifies.get(row.entrant),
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
