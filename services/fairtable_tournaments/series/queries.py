"""One RPC for each view of a series."""

from typing import Any

from fairtable_api.tournaments import series as api
from fairtable_api.tournaments.responses import Named
from fairtable_proto.v1 import series_pb2 as pb
from fairtable_proto.v1.series_pb2_grpc import SeriesServiceServicer
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.series import table, views
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.series.repository import LiveSeries, SeriesRepository
from fairtable_tournaments.views import as_json
from fairtable_tournaments.views.listed import plain_word


class SeriesQueries(SeriesServiceServicer):
    _repository: SeriesRepository
    _regulars: Regulars
    _renamings: table.Renamings

    async def GetSeries(self, request: pb.GetSeriesRequest, context: Any) -> pb.GetSeriesResponse:
        return pb.GetSeriesResponse(view=await self._view(await self._repository.get(request.series), request.reader))

    async def GetSeasonTable(self, request: pb.GetSeasonTableRequest, context: Any) -> pb.GetSeasonTableResponse:
        view = await self._table(await self._repository.get(request.series), request.season, as_csv=False)
        return pb.GetSeasonTableResponse(view=view)

    async def ExportSeasonTable(
        self, request: pb.ExportSeasonTableRequest, context: Any
    ) -> pb.ExportSeasonTableResponse:
        live = await self._repository.get(request.series)
        view, name = (
            await self._table(live, request.season, as_csv=True),
            plain_word(live.series.name) or request.series,
        )
        return pb.ExportSeasonTableResponse(view=view, file_name=f"{name}-season-{request.season}")

    async def GetEveningLinks(self, request: pb.GetEveningLinksRequest, context: Any) -> pb.GetEveningLinksResponse:
        loaded, reader = await self._repository.tournaments.get(request.tournament), request.reader
        links = api.EveningLinks(next=None, yours=None, is_copied_next=False)
        if loaded.series:
            series = (live := await self._repository.get(loaded.series.id)).series
            if line := await self._regulars.line_of(loaded, reader):
                links.yours = Named(number=line.number, name=loaded.live.name_of(line))
            later = await self._regulars.next_evening(loaded)
            if later and await self._may_know(loaded, later, reader):
                links.next = views.listed_evening(series, await live.snapshot(later.live.id), self._renamings)
            is_latest = series.latest is not None and series.latest.id == loaded.live.id
            links.is_copied_next = bool(series.weekly) and is_latest and loaded.live.role_of(reader) == "director"
        return pb.GetEveningLinksResponse(view=as_json(links))

    async def _may_know(self, loaded: LiveTournament, later: LiveTournament, reader: str) -> bool:
        """A private evening is for its staff and its roster, and for whoever has a link into a private series."""
        if not (later.live.settings.private or later.public.settings.private):
            return True
        if loaded.series and loaded.series.private and loaded.live.settings.private:
            return True
        involved = reader in later.live.staff or later.live.entry_of(reader)
        return bool(involved or await self._regulars.line_of(later, reader))

    async def _view(self, live: LiveSeries, reader: str) -> bytes:
        series = live.series
        evenings, directs = await live.snapshots(series), await self._repository.is_director(series, reader)
        people = await live.people_so_far(series, evenings)
        return as_json(views.series_view(series, evenings, people, reader, directs, self._renamings))

    async def _table(self, live: LiveSeries, number: int, as_csv: bool) -> bytes:
        series = live.series
        people = await live.people_so_far(series, evenings := await live.snapshots(series))
        to_come = any(
            placed.season == number and not seen.is_over and table.is_shown(series, seen)
            for placed, seen in zip(series.evenings, evenings, strict=True)
        )
        renamings = {player: self._renamings[player] for player in people.named & self._renamings.keys()}

        def build() -> bytes:
            made = table.season_table(series, number, people, to_come, renamings)
            return table.as_csv(made) if as_csv else as_json(made)

        return await live.cached(("table", number, as_csv, people, to_come, frozenset(renamings.items())), build)
