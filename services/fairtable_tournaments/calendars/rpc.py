"""The RPCs of the calendar feeds."""

from typing import Any

from grpc import aio

from fairtable_domain.barred import barred_among
from fairtable_pictures.messages import MESSAGES
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.arrangement import DAY
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.calendars.addresses import CalendarAddresses
from fairtable_tournaments.calendars.entries import Entry, own_games, public_entries
from fairtable_tournaments.calendars.ical import calendar_file
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.view_cache import ViewCache

CANCELLATION_LASTS, MOST_CANCELLATIONS = 30 * DAY, 10
MOST_ENTRIES = 300
"""Of a player's own calendar. Those nearest to the present are kept."""


class CalendarRpcs(TournamentsServiceServicer):
    _repository: TournamentRepository
    _accounts: aio.Channel
    _views: ViewCache
    _calendars: CalendarAddresses

    async def GetCalendar(self, request: pb.GetCalendarRequest, context: Any) -> pb.GetCalendarResponse:
        loaded = await self._repository.get(request.tournament)
        seen, key = loaded.public, ("calendar", request.origin, request.language)
        entries = ((seen, entry) for entry in public_entries(seen, MESSAGES[request.language]))
        view = self._views.get(loaded, seen, key, lambda: calendar_file(seen.settings.name, request.origin, entries))
        return pb.GetCalendarResponse(view=view)

    async def GetOwnCalendar(self, request: pb.GetOwnCalendarRequest, context: Any) -> pb.GetOwnCalendarResponse:
        player, words = await self._calendars.owner_of(request.secret), MESSAGES[request.language]
        if not player or await barred_among(self._accounts, [player]):
            raise ApiError("not_found", "this calendar address does not work; get a new one from a tournament's dates")
        cancelled = await self._repository.cancelled_for(player, now() - CANCELLATION_LASTS, MOST_CANCELLATIONS)
        entries: list[tuple[Tournament, Entry]] = []
        for loaded in (self._repository.open | cancelled).values():
            if entrant := loaded.live.entry_of(player):
                # A cancellation is told at once. That the rounds ran out follows from other people's results.
                seen = loaded.live if loaded.live.status == "cancelled" else loaded.public
                entries += [(seen, entry) for entry in public_entries(seen, words) if not entrant.out]
                entries += [(seen, entry) for entry in own_games(loaded.live, entrant, words)]
        nearest = sorted(entries, key=lambda found: abs(found[1].start - now()))[:MOST_ENTRIES]
        nearest.sort(key=lambda found: found[1].start)
        return pb.GetOwnCalendarResponse(view=calendar_file(words["calendar.own"], request.origin, nearest))

    async def GetCalendarSecret(
        self, request: pb.GetCalendarSecretRequest, context: Any
    ) -> pb.GetCalendarSecretResponse:
        return pb.GetCalendarSecretResponse(secret=await self._calendars.secret_of(request.player))

    async def SetCalendarSecret(
        self, request: pb.SetCalendarSecretRequest, context: Any
    ) -> pb.SetCalendarSecretResponse:
        return pb.SetCalendarSecretResponse(secret=await self._calendars.replace(request.player, request.renew))
