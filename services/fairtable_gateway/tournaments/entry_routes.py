"""Taking part in a tournament. What an entrant may do for themselves, a director may do for them."""

import contextlib
from typing import Any

import orjson
from fastapi import APIRouter, Response

from fairtable_api.tournaments.requests import Entry
from fairtable_api.tournaments.responses import Tournament
from fairtable_gateway.http.dependencies import (
    Backends,
    BackendsDep,
    CurrentIdentity,
    CurrentPlayer,
    LimitsDep,
    as_json,
)
from fairtable_gateway.http.rate_limits import TOURNAMENT_COMMANDS, CallerLimits
from fairtable_gateway.tournaments.routes import SECONDS, Number, consult
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetRatingRequest
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

router = APIRouter(prefix="/tournaments/{id}/entrants", tags=["tournaments"])


async def submit(backends: Backends, limits: CallerLimits, id: str, caller: Player, **motion: Any) -> Response:
    limits.spend(TOURNAMENT_COMMANDS, caller.id)
    request = pb.SubmitRequest(tournament=id, caller=caller, **motion)
    return as_json((await call(backends.tournaments.Submit, request, SECONDS)).summary)


@router.post("", response_model=Tournament)
async def enter(
    id: str, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, body: Entry | None = None
) -> Response:
    """Enters you, or with `link` gives you that place on the roster."""
    admission = pb.Admission(link=(body and body.link) or "", guest=not identity.username)
    game = orjson.loads(await consult(backends, id, None, summary=pb.Vigil()))["game"]
    # Better unseeded than shut out.
    with contextlib.suppress(ApiError):
        known = await call(backends.accounts.GetRating, GetRatingRequest(player=identity.player.id, game=game), 2)
        if known.HasField("rating"):
            admission.rating = known.rating
    return await submit(backends, limits, id, identity.player, enter=admission)


@router.post("/{entrant}/check-in", response_model=Tournament)
async def check_in(
    id: str, entrant: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(backends, limits, id, player, entrant=entrant, check_in=True)


@router.post("/{entrant}/withdraw", response_model=Tournament)
async def withdraw(
    id: str, entrant: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """From the rounds to come. A game under way goes on."""
    return await submit(backends, limits, id, player, entrant=entrant, withdraw=True)


@router.post("/{entrant}/reinstate", response_model=Tournament)
async def reinstate(
    id: str, entrant: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Only a director can reinstate the disqualified, and nobody returns to a knockout that has started."""
    return await submit(backends, limits, id, player, entrant=entrant, reinstate=True)


@router.put("/{entrant}/byes/{round}", response_model=Tournament)
async def ask_for_bye(
    id: str, entrant: Number, round: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(backends, limits, id, player, entrant=entrant, ask_bye=round)


@router.delete("/{entrant}/byes/{round}", response_model=Tournament)
async def drop_bye(
    id: str, entrant: Number, round: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(backends, limits, id, player, entrant=entrant, drop_bye=round)
