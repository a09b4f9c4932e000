"""The director's desk. The tournaments service decides who may do what."""

import orjson
from fastapi import APIRouter, Request, Response

from fairtable_api.tournaments import requests as asks
from fairtable_api.tournaments.responses import Roster, Tournament
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_gateway.matches.replay_routes import FILE_BODY
from fairtable_gateway.tournaments.entry_routes import submit
from fairtable_gateway.tournaments.routes import Number, consult, download
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.review_pb2 import CountOpenCasesRequest
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

router = APIRouter(prefix="/tournaments", tags=["direction"])


@router.post("", response_model=Tournament, status_code=201)
async def create_tournament(
    body: asks.NewTournament, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Anyone with an account may. It is rated if they are an approved organiser."""
    limits.spend(TABLES, player.id)
    profile = await call(backends.accounts.GetProfile, GetProfileRequest(player=player.id))
    if not profile.username:
        raise ApiError("no_account", "running a tournament needs an account; POST /api/v1/accounts opens one")
    settings = orjson.dumps(body.model_dump(exclude_none=True, exclude={"game", "key"}))
    request = pb.CreateTournamentRequest(
        founder=player, approved="organiser" in profile.roles, game=body.game, terms=settings, key=body.key or ""
    )
    return as_json((await call(backends.tournaments.CreateTournament, request)).summary, 201)


@router.patch("/{id}", response_model=Tournament)
async def amend_tournament(
    id: str, body: asks.Terms, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """After the start only name, rounds, pacing, rest, seating, entry, late_entry, byes and scoring."""
    return await submit(backends, limits, id, player, amend=orjson.dumps(body.model_dump(exclude_none=True)))


@router.post("/{id}/roster/preview", response_model=Roster, openapi_extra={"requestBody": FILE_BODY})
async def preview_roster(id: str, request: Request, player: CurrentPlayer, backends: BackendsDep) -> Response:
    """The body is CSV, xlsx or plain text. Nothing is imported."""
    return as_json(await consult(backends, id, player, roster=await request.body()))


@router.post("/{id}/roster", response_model=Tournament, openapi_extra={"requestBody": FILE_BODY})
async def import_roster(
    id: str, request: Request, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """All of it, or nothing if any line is in doubt."""
    return await submit(backends, limits, id, player, import_roster=await request.body())


@router.get("/{id}/links.csv", response_class=Response)
async def export_links(id: str, request: Request, player: CurrentPlayer, backends: BackendsDep) -> Response:
    return download(await consult(backends, id, player, links=str(request.base_url).rstrip("/")), f"{id}-links.csv")


@router.put("/{id}/entrants/{entrant}", response_model=Tournament)
async def edit_entrant(
    id: str, entrant: Number, body: asks.Particulars, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(
        backends, limits, id, player, entrant=entrant, edit=pb.Particulars(name=body.name, rating=body.rating)
    )


@router.post("/{id}/entrants/{entrant}/disqualify", response_model=Tournament)
async def disqualify(
    id: str, entrant: Number, body: asks.Reason, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """They lose a game under way, and rank last. Their earlier results stand."""
    return await submit(backends, limits, id, player, entrant=entrant, disqualify=body.why)


@router.post("/{id}/entrants/{entrant}/link", response_model=Tournament)
async def renew_link(
    id: str, entrant: Number, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Their old personal link stops working. Whoever opens the new one takes the entry over."""
    return await submit(backends, limits, id, player, entrant=entrant, renew_link=True)


@router.post("/{id}/start", response_model=Tournament)
async def start_tournament(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    return await submit(backends, limits, id, player, start=True)


@router.post("/{id}/pair", response_model=Tournament)
async def pair_round(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Drafts the next round afresh. If nothing is left to pair, the tournament finishes."""
    return await submit(backends, limits, id, player, pair=True)


@router.post("/{id}/swap", response_model=Tournament)
async def swap_entrants(
    id: str, body: asks.Swap, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Outside a Swiss, only two seats of one board."""
    return await submit(
        backends, limits, id, player, swap=pb.Swap(first=body.first, second=body.second, draft=body.draft or 0)
    )


@router.post("/{id}/publish", response_model=Tournament)
async def publish_round(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, body: asks.Publication | None = None
) -> Response:
    return await submit(backends, limits, id, player, publish=(body and body.draft) or 0)


@router.post("/{id}/pause", response_model=Tournament)
async def pause_tournament(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """No round starts by itself, and an arena's time stands still. Games under way go on."""
    return await submit(backends, limits, id, player, pause=True)


@router.post("/{id}/resume", response_model=Tournament)
async def resume_tournament(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    return await submit(backends, limits, id, player, resume=True)


@router.post("/{id}/finish", response_model=Tournament)
async def finish_tournament(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """No more rounds. It is finished once the games under way have ended."""
    return await submit(backends, limits, id, player, finish=True)


@router.post("/{id}/sign-off", response_model=Tournament)
async def sign_off(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, body: asks.SignOff | None = None
) -> Response:
    """Makes the standings final."""
    waiting = (await call(backends.review.CountOpenCases, CountOpenCasesRequest(tournament=id))).count
    return await submit(
        backends,
        limits,
        id,
        player,
        sign_off=pb.SignOff(open_cases=waiting, regardless=bool(body and body.despite_cases)),
    )


@router.post("/{id}/cancel", response_model=Tournament)
async def cancel_tournament(
    id: str, body: asks.Reason, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(backends, limits, id, player, cancel=body.why)


@router.post("/{id}/announcements", response_model=Tournament)
async def announce(
    id: str, body: asks.Announcement, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Arbiters may too."""
    return await submit(backends, limits, id, player, announce=pb.Announcement(text=body.text, key=body.key or ""))


@router.post("/{id}/staff", response_model=Tournament)
async def appoint(
    id: str, body: asks.Appointment, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    return await submit(backends, limits, id, player, appoint=pb.Appointment(username=body.username, role=body.role))


@router.delete("/{id}/staff/{official}", response_model=Tournament)
async def dismiss(id: str, official: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    return await submit(backends, limits, id, player, dismiss=official)
