"""A director's decisions on entries, and the organiser's questions with their answers."""

from fastapi import APIRouter, Response

from fairtable_api.tournaments import registration as api
from fairtable_api.tournaments.responses import Tournament
from fairtable_gateway.tournaments.dependencies import CallerDep, ReaderDep
from fairtable_gateway.tournaments.downloads import download
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import tournaments_pb2 as pb

router = APIRouter(prefix="/tournaments/{id}")


@router.post("/decisions", response_model=Tournament, tags=["direction"])
async def decide_entries(body: api.Decisions, caller: CallerDep) -> Response:
    """Approves or declines entries, lets them in out of turn, or takes that back. It is all of them or none."""
    return await caller.send(caller.rpc.DecideEntries, body.message())


@router.get("/questions", response_model=api.EntryForm, tags=["tournaments"])
async def read_questions(reader: ReaderDep) -> Response:
    """What is asked of those who enter."""
    return await reader.view(reader.rpc.GetEntryForm, pb.GetEntryFormRequest())


@router.put("/questions", response_model=Tournament, tags=["direction"])
async def set_questions(body: api.NewEntryForm, caller: CallerDep) -> Response:
    """Answers to a question that is reworded or left out are kept, under the words that it had."""
    return await caller.send(caller.rpc.SetEntryForm, body.message())


@router.get("/answers", response_model=api.Answers, tags=["direction"])
async def list_answers(caller: CallerDep) -> Response:
    """For directors and arbiters."""
    return await caller.view(caller.rpc.ListAnswers, pb.ListAnswersRequest())


@router.get("/answers.csv", response_class=Response, tags=["direction"])
async def export_answers(caller: CallerDep) -> Response:
    """The same, for a spreadsheet."""
    content = await caller.read(caller.rpc.ListAnswers, pb.ListAnswersRequest(csv=True))
    return await download(caller, content, "-answers.csv")


@router.get("/entrants/{entrant}/answers", response_model=api.Answers, tags=["tournaments"])
async def read_answers(entrant: Number, caller: CallerDep) -> Response:
    """One entry's, for its holder, the directors and the arbiters."""
    return await caller.view(caller.rpc.ListAnswers, pb.ListAnswersRequest(entrant=entrant))


@router.put("/entrants/{entrant}/answers", response_model=Tournament, tags=["tournaments"])
async def correct_answers(entrant: Number, body: api.CorrectedAnswers, caller: CallerDep) -> Response:
    """Only your own."""
    command = pb.SetAnswersRequest(entrant=entrant, answers=api.answer_messages(body.answers))
    return await caller.send(caller.rpc.SetAnswers, command)
