"""Registration: places, a director's decisions, and the organiser's questions with their answers."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Text, Word
from fairtable_proto.v1 import registration_pb2 as pb
from fairtable_proto.v1.tournaments_pb2 import DecideEntriesRequest, SetEntryFormRequest
from fairtable_tournament_log.state import EntrantStatus

MOST_QUESTIONS, LONGEST_QUESTION, MOST_CHOICES, MOST_NAMES, LONGEST_ANSWER = 10, 200, 30, 200, 300

QuestionKind = Literal["text", "choice", "tick"]
Decision = Literal["approve", "decline", "reconsider", "let_in", "put_back"]
Answer = str | bool
GivenAnswers = Annotated[
    dict[Word, Annotated[str, Field(max_length=LONGEST_ANSWER)] | bool],
    Field(max_length=MOST_QUESTIONS, description="By the question's `id`: text, a choice, or true for a tick."),
]


class Registration(BaseModel):
    free_places: int | None = Field(description="Null if there is no `max_entrants`.")
    waiting: int = Field(description="How many are on the waiting list.")
    pending: int = Field(description="For staff: how many await a director's approval.")
    closes_at: int | None = Field(description="`entry_closes_at`, and later by the time that outages took.")
    questions: str | None = Field(description="Set if something is asked on entry. It changes when the questions do.")


class Decisions(RequestModel):
    numbers: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field(
        min_length=1, max_length=2000, description="Of the entrants."
    )
    decision: Decision = Field(
        description="`reconsider` takes back `approve` or `decline`. `let_in` gives a place out of turn, beyond the cap"
        " if need be, and `put_back` takes that back."
    )
    why: Text | None = Field(None, description="It goes into the public log, and to the entrants.")

    def message(self) -> DecideEntriesRequest:
        decision = pb.EntryDecision.Value(f"ENTRY_DECISION_{self.decision.upper()}")
        return DecideEntriesRequest(entrants=self.numbers, decision=decision, why=self.why or "")


class NewQuestion(RequestModel):
    label: str = Field(min_length=1, max_length=LONGEST_QUESTION)
    kind: QuestionKind
    required: bool | None = Field(None, description="A tick box that is required must be ticked.")
    choices: list[Word] | None = Field(None, max_length=MOST_CHOICES, description="Two or more, for a `choice`.")
    id: Word | None = Field(None, description="Passed over, so that you can send back the questions that you read.")


class NewAskedName(RequestModel):
    required: bool | None = None
    choices: list[Word] | None = Field(None, max_length=MOST_NAMES, description="With none, players type it.")


class NewEntryForm(RequestModel):
    """It replaces the whole form."""

    questions: list[NewQuestion] | None = Field(None, max_length=MOST_QUESTIONS)
    team: NewAskedName | None = Field(None, description="Null not to ask for it.")
    category: NewAskedName | None = Field(None, description="Null not to ask for it.")
    erase: list[Word] | None = Field(
        None, max_length=50, description="The ids of questions that are no longer asked. Their answers are erased."
    )

    def message(self) -> SetEntryFormRequest:
        form = self.model_dump(exclude={"erase": True, "questions": {"__all__": {"id"}}})
        for question in form["questions"] or ():
            question["kind"] = f"QUESTION_KIND_{question['kind'].upper()}"
        return SetEntryFormRequest(form=pb.EntryForm(**form), erase=self.erase)


class Question(BaseModel):
    id: str = Field(description="It follows from `label` and `kind`, so a reworded question is a new one.")
    label: str
    kind: QuestionKind
    required: bool
    choices: list[str]


class AskedName(BaseModel):
    required: bool
    choices: list[str] = Field(description="With none, players type it.")


class EntryForm(BaseModel):
    questions: list[Question]
    team: AskedName | None
    category: AskedName | None


class CorrectedAnswers(RequestModel):
    """They replace your answers to the questions that are asked now."""

    answers: GivenAnswers


class AnswersRow(BaseModel):
    number: int
    name: str
    status: EntrantStatus
    rating: int | None
    team: str | None
    category: str | None
    answers: dict[str, Answer] = Field(description="By the question's `id`. What was not answered is left out.")


class Answers(BaseModel):
    questions: list[Question]
    earlier: list[Question] = Field(description="Those that were answered, and are no longer asked in those words.")
    rows: list[AnswersRow]


class OwnAnswer(BaseModel):
    question: str
    answer: Answer


class OwnAnswers(BaseModel):
    tournament: str
    entrant: int
    answers: list[OwnAnswer]


def answer_messages(answers: dict[str, Answer]) -> dict[str, pb.EntryAnswer]:
    return {
        id: pb.EntryAnswer(text=answer) if isinstance(answer, str) else pb.EntryAnswer(ticked=answer)
        for id, answer in answers.items()
    }
