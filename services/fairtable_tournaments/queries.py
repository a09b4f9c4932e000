"""One RPC for each view of a tournament."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

from fairtable_api.tournaments.responses import BroadcastView, Invitation
from fairtable_api.tournaments.responses import Tournament as Summary
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments import invitations, rosters
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import as_json, boards, exports, labels, standings, summary
from fairtable_tournaments.views.bracket import bracket
from fairtable_tournaments.views.broadcast import broadcast_view

LONGEST_WAIT = 25.0


class Query(Protocol):
    @property
    def tournament(self) -> str: ...

    @property
    def reader(self) -> str: ...


class QueryRpcs(TournamentsServiceServicer):
    _repository: TournamentRepository

    async def GetTournament(self, request: pb.GetTournamentRequest, context: Any) -> pb.GetTournamentResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetTournamentResponse(
            view=await _changed_view(loaded, partial(summary.summary, loaded, request.reader), request)
        )

    async def GetBroadcast(self, request: pb.GetBroadcastRequest, context: Any) -> pb.GetBroadcastResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetBroadcastResponse(view=await _changed_view(loaded, partial(broadcast_view, loaded), request))

    async def ListEntrants(self, request: pb.ListEntrantsRequest, context: Any) -> pb.ListEntrantsResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.ListEntrantsResponse(view=as_json(summary.entrants(loaded, request.reader)))

    async def GetRound(self, request: pb.GetRoundRequest, context: Any) -> pb.GetRoundResponse:
        official = (await self._repository.get(request.tournament)).live.is_official(request.reader)
        found = boards.round_numbered(*await self._scored(request), request.round, official)
        return pb.GetRoundResponse(view=as_json(found))

    async def ListBoards(self, request: pb.ListBoardsRequest, context: Any) -> pb.ListBoardsResponse:
        return pb.ListBoardsResponse(view=as_json(boards.latest(*await self._scored(request))))

    async def GetLabels(self, request: pb.GetLabelsRequest, context: Any) -> pb.GetLabelsResponse:
        loaded = await self._repository.get(request.tournament)
        found = labels.of_matches(loaded, request.reader, request.matches)
        found.overruled = boards.overruled_among(loaded, request.reader, found.labels)
        return pb.GetLabelsResponse(view=as_json(found))

    async def GetStandings(self, request: pb.GetStandingsRequest, context: Any) -> pb.GetStandingsResponse:
        return pb.GetStandingsResponse(view=as_json(standings.standings(*await self._scored(request))))

    async def GetTiebreaks(self, request: pb.GetTiebreaksRequest, context: Any) -> pb.GetTiebreaksResponse:
        working = await standings.working(*await self._scored(request), request.entrant)
        return pb.GetTiebreaksResponse(view=as_json(working))

    async def GetBracket(self, request: pb.GetBracketRequest, context: Any) -> pb.GetBracketResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetBracketResponse(view=as_json(bracket(loaded.seen_by(request.reader))))

    async def ListLogEvents(self, request: pb.ListLogEventsRequest, context: Any) -> pb.ListLogEventsResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.ListLogEventsResponse(view=as_json(summary.log_events(loaded, request.reader, request.before)))

    async def GetSealedLog(self, request: pb.GetSealedLogRequest, context: Any) -> pb.GetSealedLogResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetSealedLogResponse(view=await loaded.sealed_log(loaded.seen_by(request.reader)))

    async def ExportResults(self, request: pb.ExportResultsRequest, context: Any) -> pb.ExportResultsResponse:
        return pb.ExportResultsResponse(view=exports.export(*await self._scored(request), request.kind))

    async def ExportLinks(self, request: pb.ExportLinksRequest, context: Any) -> pb.ExportLinksResponse:
        return pb.ExportLinksResponse(view=exports.links_csv(await self._for_director(request), request.origin))

    async def ReadInvitation(self, request: pb.ReadInvitationRequest, context: Any) -> pb.ReadInvitationResponse:
        loaded = await self._repository.get(request.tournament)
        entrant = invitations.invited_by(loaded, request.link)
        invitation = Invitation(number=entrant.number, name=loaded.live.name_of(entrant), claimed=entrant.claimed)
        return pb.ReadInvitationResponse(view=as_json(invitation))

    async def PreviewRoster(self, request: pb.PreviewRosterRequest, context: Any) -> pb.PreviewRosterResponse:
        loaded = await self._for_director(request)
        preview = await rosters.preview(loaded.live, request.file, request.choice)
        return pb.PreviewRosterResponse(view=as_json(preview))

    async def _scored(self, request: Query) -> tuple[Tournament, Scoreboard]:
        loaded = await self._repository.get(request.tournament)
        seen = loaded.seen_by(request.reader)
        return seen, await loaded.scores_of(seen)

    async def _for_director(self, request: Query) -> LiveTournament:
        loaded = await self._repository.get(request.tournament)
        if loaded.live.role_of(request.reader) != "director":
            raise ApiError("forbidden", "in this tournament that is for its directors")
        return loaded


async def _changed_view(
    loaded: LiveTournament,
    look: Callable[[], Awaitable[Summary | BroadcastView]],
    request: pb.GetTournamentRequest | pb.GetBroadcastRequest,
) -> bytes:
    until = monotonic() + min(request.wait_ms / 1000, LONGEST_WAIT)
    while True:
        known = loaded.version
        view = await look()
        if view.tag != request.unless or monotonic() >= until:
            return as_json(view)
        while known == loaded.version and (left := until - monotonic()) > 0:
            # Nothing notifies us when a delayed event becomes public.
            await loaded.changed.wait(left if loaded.public is loaded.live else min(left, 0.5))
