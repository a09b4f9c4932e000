"""Rounds with dates, and games whose players agree on a time."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fairtable_api.common import in_ms
from fairtable_api.tournaments import dates
from fairtable_api.tournaments.responses import Tournament
from fairtable_gateway.tournaments.dependencies import CallerDep
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import tournaments_pb2 as pb

router = APIRouter(prefix="/tournaments/{id}", tags=["dated rounds"])
BOARD = "/rounds/{round}/boards/{board}"


@router.patch("/dates", response_model=Tournament)
async def set_dates(body: dates.DateChanges, caller: CallerDep) -> Response:
    """A director gives rounds a start and a deadline, or changes or removes them. The entrants are told.

    A tournament that has no start time of its own starts with its first round.
    """
    command = pb.SetDatesRequest(
        rounds=[pb.RoundDates(**row.model_dump()) for row in body.rounds],
        default=pb.UnplayedDefault.Value(f"UNPLAYED_DEFAULT_{body.default or 'unspecified'}".upper()),
        grace_ms=None if body.grace is None else in_ms(body.grace),
        why=body.why or "",
    )
    return await caller.send(caller.rpc.SetDates, command)


@router.get("/arrangements", response_model=dates.Arrangements)
async def list_arrangements(
    request: Request,
    caller: CallerDep,
    round: Annotated[int, Query(ge=0, lt=2**31, description="With 0, the boards of any round that wait.")] = 0,
) -> Response:
    """Who proposed and who came, board by board. Directors and arbiters get every board, and a player their own."""
    view = await caller.read(caller.rpc.ListArrangements, pb.ListArrangementsRequest(round=round))
    return await caller.tagged(request, view)


@router.post(f"{BOARD}/proposals", response_model=Tournament)
async def propose_time(round: Number, board: Number, body: dates.NewProposal, caller: CallerDep) -> Response:
    """It replaces any proposal that waits for an answer. An agreed time stands until this one is accepted."""
    return await caller.send(
        caller.rpc.ProposeTime, pb.ProposeTimeRequest(round=round, board=board, time=body.time or 0)
    )


@router.post(f"{BOARD}/proposals/{{proposal}}/accept", response_model=Tournament)
async def accept_time(round: Number, board: Number, proposal: Number, caller: CallerDep) -> Response:
    """The table opens at that time. It is refused with `proposal_changed` if that proposal no longer stands."""
    return await caller.send(caller.rpc.AcceptTime, pb.AcceptTimeRequest(round=round, board=board, proposal=proposal))


@router.delete(f"{BOARD}/proposals/{{proposal}}", response_model=Tournament)
async def withdraw_time(round: Number, board: Number, proposal: Number, caller: CallerDep) -> Response:
    """Takes back your own proposal, or calls off the agreed time."""
    command = pb.WithdrawTimeRequest(round=round, board=board, proposal=proposal)
    return await caller.send(caller.rpc.WithdrawTime, command)


@router.put(f"{BOARD}/deadline", response_model=Tournament)
async def extend_board(round: Number, board: Number, body: dates.Extension, caller: CallerDep) -> Response:
    """A director or arbiter gives one game more time than its round has."""
    return await caller.send(
        caller.rpc.ExtendBoard, pb.ExtendBoardRequest(round=round, board=board, **body.model_dump())
    )
