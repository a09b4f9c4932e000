"""One RPC for each view of a tournament."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol

from pydantic import BaseModel

from fairtable_api.tournaments.responses import Invitation
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments import long_polls, rosters
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.view_cache import ViewCache
from fairtable_tournaments.views import as_json, boards, dates, excerpts, exports, labels, standings, summary, teams
from fairtable_tournaments.views.bracket import bracket


class Query(Protocol):
    @property
    def tournament(self) -> str: ...

    @property
    def reader(self) -> str: ...


class QueryRpcs(TournamentsServiceServicer):
    _repository: TournamentRepository
    _views: ViewCache
    _regulars: Regulars

    async def GetTournament(self, request: pb.GetTournamentRequest, context: Any) -> pb.GetTournamentResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetTournamentResponse(view=as_json(await long_polls.next_summary(loaded, request)))

    async def GetBroadcast(self, request: pb.GetBroadcastRequest, context: Any) -> pb.GetBroadcastResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetBroadcastResponse(view=as_json(await long_polls.next_broadcast(loaded, request)))

    async def ListEntrants(self, request: pb.ListEntrantsRequest, context: Any) -> pb.ListEntrantsResponse:
        loaded, reader = await self._repository.get(request.tournament), request.reader
        key = "entrants", loaded.live.is_official(reader) and loaded.live.role_of(reader)
        view = self._views.get(loaded, loaded.seen_by(reader), key, lambda: as_json(summary.entrants(loaded, reader)))
        if request.entrant:
            view = excerpts.entry_and_namesakes(view, request.entrant)
        elif request.limit:
            view = excerpts.first_entrants(view, request.limit, _number_of(loaded, reader))
        return pb.ListEntrantsResponse(view=view)

    async def GetRound(self, request: pb.GetRoundRequest, context: Any) -> pb.GetRoundResponse:
        loaded = await self._repository.get(request.tournament)
        asked = request.round, loaded.live.is_official(request.reader)
        view = await self._shared(request, ("round", asked), lambda t, scores: boards.round_numbered(t, scores, *asked))
        if request.limit:
            view = excerpts.first_boards(view, request.limit, _number_of(loaded, request.reader))
        return pb.GetRoundResponse(view=view)

    async def ListBoards(self, request: pb.ListBoardsRequest, context: Any) -> pb.ListBoardsResponse:
        view = await self._shared(request, ("boards", request.stage), lambda t, s: boards.latest(t, s, request.stage))
        return pb.ListBoardsResponse(view=view)

    async def ListArrangements(self, request: pb.ListArrangementsRequest, context: Any) -> pb.ListArrangementsResponse:
        live = (await self._repository.get(request.tournament)).live
        return pb.ListArrangementsResponse(view=as_json(dates.arrangements(live, request.reader, request.round)))

    async def GetLabels(self, request: pb.GetLabelsRequest, context: Any) -> pb.GetLabelsResponse:
        loaded = await self._repository.get(request.tournament)
        found = labels.of_matches(loaded, request.reader, request.matches)
        found.overruled = boards.overruled_among(loaded, request.reader, found.labels)
        return pb.GetLabelsResponse(view=as_json(found))

    async def GetStandings(self, request: pb.GetStandingsRequest, context: Any) -> pb.GetStandingsResponse:
        stage = request.stage
        view = await self._shared(request, ("standings", stage), lambda t, s: standings.standings(t, s.of_stage(stage)))
        return pb.GetStandingsResponse(view=view)

    async def GetStandingsPage(self, request: pb.GetStandingsPageRequest, context: Any) -> pb.GetStandingsPageResponse:
        loaded, (seen, scores) = await self._repository.get(request.tournament), await self._scored(request)
        asked = request.stage, request.offset, request.limit, request.name, request.cells, request.by_group
        key, scores = ("page", scores.seq, asked, request.category), scores.of_stage(request.stage)
        page = self._views.get(loaded, seen, key, lambda: as_json(standings.page(seen, scores, request)))
        own = request.entrant or _number_of(loaded, request.reader)
        return pb.GetStandingsPageResponse(view=standings.with_own_row(page, seen, scores, own, request))

    async def GetTiebreaks(self, request: pb.GetTiebreaksRequest, context: Any) -> pb.GetTiebreaksResponse:
        seen, scores = await self._scored(request)
        working = await standings.working(seen, scores.of_stage(request.stage), request.entrant)
        return pb.GetTiebreaksResponse(view=as_json(working))

    async def GetTeamStandings(self, request: pb.GetTeamStandingsRequest, context: Any) -> pb.GetTeamStandingsResponse:
        asked = request.offset, request.limit, request.members
        view = await self._shared(request, ("teams", asked), lambda t, scores: teams.teams(t, scores, *asked))
        return pb.GetTeamStandingsResponse(view=view)

    async def GetWinners(self, request: pb.GetWinnersRequest, context: Any) -> pb.GetWinnersResponse:
        return pb.GetWinnersResponse(view=await self._shared(request, "winners", teams.winners))

    async def GetBracket(self, request: pb.GetBracketRequest, context: Any) -> pb.GetBracketResponse:
        loaded = await self._repository.get(request.tournament)
        seen = loaded.seen_by(request.reader)
        view = self._views.get(loaded, seen, ("bracket", request.stage), lambda: as_json(bracket(seen, request.stage)))
        return pb.GetBracketResponse(view=view)

    async def ListLogEvents(self, request: pb.ListLogEventsRequest, context: Any) -> pb.ListLogEventsResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.ListLogEventsResponse(view=as_json(summary.log_events(loaded, request.reader, request.before)))

    async def GetSealedLog(self, request: pb.GetSealedLogRequest, context: Any) -> pb.GetSealedLogResponse:
        loaded = await self._repository.get(request.tournament)
        part = await loaded.sealed_log(loaded.seen_by(request.reader), request.after, request.most)
        return pb.GetSealedLogResponse(view=part)

    async def ExportResults(self, request: pb.ExportResultsRequest, context: Any) -> pb.ExportResultsResponse:
        return pb.ExportResultsResponse(view=exports.export(*await self._scored(request), request.kind, request.stage))

    async def ExportLinks(self, request: pb.ExportLinksRequest, context: Any) -> pb.ExportLinksResponse:
        return pb.ExportLinksResponse(view=exports.links_csv(await self._for_director(request), request.origin))

    async def ReadInvitation(self, request: pb.ReadInvitationRequest, context: Any) -> pb.ReadInvitationResponse:
        loaded = await self._repository.get(request.tournament)
        entrant = await self._regulars.invited_by(loaded, request.link)
        invitation = Invitation(number=entrant.number, name=loaded.live.name_of(entrant), claimed=entrant.claimed)
        invitation.next_evening = await self._regulars.next_evening_for(loaded, request.link)
        return pb.ReadInvitationResponse(view=as_json(invitation))

    async def PreviewRoster(self, request: pb.PreviewRosterRequest, context: Any) -> pb.PreviewRosterResponse:
        loaded = await self._for_director(request)
        preview = await rosters.preview(loaded.live, request.file, request.choice)
        return pb.PreviewRosterResponse(view=as_json(preview))

    async def _scored(self, request: Query) -> tuple[Tournament, Scoreboard]:
        loaded = await self._repository.get(request.tournament)
        seen = loaded.seen_by(request.reader)
        return seen, await loaded.scores_of(seen)

    async def _shared(
        self, request: Query, key: Hashable, build: Callable[[Tournament, Scoreboard], BaseModel]
    ) -> bytes:
        loaded, (seen, scores) = await self._repository.get(request.tournament), await self._scored(request)
        return self._views.get(loaded, seen, (key, scores.seq), lambda: as_json(build(seen, scores)))

    async def _for_director(self, request: Query) -> LiveTournament:
        loaded = await self._repository.get(request.tournament)
        loaded.require_director(request.reader)
        return loaded


def _number_of(loaded: LiveTournament, reader: str) -> int:
    """0 if they have no entry."""
    return entrant.number if (entrant := loaded.live.entry_of(reader)) else 0
