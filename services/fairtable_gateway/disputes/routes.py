"""Disputes: raising one, following it, and hearing it. The review service decides who may do what."""

from typing import Any

import orjson
from fastapi import APIRouter, Response

from fairtable_api.common import in_ms
from fairtable_api.disputes import requests, responses
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import CASES, TOURNAMENT_COMMANDS, CallerLimits
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_runtime.rpc.client import call

SECONDS = 20

router = APIRouter(tags=["disputes"])


@router.post("/matches/{id}/cases", response_model=responses.Case, status_code=201)
async def raise_case(
    id: str, body: requests.NewCase, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """For the match's players. In a tournament's running match it stops the clocks."""
    limits.spend(CASES, player.id)
    request = pb.RaiseCaseRequest(
        match=id,
        claimant=player,
        seq=body.seq or 0,
        ground=body.ground,
        text=body.text,
        receipts=map(orjson.dumps, body.receipts or ()),
        stop_clocks=body.stop_clocks is not False,
        key=body.key or "",
    )
    return as_json((await call(backends.review.RaiseCase, request, SECONDS)).case, 201)


@router.get("/matches/{id}/cases", response_model=responses.Cases)
async def list_match_cases(id: str, player: CurrentPlayer, backends: BackendsDep) -> Response:
    backends.engine_of(id)
    return as_json((await call(backends.review.ListCases, pb.ListCasesRequest(reader=player.id, match=id))).listing)


@router.get("/me/cases", response_model=responses.Cases)
async def list_my_cases(player: CurrentPlayer, backends: BackendsDep) -> Response:
    """Those about your matches, and those that you have worked on."""
    return as_json((await call(backends.review.ListCases, pb.ListCasesRequest(reader=player.id))).listing)


@router.get("/cases", response_model=responses.Cases)
async def list_waiting_cases(player: CurrentPlayer, backends: BackendsDep) -> Response:
    """Those that you may rule on: stopped clocks first, and then the oldest."""
    return as_json((await call(backends.review.ListCases, pb.ListCasesRequest(reader=player.id, queue=True))).listing)


@router.get("/cases/{id}", response_model=responses.Case)
async def get_case(id: str, player: CurrentPlayer, backends: BackendsDep) -> Response:
    return as_json((await call(backends.review.GetCase, pb.GetCaseRequest(case=id, reader=player.id))).case)


@router.post("/cases/{id}/statements", response_model=responses.Case)
async def make_statement(
    id: str, body: requests.Statement, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await _advance(backends, limits, id, player, say=body.text, key=body.key)


@router.post("/cases/{id}/appeal", response_model=responses.Case)
async def appeal(
    id: str, body: requests.Statement, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await _advance(backends, limits, id, player, appeal=body.text, key=body.key)


@router.post("/cases/{id}/take", response_model=responses.Case)
async def take_case(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Tells the players that an arbiter has come, and keeps the clocks stopped until the ruling."""
    return await _advance(backends, limits, id, player, take=True)


@router.post("/cases/{id}/evidence", response_model=responses.Evidence)
async def get_evidence(
    id: str,
    player: CurrentPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    body: requests.EvidenceRequest | None = None,
) -> Response:
    """It is a POST because a look at a seat of a running match is written into its record."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.GetEvidenceRequest(case=id, arbiter=player, seat=body.seat if body else None)
    return as_json((await call(backends.review.GetEvidence, request, SECONDS)).evidence)


@router.post("/cases/{id}/consequences", response_model=responses.Consequences)
async def get_consequences(
    id: str, body: requests.ProposedRuling, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Nothing is appended."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.GetConsequencesRequest(case=id, arbiter=player.id, ruling=_ruling(body))
    return as_json((await call(backends.review.GetConsequences, request, SECONDS)).consequences)


@router.post("/cases/{id}/rulings", response_model=responses.Case)
async def rule(
    id: str, body: requests.NewRuling, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Sending the same ruling again is harmless."""
    ruling = _ruling(body)
    ruling.MergeFrom(Ruling(why=body.why, seats=sorted(set(body.seats or ())), ms=in_ms(body.seconds)))
    return await _advance(backends, limits, id, player, rule=ruling, foreseen=body.foreseen)


def _ruling(proposal: requests.ProposedRuling) -> Ruling:
    places = proposal.places if proposal.kind == "result" else None
    return Ruling(kind=proposal.kind, places=places, branch=proposal.branch or "")


async def _advance(backends: Backends, limits: CallerLimits, id: str, caller: Player, **step: Any) -> Response:
    limits.spend(TOURNAMENT_COMMANDS, caller.id)
    return as_json(
        (await call(backends.review.AdvanceCase, pb.AdvanceCaseRequest(case=id, caller=caller, **step), SECONDS)).case
    )
