"""The catch-all RPCs of the first release, as adapters onto the typed ones."""

from collections.abc import Callable
from typing import Any

import orjson

from fairtable_api.tournaments.settings import settings_message
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournament_settings_pb2 import TournamentSettings
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.commands.director import ROLES

_ROLES = {role: number for number, role in ROLES.items()}
_FILES = {"csv": pb.RESULTS_FILE_CSV, "trf": pb.RESULTS_FILE_TRF}
_COMMANDS: dict[str, Callable[[pb.SubmitRequest], Any]] = {
    "amend": lambda r: pb.AmendTournamentRequest(settings=settings_in_json(r.amend)),
    "enter": lambda r: pb.EnterRequest(admission=r.enter),
    "import_roster": lambda r: pb.ImportRosterRequest(file=r.import_roster),
    "edit": lambda r: pb.EditEntrantRequest(entrant=r.entrant, details=r.edit),
    "check_in": lambda r: pb.CheckInRequest(entrant=r.entrant),
    "withdraw": lambda r: pb.WithdrawRequest(entrant=r.entrant),
    "reinstate": lambda r: pb.ReinstateRequest(entrant=r.entrant),
    "disqualify": lambda r: pb.DisqualifyRequest(entrant=r.entrant, why=r.disqualify),
    "renew_link": lambda r: pb.RenewLinkRequest(entrant=r.entrant),
    "ask_bye": lambda r: pb.RequestByeRequest(entrant=r.entrant, round=r.ask_bye),
    "drop_bye": lambda r: pb.DropByeRequest(entrant=r.entrant, round=r.drop_bye),
    "start": lambda r: pb.StartTournamentRequest(),
    "pair": lambda r: pb.PairRoundRequest(),
    "swap": lambda r: pb.SwapEntrantsRequest(swap=r.swap),
    "publish": lambda r: pb.PublishRoundRequest(draft=r.publish),
    "pause": lambda r: pb.PauseTournamentRequest(),
    "resume": lambda r: pb.ResumeTournamentRequest(),
    "finish": lambda r: pb.FinishTournamentRequest(),
    "sign_off": lambda r: pb.SignOffStandingsRequest(sign_off=r.sign_off),
    "cancel": lambda r: pb.CancelTournamentRequest(why=r.cancel),
    "announce": lambda r: pb.AnnounceRequest(announcement=r.announce),
    "appoint": lambda r: pb.AppointStaffRequest(
        username=r.appoint.username, role=_ROLES.get(r.appoint.role, pb.STAFF_ROLE_UNSPECIFIED)
    ),
    "dismiss": lambda r: pb.DismissStaffRequest(player=r.dismiss),
}
_VIEWS: dict[str, Callable[[pb.ConsultRequest], Any]] = {
    "summary": lambda r: pb.GetTournamentRequest(unless=r.summary.unless, wait_ms=r.summary.wait_ms),
    "broadcast": lambda r: pb.GetBroadcastRequest(unless=r.broadcast.unless, wait_ms=r.broadcast.wait_ms),
    "entrants": lambda r: pb.ListEntrantsRequest(),
    "round": lambda r: pb.GetRoundRequest(round=r.round),
    "boards": lambda r: pb.ListBoardsRequest(),
    "standings": lambda r: pb.GetStandingsRequest(),
    "working": lambda r: pb.GetTiebreaksRequest(entrant=r.working),
    "bracket": lambda r: pb.GetBracketRequest(),
    "minutes": lambda r: pb.ListLogEventsRequest(before=r.minutes),
    "sealed_minutes": lambda r: pb.GetSealedLogRequest(),
    "export": lambda r: pb.ExportResultsRequest(kind=_FILES.get(r.export, pb.RESULTS_FILE_JSON)),
    "links": lambda r: pb.ExportLinksRequest(origin=r.links),
    "invitation": lambda r: pb.ReadInvitationRequest(link=r.invitation),
    "roster": lambda r: pb.PreviewRosterRequest(file=r.roster),
}


class DeprecatedRpcs(TournamentsServiceServicer):
    async def Submit(self, request: pb.SubmitRequest, context: Any) -> pb.SubmitResponse:
        if (kind := request.WhichOneof("motion")) is None:
            raise ApiError("invalid", "the request holds no motion")
        command = _COMMANDS[kind](request)
        command.tournament = request.tournament
        command.caller.CopyFrom(request.caller)
        return pb.SubmitResponse(summary=(await self._forward(command, context)).summary)

    async def Consult(self, request: pb.ConsultRequest, context: Any) -> pb.ConsultResponse:
        if (kind := request.WhichOneof("view")) is None:
            raise ApiError("invalid", "the request names no view")
        query = _VIEWS[kind](request)
        query.tournament, query.reader = request.tournament, request.reader
        return pb.ConsultResponse(view=(await self._forward(query, context)).view)

    async def _forward(self, request: Any, context: Any) -> Any:
        return await getattr(self, type(request).__name__.removesuffix("Request"))(request, context)


def settings_in_json(content: bytes) -> TournamentSettings:
    try:
        return settings_message(orjson.loads(content))
    except (ValueError, TypeError, AttributeError) as error:
        raise ApiError("bad_tournament", f"the settings cannot be read: {error}") from None
