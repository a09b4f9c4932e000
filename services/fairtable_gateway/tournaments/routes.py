"""Looking at tournaments. Under a spectator delay, only staff see them as they are now."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from fairtable_api.common import in_ms
from fairtable_api.tournaments import responses
from fairtable_api.tournaments.requests import EntryRequest
from fairtable_api.tournaments.templates import TournamentTemplates
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.tournaments.dependencies import ReaderDep, TournamentReader
from fairtable_gateway.tournaments.downloads import download
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.rpc.client import call
from fairtable_tournament_log.events.entries import MOST_ENTRANTS
from fairtable_tournament_log.state import Status

Number = Annotated[int, Path(ge=1, lt=2**31)]
EntrantNumber = Annotated[int, Query(ge=0, lt=2**31, description="An entrant's number.")]
First = Annotated[int, Query(ge=0, le=MOST_ENTRANTS, description="Only the first so many, and your own. 0 is all.")]
Stage = Annotated[int, Query(ge=0, lt=2**31, description="Only this stage, from 1, once it has begun.")]

router = APIRouter(tags=["tournaments"])


async def _list_request(
    backends: BackendsDep,
    game: Annotated[str | None, Query(max_length=64)] = None,
    status: Status | None = None,
    name: Annotated[str, Query(max_length=200, description="Words that the name must hold, in any letter case.")] = "",
    before: Annotated[str, Query(max_length=64, description="The `next` of the page before.")] = "",
) -> pb.ListTournamentsRequest:
    game = backends.game_to_list(game)
    return pb.ListTournamentsRequest(game=game, status=status or "", name=name, before=before)


ListRequest = Annotated[pb.ListTournamentsRequest, Depends(_list_request)]
Limit = Annotated[int, Query(ge=1, le=100)]


@router.get("/tournaments", response_model=responses.Tournaments)
async def list_tournaments(backends: BackendsDep, request: ListRequest, limit: Limit = 50) -> Response:
    """The listed ones, but for the cancelled: those under way, those to come, and then the latest finished.

    Each organiser's first two come before anyone's third.
    """
    request.limit = limit
    return as_json((await call(backends.tournaments.ListTournaments, request)).listing)


@router.get("/tournament-templates", response_model=TournamentTemplates)
async def list_templates(backends: BackendsDep, game: Annotated[str, Query(max_length=64)]) -> Response:
    """A game's default settings, and those of each `template` that a tournament can be created from."""
    asked = pb.ListTemplatesRequest(game=backends.game_to_play(game))
    return as_json((await call(backends.tournaments.ListTemplates, asked)).view)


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
    gather: Annotated[bool, Query(description="In a large field, let other players' results gather.")] = False,
) -> Response:
    with limits.stream():
        asked = pb.GetTournamentRequest(unless=unless, wait_ms=in_ms(wait), gather=gather)
        return await reader.view(reader.rpc.GetTournament, asked)


@router.get("/tournaments/{id}/entrants", response_model=responses.Entrants)
async def list_entrants(request: Request, reader: ReaderDep, limit: First = 0, entrant: EntrantNumber = 0) -> Response:
    """With `entrant`, only that entry and its namesakes."""
    view = await reader.read(reader.rpc.ListEntrants, pb.ListEntrantsRequest(limit=limit, entrant=entrant))
    # Personal links are secrets, so they are neither kept by a browser nor compressed beside strangers' names.
    return as_json(view) if b'"link":"' in view else await reader.tagged(request, view)


@router.get("/tournaments/{id}/rounds/{round}", response_model=responses.Round)
async def get_round(round: Number, request: Request, reader: ReaderDep, limit: First = 0) -> Response:
    """Staff are also given the draft of the next."""
    view = await reader.read(reader.rpc.GetRound, pb.GetRoundRequest(round=round, limit=limit))
    return await reader.tagged(request, view)


@router.get("/tournaments/{id}/boards", response_model=responses.Boards)
async def list_boards(request: Request, reader: ReaderDep, stage: Stage = 0) -> Response:
    """Those in play, and then the latest finished: 200 at most. A `stage` leaves out its play-offs."""
    return await reader.tagged(request, await reader.read(reader.rpc.ListBoards, pb.ListBoardsRequest(stage=stage)))


