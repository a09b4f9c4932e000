"""What an organiser asks of those who enter. It is an erasable row, and no part of the log."""

from collections.abc import Mapping

from pydantic import BaseModel

from fairtable_api.tournaments import registration as api
from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_files.characters import is_blank
from fairtable_proto.v1 import registration_pb2 as pb
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE
from fairtable_tournament_log.team_names import key_of
from fairtable_tournaments.views import as_json, tag_of

FORMS = ERASABLE + "entry forms"
MOST_EARLIER = 10
_KINDS: dict[int, api.QuestionKind] = {
    pb.QUESTION_KIND_TEXT: "text",
    pb.QUESTION_KIND_CHOICE: "choice",
    pb.QUESTION_KIND_TICK: "tick",
}


class StoredForm(BaseModel):
    asked: api.EntryForm = api.EntryForm(questions=[], team=None, category=None)
    earlier: list[api.Question] = []
    """Those that have answers, and are no longer asked."""

    @property
    def tag(self) -> str | None:
        return tag_of(as_json(self)) if self != StoredForm() else None

    @property
    def all_questions(self) -> list[api.Question]:
        return self.asked.questions + self.earlier

    def row(self, tournament: str) -> IndexRow:
        return IndexRow(FORMS, tournament, as_json(self) if self.tag else None)

    def replaced(self, asked: api.EntryForm, answered: set[str]) -> "StoredForm":
        retired = answered - {question.id for question in asked.questions}
        if len(earlier := [question for question in self.all_questions if question.id in retired]) > MOST_EARLIER:
            detail = f"answers are kept to at most {MOST_EARLIER} questions that are no longer asked; erase some"
            raise ApiError("not_now", detail, "too_many_earlier", {"most": str(MOST_EARLIER)})
        return StoredForm(asked=asked, earlier=earlier)


async def read_form(store: EventStore, tournament: str) -> StoredForm:
    stored = await store.get(FORMS, tournament)
    return StoredForm.model_validate_json(stored) if stored else StoredForm()


def form_of(message: pb.EntryForm) -> api.EntryForm:
    questions = [_question(question) for question in message.questions]
    for at, question in enumerate(questions):
        if any(key_of(other.label) == key_of(question.label) for other in questions[:at]):
            raise _refusal("question_twice", question, "is asked twice")
    team = _asked_name(message.team) if message.HasField("team") else None
    category = _asked_name(message.category) if message.HasField("category") else None
    return api.EntryForm(questions=questions, team=team, category=category)


def checked_answers(
    form: api.EntryForm, given: Mapping[str, pb.EntryAnswer], before: Mapping[str, api.Answer]
) -> dict[str, api.Answer]:
    """An answer from `before` may stay, although it is no longer one of the choices."""
    if given.keys() - {question.id for question in form.questions}:
        raise ApiError("not_now", "an answer is to no question that is asked now; read them again", "questions_changed")
    answers: dict[str, api.Answer] = {}
    for question in form.questions:
        answer = _answer(question, given[question.id]) if question.id in given else None
        if question.required and not answer:
            raise _refusal(
                "answer_needed", question, "must be ticked" if question.kind == "tick" else "needs an answer"
            )
        if question.choices and answer not in (None, before.get(question.id), *question.choices):
            raise _refusal("bad_choice", question, f"is answered with one of: {', '.join(question.choices)}")
        if answer is not None:
            answers[question.id] = answer
    return answers


def checked_name(what: str, asked: api.AskedName | None, given: str) -> dict[str, str]:
    """A team or a category, as the log has it: in the organiser's spelling, or not at all."""
    if is_blank(given):
        if asked and asked.required:
            raise ApiError("invalid", f"this tournament asks for your `{what}`", f"{what}_needed")
        return {}
    if not asked:
        raise ApiError("not_now", f"this tournament does not ask for a `{what}`", "questions_changed")
    spelling = next((choice for choice in asked.choices if key_of(choice) == key_of(given)), None)
    if asked.choices and not spelling:
        raise ApiError("invalid", f"`{what}` must be one of: {', '.join(asked.choices)}", f"{what}_needed")
    return {what: spelling or tidy_name(given)}


def _question(message: pb.EntryQuestion) -> api.Question:
    if message.kind not in _KINDS:
        raise ApiError("invalid", f"a question's `kind` is one of {', '.join(_KINDS.values())}")
    label, kind, choices = _one_line(message.label), _KINDS[message.kind], _distinct(message)
    id = tag_of(f"{kind} {label}".encode())
    question = api.Question(id=id, label=label, kind=kind, required=message.required, choices=choices)
    if kind == "choice" and len(choices) < 2:
        raise _refusal("few_choices", question, "needs two or more choices")
    if kind != "choice" and choices:
        raise _refusal("", question, "has choices, so its `kind` must be `choice`")
    return question


def _asked_name(message: pb.AskedName) -> api.AskedName:
    return api.AskedName(required=message.required, choices=_distinct(message))


def _distinct(message: pb.EntryQuestion | pb.AskedName) -> list[str]:
    return list({key_of(choice): choice for choice in map(tidy_name, message.choices)}.values())


def _answer(question: api.Question, message: pb.EntryAnswer) -> api.Answer | None:
    if message.HasField("ticked") != (question.kind == "tick"):
        raise _refusal("", question, f"is answered with {'true or false' if question.kind == 'tick' else 'text'}")
    return message.ticked if question.kind == "tick" else None if is_blank(message.text) else _one_line(message.text)


def _one_line(text: str) -> str:
    return " ".join(tidy_text(text).split())


def _refusal(reason: str, question: api.Question, fault: str) -> ApiError:
    """It never repeats an answer."""
    return ApiError("invalid", f'"{question.label}" {fault}', reason, {"question": question.label})
