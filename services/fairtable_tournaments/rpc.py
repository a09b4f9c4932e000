"""The tournaments service's gRPC face."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import orjson
from grpc import aio

from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments import commands, invitations, rosters, settings_io
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import boards, exports, standings, summary
from fairtable_tournaments.views.broadcast import billing
from fairtable_tournaments.views.ruling_impact import consequences

LONGEST_WAIT = 25.0
LONGEST_LIST = 100
_FIRST_IN_A_LIST = {"running": 0, "entry": 1}


class TournamentsRpc(TournamentsServiceServicer):
    def __init__(
        self, repository: TournamentRepository, accounts: aio.Channel, engines: Mapping[str, Consumer]
    ) -> None:
        self._repository, self._accounts, self._engines = repository, accounts, engines

    async def CreateTournament(self, request: pb.CreateTournamentRequest, context: Any) -> pb.CreateTournamentResponse:
        settings = settings_io.initial_settings(request.game, orjson.loads(request.terms))
        loaded = await self._repository.create(request.founder, request.approved, settings, request.key)
        return pb.CreateTournamentResponse(summary=orjson.dumps(await summary.summary(loaded, request.founder.id)))

    async def Submit(self, request: pb.SubmitRequest, context: Any) -> pb.SubmitResponse:
        loaded = await self._repository.get(request.tournament)
        if request.HasField("sign_off"):
            # A ruling that was acknowledged before the signature must be in what is signed.
            await asyncio.gather(*(engine.catch_up() for engine in self._engines.values()))
        await commands.carry(loaded, request, self._accounts)
        return pb.SubmitResponse(summary=orjson.dumps(await summary.summary(loaded, request.caller.id)))

    async def Consult(self, request: pb.ConsultRequest, context: Any) -> pb.ConsultResponse:
        view = await _view(await self._repository.get(request.tournament), request)
        return pb.ConsultResponse(view=view if isinstance(view, bytes) else orjson.dumps(view))

    async def GetPanel(self, request: pb.GetPanelRequest, context: Any) -> pb.GetPanelResponse:
        tournament = (await self._repository.get(request.tournament)).live
        panel = pb.GetPanelResponse(entrants=tournament.holders)
        for player, official in tournament.staff.items():
            if player not in tournament.holders and (official.role != "commentator" or tournament.settings.commentary):
                getattr(panel, f"{official.role}s").append(player)
        return panel

    async def Foresee(self, request: pb.ForeseeRequest, context: Any) -> pb.ForeseeResponse:
        await self._engines[engine_of(request.match)].catch_up()
        tournament = (await self._repository.get(request.tournament)).live
        return pb.ForeseeResponse(
            consequences=orjson.dumps(await consequences(tournament, request.match, request.ruling))
        )

    async def ListTournaments(self, request: pb.ListTournamentsRequest, context: Any) -> pb.ListTournamentsResponse:
        limit = min(request.limit or LONGEST_LIST, LONGEST_LIST)
        if request.player:
            shown = [s.seen_by(request.player) for s in await self._repository.involving(request.player, limit)]
        else:
            found = {*await self._repository.lately_closed(limit), *self._repository.open.values()}
            shown = [t for s in found if not (t := s.public).settings.private and t.status != "cancelled"]
        shown = [tournament for tournament in shown if request.game in ("", tournament.settings.game)]
        shown.sort(key=lambda t: (_FIRST_IN_A_LIST.get(t.status, 2), -(t.finished_at or t.created.at)))
        listing = {"tournaments": [summary.listed(tournament) for tournament in shown[:limit]]}
        return pb.ListTournamentsResponse(listing=orjson.dumps(listing))


async def _view(loaded: LiveTournament, request: pb.ConsultRequest) -> object:
    kind, reader = request.WhichOneof("view"), request.reader
    seen = loaded.seen_by(reader)
    if kind in ("links", "roster") and loaded.live.role_of(reader) != "director":
        raise ApiError("forbidden", "in this tournament that is for its directors")
    match kind:
        case "summary":
            return await _news(loaded, partial(summary.summary, loaded, reader), request.summary)
        case "broadcast":
            return await _news(loaded, partial(billing, loaded), request.broadcast)
        case "entrants":
            return summary.entrants(loaded, reader)
        case "minutes":
            return summary.minutes(loaded, reader, request.minutes)
        case "sealed_minutes":
            return await loaded.sealed_log(seen)
        case "bracket":
            return boards.bracket(seen)
        case "links":
            return exports.links_csv(loaded, request.links)
        case "roster":
            return await rosters.preview(seen, request.roster)
        case "invitation":
            entrant = invitations.invited_by(loaded, request.invitation)
            return {"number": entrant.number, "name": entrant.name, "claimed": entrant.claimed}
    scores = await loaded.standings_cache_of(seen).board(seen)
    match kind:
        case "round":
            return boards.round_numbered(seen, scores, request.round, loaded.live.is_official(reader))
        case "boards":
            return boards.latest(seen, scores)
        case "standings":
            return standings.standings(seen, scores)
        case "working":
            return await standings.working(seen, scores, request.working)
        case "export":
            return exports.export(seen, scores, request.export)
    raise ApiError("invalid", "the request names no view")


async def _news(loaded: LiveTournament, look: Callable[[], Awaitable[dict[str, Any]]], vigil: pb.Vigil) -> object:
    until = time.monotonic() + min(vigil.wait_ms / 1000, LONGEST_WAIT)
    while True:
        known = loaded.live.last.seq, loaded.public.last.seq
        view = await look()
        if view["tag"] != vigil.unless or time.monotonic() >= until:
            return view
        while known == (loaded.live.last.seq, loaded.public.last.seq) and (left := until - time.monotonic()) > 0:
            # A delayed log event becomes public with no bell.
            await loaded.changed.wait(left if loaded.public is loaded.live else min(left, 0.5))
