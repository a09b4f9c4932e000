"""Looking at tournaments. Under a spectator delay, only staff see them as they are now."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Response

from fairtable_api.common import in_ms
from fairtable_api.tournaments import responses as answers
from fairtable_api.tournaments.requests import Entry
from fairtable_domain.match_settings import game_named
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentPlayer, LimitsDep, OptionalPlayer, as_json
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.client import call

SECONDS = 35
"""A long wait for news, or a turn behind the pairing of a large round."""
_FILES = {"csv": "text/csv; charset=utf-8", "json": "application/json", "trf": "text/plain; charset=utf-8"}

Number = Annotated[int, Path(ge=1, lt=2**31)]

router = APIRouter(tags=["tournaments"])


async def consult(backends: Backends, id: str, reader: Player | None, **view: Any) -> bytes:
    request = pb.ConsultRequest(tournament=id, reader=reader.id if reader else "", **view)
    return (await call(backends.tournaments.Consult, request, SECONDS)).view


def download(content: bytes, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=saved_as, media_type=_FILES[name.rpartition(".")[2]])


@router.get("/tournaments", response_model=answers.Tournaments)
async def list_tournaments(
    backends: BackendsDep,
    game: Annotated[str | None, Query(max_length=64)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Response:
    """The public ones: those under way, those to come, and then the latest finished."""
    request = pb.ListTournamentsRequest(game=game_named(game) if game else "", limit=limit)
    return as_json((await call(backends.tournaments.ListTournaments, request)).listing)


@router.get("/me/tournaments", response_model=answers.Tournaments)
async def list_my_tournaments(player: CurrentPlayer, backends: BackendsDep) -> Response:
    """Those that you have entered, or are on the staff of."""
    return as_json(
        (await call(backends.tournaments.ListTournaments, pb.ListTournamentsRequest(player=player.id))).listing
    )


@router.get("/tournaments/{id}", response_model=answers.Tournament)
async def get_tournament(
    id: str,
    visitor: OptionalPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    unless: Annotated[str, Query(max_length=64, description="The `tag` that you have.")] = "",
    wait: Annotated[float, Query(ge=0, le=25, description="Seconds to wait for another.")] = 0,
) -> Response:
    with limits.stream():
        return as_json(await consult(backends, id, visitor, summary=pb.Vigil(unless=unless, wait_ms=in_ms(wait))))


@router.get("/tournaments/{id}/entrants", response_model=answers.Entrants)
async def list_entrants(id: str, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    return as_json(await consult(backends, id, visitor, entrants=True))


@router.get("/tournaments/{id}/rounds/{round}", response_model=answers.Round)
async def get_round(id: str, round: Number, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    """Staff are also given the draft of the next."""
    return as_json(await consult(backends, id, visitor, round=round))


@router.get("/tournaments/{id}/boards", response_model=answers.Boards)
async def list_boards(id: str, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    """Those in play, and then the latest finished: 200 at most."""
    return as_json(await consult(backends, id, visitor, boards=True))


@router.get("/tournaments/{id}/standings", response_model=answers.Standings)
async def get_standings(id: str, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    return as_json(await consult(backends, id, visitor, standings=True))


@router.get("/tournaments/{id}/standings/{entrant}", response_model=answers.Working)
async def get_working(id: str, entrant: Number, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    """Each tie-break, opponent by opponent."""
    return as_json(await consult(backends, id, visitor, working=entrant))


@router.get("/tournaments/{id}/bracket", response_model=answers.Bracket)
async def get_bracket(id: str, visitor: OptionalPlayer, backends: BackendsDep) -> Response:
    return as_json(await consult(backends, id, visitor, bracket=True))


@router.get("/tournaments/{id}/minutes", response_model=answers.Minutes)
async def list_minutes(
    id: str, visitor: OptionalPlayer, backends: BackendsDep, before: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> Response:
    """Who did what, 100 at a time."""
    return as_json(await consult(backends, id, visitor, minutes=before))


@router.get("/tournaments/{id}/export.{kind}", response_class=Response)
async def export_tournament(
    id: str, kind: Literal["csv", "json", "trf"], visitor: OptionalPlayer, backends: BackendsDep
) -> Response:
    return download(await consult(backends, id, visitor, export=kind), f"{id}.{kind}")


@router.post("/tournaments/{id}/invitation", response_model=answers.Invitation)
async def read_invitation(id: str, body: Entry, backends: BackendsDep) -> Response:
    """Whose a personal link is. It is a POST to keep the code out of logs, and changes nothing."""
    return as_json(await consult(backends, id, None, invitation=body.link or ""))
