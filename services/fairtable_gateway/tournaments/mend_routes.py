"""Putting a slip right, until the standings are signed off. Each mend is a new event of the log, with who and why."""

from fastapi import APIRouter, Response

from fairtable_api.disputes.responses import ResultPreview
from fairtable_api.tournaments import requests
from fairtable_api.tournaments.responses import Tournament
from fairtable_gateway.tournaments.dependencies import CallerDep
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import tournaments_pb2 as pb

router = APIRouter(prefix="/tournaments/{id}", tags=["direction"])


@router.post("/unpublish", response_model=Tournament)
async def unpublish_round(caller: CallerDep, body: requests.Unpublication | None = None) -> Response:
    """Takes back the latest round, if nobody has moved in it and it has no played result. Its tables close unscored.

    With automatic pacing the tournament is then paused.
    """
    asked = body.model_dump() if body else {}
    return await caller.send(caller.rpc.UnpublishRound, pb.UnpublishRoundRequest(**asked))


@router.post("/unstart", response_model=Tournament)
async def unstart_tournament(caller: CallerDep, body: requests.OptionalReason | None = None) -> Response:
    """Goes back to entry, if no round stands."""
    return await caller.send(caller.rpc.UnstartTournament, pb.UnstartTournamentRequest(why=requests.reason_in(body)))


@router.post("/reopen", response_model=Tournament)
async def reopen_tournament(body: requests.Reason, caller: CallerDep) -> Response:
    """Lets a tournament that was ended early go on. Raising `rounds`, `cycles` or `duration` reopens one too."""
    return await caller.send(caller.rpc.ReopenTournament, pb.ReopenTournamentRequest(why=body.why))


@router.put("/rounds/{round}/boards/{board}/result", response_model=Tournament)
async def set_result(round: Number, board: Number, body: requests.BoardResult, caller: CallerDep) -> Response:
    """A director or arbiter enters or corrects a result. If the match was played, it becomes a ruling in its record."""
    command = pb.SetResultRequest(round=round, board=board, places=[place or 0 for place in body.places], why=body.why)
    command.if_waiting = bool(body.if_waiting)
    command.replay_branch, command.foreseen = body.branch == "replay", body.foreseen or ""
    return await caller.send(caller.rpc.SetResult, command)


@router.post("/rounds/{round}/boards/{board}/result/preview", response_model=ResultPreview)
async def preview_result(round: Number, board: Number, body: requests.ProposedResult, caller: CallerDep) -> Response:
    """What that result would change. Nothing is entered."""
    query = pb.PreviewResultRequest(round=round, board=board, places=[place or 0 for place in body.places])
    return await caller.view(caller.rpc.PreviewResult, query)


@router.post("/rounds/{round}/boards/{board}/reopen", response_model=Tournament)
async def reopen_board(round: Number, board: Number, body: requests.Reason, caller: CallerDep) -> Response:
    """Takes back a forfeit or an entered result, so that the game is played. Arbiters may too."""
    return await caller.send(caller.rpc.ReopenBoard, pb.ReopenBoardRequest(round=round, board=board, why=body.why))


@router.post("/entrants/{entrant}/remove", response_model=Tournament)
async def remove_entrant(entrant: Number, body: requests.Reason, caller: CallerDep) -> Response:
    """Only an entry that is in no round that stands."""
    return await caller.send(caller.rpc.RemoveEntrant, pb.RemoveEntrantRequest(entrant=entrant, why=body.why))


@router.post("/entrants/{entrant}/merge", response_model=Tournament)
async def merge_entrants(entrant: Number, body: requests.Merger, caller: CallerDep) -> Response:
    """One entry is left, with this one's name and rating, and the games of either. Both personal links open it."""
    return await caller.send(caller.rpc.MergeEntrants, pb.MergeEntrantsRequest(entrant=entrant, **body.model_dump()))


@router.put("/seeding", response_model=Tournament)
async def seed_entrants(body: requests.Seeding, caller: CallerDep) -> Response:
    """Seeds by hand, while no round stands. An empty `order` goes back to the ratings."""
    return await caller.send(caller.rpc.SeedEntrants, pb.SeedEntrantsRequest(order=body.order, why=body.why))