@router.get("/tournaments/{id}/labels", response_model=responses.MatchLabels)
async def get_labels(reader: ReaderDep, match: Annotated[list[str] | None, Query(max_length=100)] = None) -> Response:
    """What each `match` is called: its round, table, tie and game."""
    return await reader.view(reader.rpc.GetLabels, pb.GetLabelsRequest(matches=match))


@router.get("/tournaments/{id}/standings", response_model=responses.Standings)
async def get_standings(request: Request, reader: ReaderDep, stage: Stage = 0) -> Response:
    """The whole table, with every game. To follow a large one, ask for `standings/page`."""
    return await reader.tagged(request, await reader.read(reader.rpc.GetStandings, pb.GetStandingsRequest(stage=stage)))


@router.get("/tournaments/{id}/standings/page", response_model=responses.StandingsPage)
async def get_standings_page(
    request: Request,
    reader: ReaderDep,
    backends: BackendsDep,
    offset: Annotated[int, Query(ge=0, lt=2**31, description="How many rows to skip.")] = 0,
    limit: Annotated[int, Query(ge=0, le=MOST_ENTRANTS)] = 50,
    name: Annotated[str, Query(max_length=200, description="Words that the name must hold, in any letter case.")] = "",
    category: Annotated[str, Query(max_length=200, description="Only those in it, each with a `category_rank`.")] = "",
    entrant: EntrantNumber = 0,
    cells: Annotated[bool, Query(description="Whether to give each row's games.")] = False,
    by_group: Annotated[bool, Query(description="If there are groups, give one's rows after another's.")] = False,
    public: Annotated[bool, Query(description="As the public sees it, whoever you are.")] = False,
    stage: Stage = 0,
) -> Response:
    """Some rows of the standings, and your own row or that of `entrant`, wherever it is."""
    reader = TournamentReader(reader.id, backends) if public else reader
    asked = pb.GetStandingsPageRequest(
        offset=offset,
        limit=limit,
        name=name,
        category=category,
        entrant=entrant,
        cells=cells,
        stage=stage,
        by_group=by_group,
    )
    return await reader.tagged(request, await reader.read(reader.rpc.GetStandingsPage, asked))


@router.get("/tournaments/{id}/standings/{entrant}", response_model=responses.TiebreakWorking)
async def get_working(entrant: Number, reader: ReaderDep, stage: Stage = 0) -> Response:
    """Each tie-break, opponent by opponent."""
    return await reader.view(reader.rpc.GetTiebreaks, pb.GetTiebreaksRequest(entrant=entrant, stage=stage))


@router.get("/tournaments/{id}/bracket", response_model=responses.Bracket)
async def get_bracket(request: Request, reader: ReaderDep, stage: Stage = 0) -> Response:
    return await reader.tagged(request, await reader.read(reader.rpc.GetBracket, pb.GetBracketRequest(stage=stage)))


@router.get("/tournaments/{id}/minutes", response_model=responses.LogEvents)
async def list_minutes(reader: ReaderDep, before: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> Response:
    """The tournament's log: who did what, 100 at a time."""
    return await reader.view(reader.rpc.ListLogEvents, pb.ListLogEventsRequest(before=before))


@router.get("/tournaments/{id}/export.{kind}", response_class=Response)
async def export_tournament(kind: Literal["csv", "json", "trf"], reader: ReaderDep, stage: Stage = 0) -> Response:
    """The CSV and the JSON hold every stage. A TRF holds the one that `stage` names, or else the first."""
    request = pb.ExportResultsRequest(kind=pb.ResultsFile.Value(f"RESULTS_FILE_{kind.upper()}"), stage=stage)
    ending = f"-stage-{stage}.trf" if stage and kind == "trf" else f".{kind}"
    return await download(reader, await reader.read(reader.rpc.ExportResults, request), ending)


@router.post("/tournaments/{id}/invitation", response_model=responses.Invitation)
async def read_invitation(id: str, body: EntryRequest, backends: BackendsDep) -> Response:
    """Whose a personal link is. It is a POST to keep the code out of logs, and changes nothing."""
    anyone = TournamentReader(id, backends)
    return await anyone.view(anyone.rpc.ReadInvitation, pb.ReadInvitationRequest(link=body.link or ""))
