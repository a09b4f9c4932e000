"""Series: tournaments that are run again, and their season tables. The tournaments service decides who may do what."""

import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from grpc import aio

from fairtable_api.tournaments import series as api
from fairtable_gateway.http.dependencies import (
    BackendsDep,
    CurrentPlayer,
    LimitsDep,
    OptionalPlayer,
    as_json,
)
from fairtable_gateway.http.rate_limits import TABLES, TOURNAMENT_COMMANDS
from fairtable_gateway.http.revalidation import revalidated
from fairtable_gateway.tournaments.dependencies import SECONDS, ReaderDep
from fairtable_gateway.tournaments.downloads import attachment
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import series_pb2 as pb
from fairtable_runtime.rpc.client import Request as Message
from fairtable_runtime.rpc.client import call

router = APIRouter(tags=["series"])


class SeriesCaller:
    def __init__(self, id: str, backends: BackendsDep, player: CurrentPlayer, limits: LimitsDep) -> None:
        self.rpc, self._id, self._player, self._limits = backends.series, id, player, limits

    async def send(self, method: "aio.UnaryUnaryMultiCallable[Message, Any]", command: Message) -> Response:
        self._limits.spend(TOURNAMENT_COMMANDS, self._player.id)
        filled: Any = command
        filled.series = self._id
        filled.caller.CopyFrom(self._player)
        return as_json((await call(method, command, SECONDS)).view)


# FastAPI would build a class in a thread.
async def _caller(id: str, backends: BackendsDep, player: CurrentPlayer, limits: LimitsDep) -> SeriesCaller:
    return SeriesCaller(id, backends, player, limits)


Caller = Annotated[SeriesCaller, Depends(_caller)]


@router.post("/tournaments/{id}/again", response_model=api.NextEvening)
async def run_again(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, body: api.RunAgain | None = None
) -> Response:
    """A director copies it, once or every week. While a copy has yet to start, asking again gives that one."""
    limits.spend(TABLES, player.id)
    asked = pb.RunAgainRequest(tournament=id, caller=player, **(body.model_dump() if body else {}))
    return as_json((await call(backends.series.RunAgain, asked, SECONDS)).view)


@router.get("/tournaments/{id}/evening", response_model=api.EveningLinks)
async def get_evening_links(reader: ReaderDep, backends: BackendsDep) -> Response:
    """The next evening of its series, and your line on its roster."""
    return await reader.view(backends.series.GetEveningLinks, pb.GetEveningLinksRequest())


@router.get("/series/{id}", response_model=api.EventSeries)
async def get_series(id: str, player: OptionalPlayer, backends: BackendsDep) -> Response:
    asked = pb.GetSeriesRequest(series=id, reader=player.id if player else "")
    return as_json((await call(backends.series.GetSeries, asked, SECONDS)).view)


@router.patch("/series/{id}", response_model=api.EventSeries)
async def amend_series(body: api.SeriesChanges, caller: Caller) -> Response:
    asked = pb.AmendSeriesRequest(name=body.name, make_public=body.private is False)
    return await caller.send(caller.rpc.AmendSeries, asked)


@router.put("/series/{id}/weekly", response_model=api.EventSeries)
async def set_weekly(body: api.Weekly, caller: Caller) -> Response:
    """The evening to come moves to that day and time. If there is none, it is made at once."""
    return await caller.send(caller.rpc.SetWeekly, pb.SetWeeklyRequest(weekly=pb.WeeklyTime(**body.model_dump())))


@router.delete("/series/{id}/weekly", response_model=api.EventSeries)
async def stop_weekly(caller: Caller) -> Response:
    """An evening that has been made already stays."""
    return await caller.send(caller.rpc.SetWeekly, pb.SetWeeklyRequest())


@router.put("/series/{id}/skips/{date}", response_model=api.EventSeries)
async def skip_week(date: datetime.date, caller: Caller) -> Response:
    """The week from Monday to Sunday that holds that date. If its evening has been made, that is cancelled."""
    return await caller.send(caller.rpc.SkipWeek, pb.SkipWeekRequest(date=date.isoformat(), skipped=True))


@router.delete("/series/{id}/skips/{date}", response_model=api.EventSeries)
async def restore_week(date: datetime.date, caller: Caller) -> Response:
    return await caller.send(caller.rpc.SkipWeek, pb.SkipWeekRequest(date=date.isoformat()))


@router.put("/series/{id}/evenings/{evening}", response_model=api.EventSeries)
async def place_evening(evening: str, caller: Caller, body: api.EveningPlacement | None = None) -> Response:
    """Adds a tournament that you direct, or moves an evening to another season."""
    asked = pb.PlaceEveningRequest(evening=evening, season=(body and body.season) or 0)
    return await caller.send(caller.rpc.PlaceEvening, asked)


@router.delete("/series/{id}/evenings/{evening}", response_model=api.EventSeries)
async def remove_evening(evening: str, caller: Caller) -> Response:
    """The tournament itself stays as it is."""
    return await caller.send(caller.rpc.RemoveEvening, pb.RemoveEveningRequest(evening=evening))


@router.get("/series/{id}/seasons/{season}", response_model=api.SeasonTable)
async def get_season_table(id: str, season: Number, request: Request, backends: BackendsDep) -> Response:
    """It is the same for every reader, and so obeys each evening's spectator delay for all."""
    table = await call(backends.series.GetSeasonTable, pb.GetSeasonTableRequest(series=id, season=season), SECONDS)
    return await revalidated(request, await backends.names.apply(table.view))


@router.get("/series/{id}/seasons/{season}/export.csv", response_class=Response)
async def export_season_table(id: str, season: Number, backends: BackendsDep) -> Response:
    file = await call(backends.series.ExportSeasonTable, pb.ExportSeasonTableRequest(series=id, season=season), SECONDS)
    return Response(file.view, headers=attachment(file.file_name, id, ".csv"), media_type="text/csv; charset=utf-8")


@router.put("/series/{id}/seasons/{season}", response_model=api.EventSeries)
async def set_season(season: Number, caller: Caller, body: api.SeasonChanges | None = None) -> Response:
    """The number after the latest ends that season, and begins the next with the evenings that have yet to start."""
    asked = pb.SetSeasonRequest(season=season, **(body.model_dump() if body else {}))
    return await caller.send(caller.rpc.SetSeason, asked)


@router.delete("/series/{id}/seasons/{season}", response_model=api.EventSeries)
async def remove_season(season: Number, caller: Caller) -> Response:
    """Only the latest. Its evenings go to the season before it."""
    return await caller.send(caller.rpc.RemoveSeason, pb.RemoveSeasonRequest(season=season))


@router.post("/series/{id}/corrections", response_model=api.EventSeries)
async def add_correction(body: api.NewCorrection, caller: Caller) -> Response:
    """Says who is who. Two who played in one evening cannot be joined."""
    entries = [pb.EveningEntry(**entry.model_dump()) for entry in body.entries]
    return await caller.send(caller.rpc.AddCorrection, pb.AddCorrectionRequest(entries=entries))


@router.delete("/series/{id}/corrections/{correction}", response_model=api.EventSeries)
async def remove_correction(correction: Number, caller: Caller) -> Response:
    return await caller.send(caller.rpc.RemoveCorrection, pb.RemoveCorrectionRequest(correction=correction))
