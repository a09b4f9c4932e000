"""Finished matches: searched, and exported."""

import asyncio
import re
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from fairtable_api.archive import ArchivedMatch, ArchiveNames, ArchivePage
from fairtable_api.common import from_message
from fairtable_gateway.archive import exports, names
from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep, OptionalPlayer
from fairtable_gateway.http.rate_limits import EXPORTS, SEARCHES, CallerLimits
from fairtable_gateway.matches.views import fetch_record
from fairtable_proto.v1 import archive_pb2 as pb
from fairtable_runtime.rpc import ApiError, call

MOST_ROWS, MOST_RECORDS = 10_000, 1_000
_DAY = 24 * 60 * 60 * 1000
_TIME = "A day in UTC such as 2026-03-14, an ISO 8601 time, or milliseconds since 1970. It is included."

_NO_TOURNAMENT = "t"
"""No tournament has this id, so a search for it finds nothing."""

PlayerText = Annotated[str, Query(max_length=100, description="An id, a username or a name.")]
TournamentText = Annotated[str, Query(max_length=100, description="Its id, its name, or words of its name.")]

router = APIRouter(prefix="/archive", tags=["archive"])


async def _search(
    viewer: OptionalPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    player: PlayerText = "",
    game: Annotated[str, Query(max_length=100)] = "",
    tournament: TournamentText = "",
    result: Annotated[
        str, Query(max_length=100, description="`decisive`, `drawn`, `annulled`; with a player also `won`, `lost`.")
    ] = "",
    since: Annotated[str, Query(max_length=40, description=_TIME)] = "",
    until: Annotated[str, Query(max_length=40, description=_TIME)] = "",
    before: Annotated[str, Query(max_length=200, description="The `next` of the page before.")] = "",
) -> pb.SearchArchiveRequest:
    limits.charge(SEARCHES)
    first, last = _span("since", since)[0] if since else 0, _span("until", until)[1] if until else None
    if last is not None and last < first:
        raise ApiError("invalid", "`until`: it must not be before `since`")
    reader = viewer.id if viewer else ""
    event = await names.tournament_meant(backends, tournament.strip(), reader)
    return pb.SearchArchiveRequest(
        reader=reader,
        player=await names.player_meant(backends, player.strip(), reader, event or ""),
        game=game,
        tournament=_NO_TOURNAMENT if event is None else event,
        result=result,
        since=first,
        until=last,
        before=before,
    )


Search = Annotated[pb.SearchArchiveRequest, Depends(_search)]


@router.get("")
async def search_archive(
    search: Search, backends: BackendsDep, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> ArchivePage:
    """The newest first. An unlisted match is found only by its players, and a delayed one once it is public."""
    rows, following = await _found(backends, search, limit)
    return ArchivePage(matches=[from_message(ArchivedMatch, row, id=row.match) for row in rows], next=following or None)


@router.get("/names")
async def find_archive_names(
    viewer: OptionalPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    player: PlayerText = "",
    tournament: TournamentText = "",
) -> ArchiveNames:
    """Up to 20 players and 20 tournaments that these names may mean. A tournament's id narrows the players."""
    limits.charge(SEARCHES)
    reader, player, tournament = viewer.id if viewer else "", player.strip(), tournament.strip()
    within = tournament if names.TOURNAMENT_ID.fullmatch(tournament) else ""
    return ArchiveNames(
        players=await names.players_called(backends, player, reader, within) if player else [],
        tournaments=await names.tournaments_called(backends, tournament, reader) if tournament != within else [],
    )


@router.get("/matches.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_archive_rows(
    search: Search,
    request: Request,
    backends: BackendsDep,
    limits: LimitsDep,
    limit: Annotated[int | None, Query(ge=1, le=MOST_ROWS)] = None,
) -> Response:
    """The search as a spreadsheet. With `limit`, a `Link` header leads to the rest."""
    rows, headers = await _export(backends, limits, request, search, limit, MOST_ROWS, "matches.csv")
    return Response(await asyncio.to_thread(exports.spreadsheet, rows), 200, headers, "text/csv")


@router.get("/records.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
async def export_archive_records(
    search: Search,
    viewer: OptionalPlayer,
    request: Request,
    backends: BackendsDep,
    limits: LimitsDep,
    limit: Annotated[int | None, Query(ge=1, le=MOST_RECORDS)] = None,
) -> Response:
    """A record for each match of the search. With `limit`, a `Link` header leads to the rest."""
    rows, headers = await _export(backends, limits, request, search, limit, MOST_RECORDS, "records.zip")
    content = exports.zipped(rows, lambda match: fetch_record(backends, match, viewer))
    return StreamingResponse(content, 200, headers, "application/zip")


async def _export(
    backends: Backends,
    limits: CallerLimits,
    request: Request,
    search: pb.SearchArchiveRequest,
    limit: int | None,
    most: int,
    name: str,
) -> tuple[list[pb.ArchivedMatch], dict[str, str]]:
    limits.charge(EXPORTS)
    rows, following = await _found(backends, search, limit or most)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    if following and not limit:
        # Nobody should take a part for the whole.
        raise ApiError("too_large", f"this export holds at most {most} matches; narrow the search, or send `limit`")
    if following:
        headers["Link"] = f'<{request.url.path}?{request.url.include_query_params(before=following).query}>; rel="next"'
    return rows, headers


async def _found(backends: Backends, search: pb.SearchArchiveRequest, count: int) -> tuple[list[pb.ArchivedMatch], str]:
    rows = list[pb.ArchivedMatch]()
    while True:
        search.limit = count - len(rows)
        page = await call(backends.archive.SearchArchive, search)
        for match in page.matches:
            names.show_present_names(backends, match)
        rows += page.matches
        if not page.next or len(rows) >= count:
            return rows, page.next
        search.before = page.next


def _span(name: str, text: str) -> tuple[int, int]:
    """The first and the last millisecond that the text stands for."""
    # Fewer digits would be a year, or a date without its dashes.
    if re.fullmatch("0|[0-9]{11,15}", text):
        return int(text), int(text)
    try:
        moment = datetime.fromisoformat(text)
        first = round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    except (ValueError, OverflowError):
        raise ApiError("invalid", f"`{name}`: write a day as 2026-03-14, or a time as 2026-03-14T18:30:00Z") from None
    return max(0, first), max(0, first + (_DAY - 1 if len(text) <= len("2026-03-14") else 0))
