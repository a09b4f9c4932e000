"""The tournaments service's RPCs. Those about one tournament are in `commands` and `queries`."""

from collections.abc import Mapping
from typing import Any

from grpc import aio

from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_tournaments import templates
from fairtable_tournaments.calendars.addresses import CalendarAddresses
from fairtable_tournaments.calendars.rpc import CalendarRpcs
from fairtable_tournaments.calls import await_calls
from fairtable_tournaments.commands.dates import DateCommands
from fairtable_tournaments.commands.director import DirectorCommands
from fairtable_tournaments.commands.entries import EntryCommands
from fairtable_tournaments.commands.play_offs import PlayOffCommands
from fairtable_tournaments.commands.results import ResultCommands
from fairtable_tournaments.commands.rounds import RoundCommands
from fairtable_tournaments.commands.take_back import TakeBackCommands
from fairtable_tournaments.commands.teams import TeamCommands
from fairtable_tournaments.deprecated_rpc import DeprecatedRpcs, settings_in_json
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.entrant_names import EntrantNameRpcs
from fairtable_tournaments.invitees import InviteeRpcs
from fairtable_tournaments.listing.pages import TournamentLists
from fairtable_tournaments.live_tournament import api_error_of
from fairtable_tournaments.members import members_of
from fairtable_tournaments.queries import QueryRpcs
from fairtable_tournaments.registration.rpc import RegistrationRpcs
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.view_cache import ViewCache
from fairtable_tournaments.views import as_json, summary
from fairtable_tournaments.views.ruling_impact import consequences


class TournamentsRpc(
    EntryCommands,
    RegistrationRpcs,
    RoundCommands,
    PlayOffCommands,
    ResultCommands,
    DateCommands,
    TakeBackCommands,
    TeamCommands,
    DirectorCommands,
    InviteeRpcs,
    QueryRpcs,
    CalendarRpcs,
    EntrantNameRpcs,
    DeprecatedRpcs,
):
    def __init__(
        self,
        repository: TournamentRepository,
        lists: TournamentLists,
        calendars: CalendarAddresses,
        regulars: Regulars,
        accounts: aio.Channel,
        review: aio.Channel,
        engines: EngineClient,
        consumers: Mapping[str, Consumer],
    ) -> None:
        super().__init__(repository, accounts, review, engines, consumers)
        self._lists, self._calendars, self._views = lists, calendars, ViewCache()
        self._regulars = regulars

    async def CreateTournament(self, request: pb.CreateTournamentRequest, context: Any) -> pb.CreateTournamentResponse:
        asked = settings_in_json(request.terms) if request.terms else request.settings
        settings = templates.new_settings(request.game, request.template, asked)
        loaded = await self._repository.create(request.founder, request.approved, settings, request.key)
        return pb.CreateTournamentResponse(summary=as_json(await summary.summary(loaded, request.founder.id)))

    async def ListTemplates(self, request: pb.ListTemplatesRequest, context: Any) -> pb.ListTemplatesResponse:
        return pb.ListTemplatesResponse(view=as_json(templates.templates_for(request.game)))

    async def GetPanel(self, request: pb.GetPanelRequest, context: Any) -> pb.GetPanelResponse:
        tournament = (await self._repository.get(request.tournament)).live
        panel = pb.GetPanelResponse(entrants=tournament.holders, approved=tournament.approved)
        for player, official in tournament.staff.items():
            if player not in tournament.holders and (official.role != "commentator" or tournament.settings.commentary):
                getattr(panel, f"{official.role}s").append(player)
        return panel

    async def ListMembers(self, request: pb.ListMembersRequest, context: Any) -> pb.ListMembersResponse:
        return members_of((await self._repository.get(request.tournament)).live, request)

    async def Foresee(self, request: pb.ForeseeRequest, context: Any) -> pb.ForeseeResponse:
        await self._consumers[engine_of(request.match)].catch_up()
        tournament = (await self._repository.get(request.tournament)).live
        found = await consequences(tournament, request.match, request.ruling, request.on_appeal)
        return pb.ForeseeResponse(consequences=as_json(found))

    async def CheckLogRoom(self, request: pb.CheckLogRoomRequest, context: Any) -> pb.CheckLogRoomResponse:
        await self._consumers[engine_of(request.match)].catch_up()
        loaded = await self._repository.get(request.tournament)
        if refusal := loaded.usage.refusal(loaded.live, request.official):
            raise api_error_of(refusal)
        return pb.CheckLogRoomResponse()

    async def AwaitCalls(self, request: pb.AwaitCallsRequest, context: Any) -> pb.AwaitCallsResponse:
        return await await_calls(self._repository, request)

    async def ListTournaments(self, request: pb.ListTournamentsRequest, context: Any) -> pb.ListTournamentsResponse:
        return pb.ListTournamentsResponse(listing=as_json(await self._lists.page(request)))
