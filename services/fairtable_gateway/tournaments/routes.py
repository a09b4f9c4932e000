"""Looking at tournaments. Under a spectator delay, only staff see them as they are now."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Response

from fairtable_api.common import in_ms
from fairtable_api.tournaments import responses
from fairtable_api.tournaments.requests import EntryRequest
from fairtable_domain.match_settings import game_named
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.tournaments.dependencies import ReaderDep, TournamentReader
from fairtable_gateway.tournaments.downloads import download
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.rpc.client import call
from fairtable_tournament_log.state import Status

Number = Annotated[int, Path(ge=1, lt=2**31)]

router = APIRouter(tags=["tournaments"])


async def _list_request(
    game: Annotated[str | None, Query(max_length=64)] = None,
    status: Status | None = None,
    name: Annotated[str, Query(max_length=200, description="Words that the name must hold, in any letter case.")] = "",
    before: Annotated[str, Query(max_length=64, description="The `next` of the page before.")] = "",
) -> pb.ListTournamentsRequest:
    game = game_named(game) if game else ""
    return pb.ListTournamentsRequest(game=game, status=status or "", name=name, before=before)


ListRequest = Annotated[pb.ListTournamentsRequest, Depends(_list_request)]
Limit = Annotated[int, Query(ge=1, le=100)]


@router.get("/tournaments", response_model=responses.Tournaments)
async def list_tournaments(backends: BackendsDep, request: ListRequest, limit: Limit = 50) -> Response:
    """The listed ones, but for the cancelled: those under way, those to come, and then the latest finished."""
    request.limit = limit
    return as_json((await call(backends.tournaments.ListTournaments, request)).listing)


@router.get("/me/tournaments", response_model=responses.Tournaments)
async def list_my_tournaments(
    player: CurrentPlayer, backends: BackendsDep, request: ListRequest, limit: Limit = 100
) -> Response:
    """Those that you have entered, or are on the staff of."""
    request.player, request.limit = player.id, limit
    return as_json((await call(backends.tournaments.ListTournaments, request)).listing)


@router.get("/tournaments/{id}", response_model=responses.Tournament)
async def get_tournament(
    reader: ReaderDep,
    limits: LimitsDep,
    unless: Annotated[str, Query(max_length=64, description="The `tag` that you have.")] = "",
    wait: Annotated[float, Query(ge=0, le=25, description="Seconds to wait for another.")] = 0,
) -> Response:
    with limits.stream():
        return await reader.view(reader.rpc.GetTournament, pb.GetTournamentRequest(unless=unless, wait_ms=in_ms(wait)))


@router.get("/tournaments/{id}/entrants", response_model=responses.Entrants)
async def list_entrants(reader: ReaderDep) -> Response:
    return await reader.view(reader.rpc.ListEntrants, pb.ListEntrantsRequest())


@router.get("/tournaments/{id}/rounds/{round}", response_model=responses.Round)
async def get_round(round: Number, reader: ReaderDep) -> Response:
    """Staff are also given the draft of the next."""
    return await reader.view(reader.rpc.GetRound, pb.GetRoundRequest(round=round))


@router.get("/tournaments/{id}/boards", response_model=responses.Boards)
async def list_boards(reader: ReaderDep) -> Response:
    """Those in play, and then the latest finished: 200 at most."""
    return await reader.view(reader.rpc.ListBoards, pb.ListBoardsRequest())


@router.get("/tournaments/{id}/labels", response_model=responses.MatchLabels)
async def get_labels(reader: ReaderDep, match: Annotated[list[str] | None, Query(max_length=100)] = None) -> Response:
    """What each `match` is called: its round, table, tie and game."""
    return await reader.view(reader.rpc.GetLabels, pb.GetLabelsRequest(matches=match))


@router.get("/tournaments/{id}/standings", response_model=responses.Standings)
async def get_standings(reader: ReaderDep) -> Response:
    return await reader.view(reader.rpc.GetStandings, pb.GetStandingsRequest())


@router.get("/tournaments/{id}/standings/{entrant}", response_model=responses.TiebreakWorking)
async def get_working(entrant: Number, reader: ReaderDep) -> Response:
    """Each tie-break, opponent by opponent."""
    return await reader.view(reader.rpc.GetTiebreaks, pb.GetTiebreaksRequest(entrant=entrant))


@router.get("/tournaments/{id}/bracket", response_model=responses.Bracket)
async def get_bracket(reader: ReaderDep) -> Response:
    return await reader.view(reader.rpc.GetBracket, pb.GetBracketRequest())


@router.get("/tournaments/{id}/minutes", response_model=responses.LogEvents)
async def list_minutes(reader: ReaderDep, before: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> Response:
    """The tournament's log: who did what, 100 at a time."""
    return await reader.view(reader.rpc.ListLogEvents, pb.ListLogEventsRequest(before=before))


@router.get("/tournaments/{id}/export.{kind}", response_class=Response)
async def export_tournament(kind: Literal["csv", "json", "trf"], reader: ReaderDep) -> Response:
    request = pb.ExportResultsRequest(kind=pb.ResultsFile.Value(f"RESULTS_FILE_{kind.upper()}"))
    return await download(reader, await reader.read(reader.rpc.ExportResults, request), f".{kind}")


@router.post("/tournaments/{id}/invitation", response_model=responses.Invitation)
async def read_invitation(id: str, body: EntryRequest, backends: BackendsDep) -> Response:
    """Whose a personal link is. It is a POST to keep the code out of logs, and changes nothing."""
    anyone = TournamentReader(id, backends)
    return await anyone.view(anyone.rpc.ReadInvitation, pb.ReadInvitationRequest(link=body.link or ""))
