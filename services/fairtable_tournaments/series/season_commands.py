"""Commands about what the season tables follow from: the evenings, the points, and who is who."""

from typing import Any

from fairtable_domain.display_names import tidy_name
from fairtable_proto.v1 import series_pb2 as pb
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.series.commands import SeriesCommands, date_of, to_the_end
from fairtable_tournaments.series.copier import add_evening, check_room
from fairtable_tournaments.series.repository import Change
from fairtable_tournaments.series.state import Entry, Season
from fairtable_tournaments.series.table import season_view

MOST_SEASONS, MOST_CORRECTIONS = 250, 1000


class SeasonCommands(SeriesCommands):
    @to_the_end
    async def AmendSeries(self, request: pb.AmendSeriesRequest, context: Any) -> pb.AmendSeriesResponse:
        async with self._command(request) as change:
            if request.HasField("name") and (name := tidy_name(request.name)) != change.series.name:
                change.add("renamed", name=name)
            if request.make_public and change.series.private:
                change.add("made_public", evenings=[evening.id for evening in change.series.evenings])
        return pb.AmendSeriesResponse(view=await self._answer(request))

    @to_the_end
    async def PlaceEvening(self, request: pb.PlaceEveningRequest, context: Any) -> pb.PlaceEveningResponse:
        async with self._repository.turn_to_place(request.evening), self._command(request) as change:
            placed = change.series.evening(request.evening)
            season = request.season or (placed.season if placed else len(change.series.seasons))
            season_view(change.series, season)
            if not placed:
                loaded = await self._directed(request.evening, request.caller)
                if loaded.series:
                    raise ApiError("not_now", "that tournament is in another series; take it out first", "in_a_series")
                await check_room(change, len(loaded.live.entrants))
                add_evening(change, request.evening, date_of(loaded), season)
            elif placed.season != season:
                change.add("evening_moved", evening=request.evening, season=season)
        return pb.PlaceEveningResponse(view=await self._answer(request))

    @to_the_end
    async def RemoveEvening(self, request: pb.RemoveEveningRequest, context: Any) -> pb.RemoveEveningResponse:
        """A director of that evening may too: somebody else may have put it there."""
        live = await self._repository.get(request.series)
        async with self._repository.turn_to_place(request.evening), self._changing(live, request.caller) as change:
            placed = change.series.evening(request.evening)
            loaded = placed and await self._repository.tournaments.get(placed.id)
            if not (loaded and loaded.live.role_of(request.caller.id) == "director"):
                await self._check_director(change)
            if placed:
                change.add("evening_removed", evening=placed.id)
            if change.series.weekly and not change.series.evenings:
                change.add("stopped", reason="director")
        return pb.RemoveEveningResponse(view=await self._answer(request))

    @to_the_end
    async def SetSeason(self, request: pb.SetSeasonRequest, context: Any) -> pb.SetSeasonResponse:
        async with self._command(request) as change:
            seasons, number = change.series.seasons, request.season
            if is_next := number == len(seasons) + 1:
                before = seasons[-1]._replace(name="")
            else:
                before = seasons[season_view(change.series, number).number - 1]
            if (after := _amended(before, request)) != before or is_next:
                change.add("season_set", season=number, **after._asdict())
            if is_next:
                await _begin_season(change)
        return pb.SetSeasonResponse(view=await self._answer(request))

    @to_the_end
    async def RemoveSeason(self, request: pb.RemoveSeasonRequest, context: Any) -> pb.RemoveSeasonResponse:
        async with self._command(request) as change:
            if request.season == 1 or request.season < len(change.series.seasons):
                raise ApiError(
                    "not_now", "only the latest season can be taken back, and not the first", "not_latest_season"
                )
            if request.season == len(change.series.seasons):
                change.add("season_removed")
        return pb.RemoveSeasonResponse(view=await self._answer(request))

    @to_the_end
    async def AddCorrection(self, request: pb.AddCorrectionRequest, context: Any) -> pb.AddCorrectionResponse:
        async with self._command(request) as change:
            series, entries = change.series, tuple(Entry(each.evening, each.entrant) for each in request.entries)
            people = await change.live.people_so_far(series, await change.live.snapshots(series))
            if unknown := [entry for entry in entries if entry not in people]:
                detail = f"no evening of this series that is over has the entrant {unknown[0].own_line}"
                raise ApiError("no_such_entrant", detail)
            if len(entries) == 2:
                is_news = people.person(entries[0]) != people.person(entries[1])
                if is_news and (both := next(people.evenings_of_both(*entries), None)):
                    detail = f"both played in the evening {both.id}, so they are two people"
                    raise ApiError("not_now", detail, "played_together")
            else:
                is_news = all(each.entries != entries for each in series.corrections.values())
            if is_news:
                if len(series.corrections) >= MOST_CORRECTIONS:
                    raise ApiError("not_now", f"a series has at most {MOST_CORRECTIONS} corrections", "series_full")
                change.add("corrected", entries=list(map(list, entries)))
        return pb.AddCorrectionResponse(view=await self._answer(request))

    @to_the_end
    async def RemoveCorrection(self, request: pb.RemoveCorrectionRequest, context: Any) -> pb.RemoveCorrectionResponse:
        async with self._command(request) as change:
            if request.correction in change.series.corrections:
                change.add("correction_removed", number=request.correction)
        return pb.RemoveCorrectionResponse(view=await self._answer(request))


def _amended(season: Season, asked: pb.SetSeasonRequest) -> Season:
    if list(asked.points) != sorted(asked.points, reverse=True):
        raise ApiError("invalid", "points: no place may earn more than the one above it", "points_rise")
    return Season(
        name=(asked.name.strip() and tidy_name(asked.name)) if asked.HasField("name") else season.name,
        points=tuple(asked.points) or season.points,
        best=asked.best if asked.HasField("best") else season.best,
        length=asked.length if asked.HasField("length") else season.length,
    )


async def _begin_season(change: Change) -> None:
    """It takes the evenings that have yet to start."""
    series = change.series
    if len(series.seasons) > MOST_SEASONS:
        raise ApiError("not_now", f"a series has at most {MOST_SEASONS} seasons", "series_full")
    for placed, seen in zip(series.evenings, await change.live.snapshots(series), strict=True):
        if seen.status == "entry" and placed.season == len(series.seasons) - 1:
            change.add("evening_moved", evening=placed.id, season=len(series.seasons))
