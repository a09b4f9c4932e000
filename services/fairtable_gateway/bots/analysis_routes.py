"""What the computer thinks. Nobody is told that about a match that they are playing."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fairtable_api.analysis import Evaluation, MatchAnalysis, PositionAnalysis, PositionToAnalyse
from fairtable_domain.match_settings import game_named
from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep, OptionalPlayer, as_json
from fairtable_gateway.http.rate_limits import ANALYSES, EVALUATIONS, CallerLimits
from fairtable_gateway.matches.replay_routes import FILE_BODY
from fairtable_gateway.matches.views import fetch_frame, fetch_record
from fairtable_proto.v1 import bots_pb2 as pb
from fairtable_proto.v1.matchmaking_pb2 import ListTablesRequest
from fairtable_record.players import is_house_bot
from fairtable_runtime.rpc import ApiError, call

SECONDS = 30

router = APIRouter(tags=["analysis"])


@router.get("/matches/{id}/evaluation", response_model=Evaluation)
async def get_evaluation(
    id: str,
    viewer: OptionalPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    seq: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    """Of a public frame: the newest, unless `seq` is given."""
    limits.charge(EVALUATIONS)
    backends.engine_of(id)
    if viewer and (own := await fetch_frame(backends, id, viewer))["you"] is not None and own["status"] != "over":
        raise _own_match(id)
    asked = pb.EvaluateRequest(match=id, seq=seq, asker=_asker(limits))
    return as_json((await call(backends.bots.Evaluate, asked, SECONDS)).evaluation)


@router.get("/matches/{id}/analysis", response_model=MatchAnalysis)
async def get_analysis(id: str, viewer: OptionalPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """For whoever may have the record."""
    with limits.charge_unless_full(ANALYSES):
        asked = pb.AnalyseRequest(record=await fetch_record(backends, id, viewer), asker=_asker(limits))
        return as_json((await call(backends.bots.Analyse, asked, SECONDS)).analysis)


@router.post("/replays/analysis", response_model=MatchAnalysis, openapi_extra={"requestBody": FILE_BODY})
async def analyse_file(request: Request, viewer: OptionalPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """The body is a record file from any host. It is closed to anyone who has a match against people under way."""
    if viewer:
        # A file can be written to hold any position, such as that of its sender's game.
        await _refuse_while_playing(backends, viewer.id)
    asked = pb.AnalyseRequest(record=await request.body(), uploaded=True, asker=_asker(limits))
    return as_json((await call(backends.bots.Analyse, asked, SECONDS)).analysis)


@router.post("/analysis", response_model=PositionAnalysis)
async def explore(
    body: PositionToAnalyse, viewer: OptionalPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """The analysis board. It is closed to anyone who has a match of that game against people under way."""
    limits.charge(ANALYSES)
    if viewer:
        await _refuse_while_playing(backends, viewer.id, game_named(body.game))
    asked = pb.ExploreRequest(game=body.game, position=body.position or "", moves=body.moves, asker=_asker(limits))
    return as_json((await call(backends.bots.Explore, asked, SECONDS)).outlook)


def _asker(limits: CallerLimits) -> pb.Asker:
    caller = limits.caller
    return pb.Asker(id=caller.player or caller.address, has_account=caller.has_account)


async def _refuse_while_playing(backends: Backends, player: str, game: str = "") -> None:
    """A casual game against the house does not count: it is unrated, and help in it cheats nobody."""
    own = await call(backends.matchmaking.ListTables, ListTablesRequest(player=player, game=game))
    for table in own.tables:
        against_house = all(seated.id == player or is_house_bot(seated.id) for seated in table.players)
        if table.status != "seating" and (table.terms.tournament or not against_house):
            raise _own_match(table.match)


def _own_match(match: str) -> ApiError:
    detail = f"there is no analysis for a player until their match {match} is over"
    return ApiError("forbidden", detail, "own_match", {"match": match})
