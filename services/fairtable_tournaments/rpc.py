"""The tournaments service's RPCs. Those about one tournament are in `commands` and `queries`."""

from collections.abc import Mapping
from typing import Any

from grpc import aio

from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_tournaments import settings_io
from fairtable_tournaments.calls import await_calls
from fairtable_tournaments.commands.director import DirectorCommands
from fairtable_tournaments.commands.entries import EntryCommands
from fairtable_tournaments.commands.results import ResultCommands
from fairtable_tournaments.commands.rounds import RoundCommands
from fairtable_tournaments.commands.take_back import TakeBackCommands
from fairtable_tournaments.deprecated_rpc import DeprecatedRpcs, settings_in_json
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.entrant_names import EntrantNameRpcs
from fairtable_tournaments.listing.pages import TournamentLists
from fairtable_tournaments.queries import QueryRpcs
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import as_json, summary
from fairtable_tournaments.views.ruling_impact import consequences


class TournamentsRpc(
    EntryCommands,
    RoundCommands,
    ResultCommands,
    TakeBackCommands,
    DirectorCommands,
    QueryRpcs,
    EntrantNameRpcs,
    DeprecatedRpcs,
):
    def __init__(
        self,
        repository: TournamentRepository,
        lists: TournamentLists,
        accounts: aio.Channel,
        review: aio.Channel,
        engines: EngineClient,
        consumers: Mapping[str, Consumer],
    ) -> None:
        super().__init__(repository, accounts, review, engines, consumers)
        self._lists = lists

    async def CreateTournament(self, request: pb.CreateTournamentRequest, context: Any) -> pb.CreateTournamentResponse:
        asked = settings_in_json(request.terms) if request.terms else request.settings
        settings = settings_io.initial_settings(request.game, asked)
        loaded = await self._repository.create(request.founder, request.approved, settings, request.key)
        return pb.CreateTournamentResponse(summary=as_json(await summary.summary(loaded, request.founder.id)))

    async def GetPanel(self, request: pb.GetPanelRequest, context: Any) -> pb.GetPanelResponse:
        tournament = (await self._repository.get(request.tournament)).live
        panel = pb.GetPanelResponse(entrants=tournament.holders)
        for player, official in tournament.staff.items():
            if player not in tournament.holders and (official.role != "commentator" or tournament.settings.commentary):
                getattr(panel, f"{official.role}s").append(player)
        return panel

    async def Foresee(self, request: pb.ForeseeRequest, context: Any) -> pb.ForeseeResponse:
        await self._consumers[engine_of(request.match)].catch_up()
        tournament = (await self._repository.get(request.tournament)).live
        found = await consequences(tournament, request.match, request.ruling, request.on_appeal)
        return pb.ForeseeResponse(consequences=as_json(found))

    async def AwaitCalls(self, request: pb.AwaitCallsRequest, context: Any) -> pb.AwaitCallsResponse:
        return await await_calls(self._repository, request)

    async def ListTournaments(self, request: pb.ListTournamentsRequest, context: Any) -> pb.ListTournamentsResponse:
        return pb.ListTournamentsResponse(listing=as_json(await self._lists.page(request)))
