"""A tournament's teams and categories."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fairtable_api.tournaments.responses import Tournament
from fairtable_api.tournaments.teams import NameChange, TeamStandings, Winners
from fairtable_gateway.http.dependencies import BackendsDep
from fairtable_gateway.tournaments.dependencies import CallerDep, ReaderDep, TournamentReader
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_tournament_log.events.entries import MOST_ENTRANTS

router = APIRouter(prefix="/tournaments")


@router.get("/{id}/teams", response_model=TeamStandings, tags=["tournaments"])
async def get_team_standings(
    request: Request,
    reader: ReaderDep,
    backends: BackendsDep,
    offset: Annotated[int, Query(ge=0, lt=2**31, description="How many teams to skip.")] = 0,
    limit: Annotated[int, Query(ge=0, le=MOST_ENTRANTS)] = 50,
    members: Annotated[int, Query(ge=0, le=MOST_ENTRANTS, description="The most to give of each.")] = MOST_ENTRANTS,
    public: Annotated[bool, Query(description="As the public sees it, whoever you are.")] = False,
) -> Response:
    """The teams in rank order, and who counts for each."""
    reader = TournamentReader(reader.id, backends) if public else reader
    asked = pb.GetTeamStandingsRequest(offset=offset, limit=limit, members=members)
    return await reader.tagged(request, await reader.read(reader.rpc.GetTeamStandings, asked))


@router.get("/{id}/winners", response_model=Winners, tags=["tournaments"])
async def get_winners(request: Request, reader: ReaderDep) -> Response:
    """Whoever is first: overall, among the teams and in each category."""
    return await reader.tagged(request, await reader.read(reader.rpc.GetWinners, pb.GetWinnersRequest()))


@router.post("/{id}/teams/rename", response_model=Tournament, tags=["direction"])
async def rename_team(body: NameChange, caller: CallerDep) -> Response:
    """For all of its members. Rounds that stand are not paired again."""
    return await caller.send(caller.rpc.RenameTeam, pb.RenameTeamRequest(old=body.old, new=body.new))


@router.post("/{id}/categories/rename", response_model=Tournament, tags=["direction"])
async def rename_category(body: NameChange, caller: CallerDep) -> Response:
    """For all who are in it."""
    return await caller.send(caller.rpc.RenameCategory, pb.RenameCategoryRequest(old=body.old, new=body.new))
