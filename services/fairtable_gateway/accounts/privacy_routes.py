"""A player takes their data away, or closes their account."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response

from fairtable_api.accounts import AccountClosure, PastMatch, TokenDates
from fairtable_api.common import from_message
from fairtable_api.disputes.responses import Case, Cases
from fairtable_api.personal_data import PersonalData
from fairtable_api.tournaments.registration import OwnAnswers
from fairtable_api.tournaments.responses import Tournaments
from fairtable_gateway.accounts.admin_routes import account_event
from fairtable_gateway.accounts.cookies import signed_out
from fairtable_gateway.accounts.profile_routes import past_match, profile_of
from fairtable_gateway.accounts.rating_routes import game_rating
from fairtable_gateway.accounts.recovery_routes import count_recovery_codes
from fairtable_gateway.bots.routes import bot_account
from fairtable_gateway.http.dependencies import (
    Backends,
    BackendsDep,
    CurrentIdentity,
    CurrentPlayer,
    LimitsDep,
    LoginThrottleDep,
    TokensDep,
)
from fairtable_gateway.http.rate_limits import OWN_DATA
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.facts_pb2 import CatchUpRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from fairtable_proto.v1.privacy_pb2 import AwaitErasureRequest, ExportPartsRequest
from fairtable_proto.v1.review_pb2 import GetCaseRequest, ListCasesRequest
from fairtable_proto.v1.tournaments_pb2 import ExportAnswersRequest, ListTournamentsRequest
from fairtable_runtime.rpc import ApiError, call

MOST = {"matches": 20_000, "tournaments": 100, "cases": 100}
MOST_POINTS = 1000
ERASURE_SECONDS = 2

router = APIRouter(prefix="/me", tags=["players"])


@router.get("/export", response_model=PersonalData)
async def export_my_data(player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """What the site holds about you, as a file. It has no token, password or hash of either."""
    limits.spend(OWN_DATA, id := player.id)
    account_log = await call(backends.accounts.GetDossier, pb.GetDossierRequest(player=id, reader=id))
    bots = await call(backends.accounts.ListBots, pb.ListBotsRequest(owner=id))
    rated = await call(backends.accounts.ListRatings, pb.ListRatingsRequest(player=id, reader=id, limit=MOST_POINTS))
    entered = await call(backends.tournaments.ListTournaments, ListTournamentsRequest(player=id))
    answered = await call(backends.tournaments.ExportAnswers, ExportAnswersRequest(player=id))
    data = PersonalData(
        profile=await profile_of(backends, id),
        events=[*map(account_event, account_log.events)],
        tokens=[from_message(TokenDates, token) for token in account_log.tokens],
        recovery_codes=await count_recovery_codes(player, backends),
        bots=[*map(bot_account, bots.bots)],
        ratings=[*map(game_rating, rated.ratings)],
        matches=await _matches(backends, id),
        tournaments=Tournaments.model_validate_json(entered.listing).tournaments,
        answers=[*map(OwnAnswers.model_validate_json, answered.entries)],
        cases=await _cases(backends, id),
        at_limit=[],
        **await _messages(backends, id),
    )
    data.at_limit += [part for part, most in MOST.items() if len(getattr(data, part)) >= most]
    data.at_limit += ["ratings"] if any(len(game.history) >= MOST_POINTS for game in data.ratings) else []
    saved_as = {"Content-Disposition": f'attachment; filename="fairtable-{id}.json"'}
    return Response(data.model_dump_json(indent=2).encode(), headers=saved_as, media_type="application/json")


@router.post("/close", status_code=204)
async def close_account(
    body: AccountClosure,
    identity: CurrentIdentity,
    request: Request,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    login_throttle: LoginThrottleDep,
) -> Response:
    """For good, and with your bots. Signed records keep the name you played under: see docs/players/accounts.md."""
    id = identity.player.id
    bots = (await call(backends.accounts.ListBots, pb.ListBotsRequest(owner=id))).bots
    with login_throttle.attempt(limits.caller.address, identity.username or id):
        await call(backends.accounts.CloseAccount, pb.CloseAccountRequest(token=identity.token, password=body.password))
    closed = {id, *(bot.player.id for bot in bots)}
    tokens.forget(lambda other: other.player.id in closed)
    # A service that is away erases when it is back.
    await asyncio.gather(
        _await_erasure(backends.privacy.AwaitErasure, AwaitErasureRequest()),
        _await_erasure(FactsServiceStub(backends.channels["tournaments"]).CatchUp, CatchUpRequest(producer="accounts")),
    )
    return signed_out(request)


async def _await_erasure(method: Any, request: AwaitErasureRequest | CatchUpRequest) -> None:
    with suppress(ApiError):
        await call(method, request, ERASURE_SECONDS, wait_for_ready=False)


async def _messages(backends: Backends, id: str) -> dict[str, Any]:
    """While the service is down the export fails, rather than pass for whole. A site without one holds none of this."""
    if "messages" not in backends.channels:
        return {}
    exported = await call(backends.privacy.ExportParts, ExportPartsRequest(player=id))
    return {name: orjson.loads(part) for name, part in sorted(exported.parts.items())}


async def _matches(backends: Backends, id: str) -> list[PastMatch]:
    matches, request = list[PastMatch](), pb.ListPastMatchesRequest(player=id, reader=id)
    while True:
        page = await call(backends.accounts.ListPastMatches, request)
        matches += map(past_match, page.matches)
        if not page.next or len(matches) >= MOST["matches"]:
            return matches
        request.before = page.next


async def _cases(backends: Backends, id: str) -> list[Case]:
    listed = Cases.model_validate_json((await call(backends.review.ListCases, ListCasesRequest(reader=id))).listing)
    requests = (GetCaseRequest(case=case.id, reader=id) for case in listed.cases)
    return [
        Case.model_validate_json(await backends.names.apply((await call(backends.review.GetCase, request)).case))
        for request in requests
    ]
