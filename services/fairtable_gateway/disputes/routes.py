"""Disputes: opening one, following it, and ruling on it. The review service decides who may do what."""

import orjson
from fastapi import APIRouter, Response

from fairtable_api.common import in_ms
from fairtable_api.disputes import requests, responses
from fairtable_api.disputes.enums import BRANCH_CHOICES, GROUNDS, RULING_KINDS
from fairtable_api.disputes.fair_play import FairPlay
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import ANALYSES, CASES, REPLAYS, TOURNAMENT_COMMANDS
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_runtime.rpc import call

DEADLINE = 20

router = APIRouter(tags=["disputes"])


@router.post("/matches/{id}/cases", response_model=responses.Case, status_code=201)
async def raise_case(
    id: str, body: requests.NewCase, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """For the match's players. In a tournament's running match it stops the clocks."""
    limits.spend(CASES, identity.player.id)
    request = pb.OpenCaseRequest(
        claimant=identity.player, has_account=bool(identity.username), ground=GROUNDS[body.ground]
    )
    request.MergeFrom(_complaint(id, body, body.key))
    return as_json((await call(backends.review.OpenCase, request, DEADLINE)).case, 201)


@router.post("/matches/{id}/lockout", response_model=responses.Lockout)
async def get_lockout(id: str, body: requests.DeviceSignature, backends: BackendsDep, limits: LimitsDep) -> Response:
    """For a player whom an admin's reset has signed out. Sign `fairtable-lockout-1 {match}`. It changes nothing."""
    # Like a replay, it reads the whole record for a caller who needs no token.
    limits.charge(REPLAYS)
    request = pb.GetLockoutRequest(match=id, signer=body.signer, signature=body.signature)
    return as_json((await call(backends.review.GetLockout, request, DEADLINE)).lockout)


@router.post("/matches/{id}/lockout/cases", response_model=responses.Lockout, status_code=201)
async def raise_lockout_case(
    id: str, body: requests.NewLockoutCase, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Raises a case of `impersonation` for such a player. Sign `fairtable-case-1 {match} {key} {text}`."""
    limits.charge(REPLAYS)
    complaint = _complaint(id, body, body.key)
    request = pb.OpenLockoutCaseRequest(complaint=complaint, signer=body.signer, signature=body.signature)
    return as_json((await call(backends.review.OpenLockoutCase, request, DEADLINE)).lockout, 201)


@router.get("/matches/{id}/cases", response_model=responses.Cases)
async def list_match_cases(id: str, player: CurrentPlayer, backends: BackendsDep) -> Response:
    backends.keeper_of(id)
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


@router.post("/cases/{id}/read", response_model=responses.Case)
async def mark_case_read(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, body: requests.StepsRead | None = None
) -> Response:
    """The case stops being `unread` for you, until someone adds to it."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.MarkCaseReadRequest(case=id, reader=player.id, steps=(body and body.steps) or 0)
    return as_json((await call(backends.review.MarkCaseRead, request, DEADLINE)).case)


@router.post("/cases/{id}/statements", response_model=responses.Case)
async def make_statement(
    id: str, body: requests.Statement, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.AddStatementRequest(case=id, author=player, text=body.text, key=body.key or "")
    return as_json((await call(backends.review.AddStatement, request, DEADLINE)).case)


@router.post("/cases/{id}/appeal", response_model=responses.Case)
async def appeal(
    id: str, body: requests.Statement, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep
) -> Response:
    limits.spend(TOURNAMENT_COMMANDS, identity.player.id)
    request = pb.AppealCaseRequest(
        case=id, appellant=identity.player, text=body.text, key=body.key or "", has_account=bool(identity.username)
    )
    return as_json((await call(backends.review.AppealCase, request, DEADLINE)).case)


@router.post("/cases/{id}/withdraw", response_model=responses.Case)
async def withdraw_case(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Closes a case that you raised, or your appeal, while it waits. Clocks that it stopped run again."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.WithdrawCaseRequest(case=id, player=player)
    return as_json((await call(backends.review.WithdrawCase, request, DEADLINE)).case)


@router.post("/cases/{id}/take", response_model=responses.Case)
async def take_case(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Tells the players that an arbiter has come, and puts off `lapses_at`. Take it again to put that off further."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.TakeCaseRequest(case=id, arbiter=player)
    return as_json((await call(backends.review.TakeCase, request, DEADLINE)).case)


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
    return as_json((await call(backends.review.GetEvidence, request, DEADLINE)).evidence)


@router.get("/cases/{id}/fair-play", response_model=FairPlay)
async def get_fair_play(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """For those who hear a case about a finished game, if it has such evidence. Ask again until it is `ready`."""
    with limits.charge_unless_full(ANALYSES):
        request = pb.GetFairPlayRequest(case=id, reader=player.id)
        return as_json((await call(backends.review.GetFairPlay, request, DEADLINE)).fair_play)


@router.post("/cases/{id}/consequences", response_model=responses.Consequences)
async def get_consequences(
    id: str, body: requests.ProposedRuling, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Nothing is appended."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.PreviewRulingRequest(case=id, arbiter=player.id, ruling=_proposed(body))
    return as_json((await call(backends.review.PreviewRuling, request, DEADLINE)).consequences)


@router.post("/cases/{id}/rulings", response_model=responses.Case)
async def rule(
    id: str, body: requests.NewRuling, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Sending the same ruling again is harmless."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    request = pb.RuleOnCaseRequest(
        case=id,
        arbiter=player,
        ruling=_proposed(body),
        why=body.why,
        seats=sorted(set(body.seats or ())),
        ms=in_ms(body.seconds),
        consequences_token=body.foreseen or "",
    )
    return as_json((await call(backends.review.RuleOnCase, request, DEADLINE)).case)


def _complaint(match: str, body: requests.Complaint, key: str | None) -> pb.OpenCaseRequest:
    return pb.OpenCaseRequest(
        match=match,
        seq=body.seq or 0,
        text=body.text,
        receipts=map(orjson.dumps, body.receipts or ()),
        stop_clocks=body.stop_clocks is not False,
        key=key or "",
    )


def _proposed(body: requests.ProposedRuling) -> pb.ProposedRuling:
    places = body.places if body.kind == "result" else None
    return pb.ProposedRuling(kind=RULING_KINDS[body.kind], places=places, branch=BRANCH_CHOICES[body.branch or ""])
