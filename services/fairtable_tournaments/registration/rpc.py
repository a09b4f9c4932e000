"""The RPCs of a director's decisions on entries, and of the organiser's questions."""

from collections.abc import Callable
from typing import Any

from fairtable_proto.v1 import registration_pb2
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Entrant, InvalidTransition
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.registration import answers, forms, personal_data, views
from fairtable_tournaments.registration.questions import set_questions
from fairtable_tournaments.views import as_json

# The type of each decision's event, and whether it is so already.
_DECISIONS: dict[int, tuple[str, Callable[[Entrant], bool]]] = {
    registration_pb2.ENTRY_DECISION_APPROVE: ("approved", lambda entrant: entrant.approval == "given"),
    registration_pb2.ENTRY_DECISION_DECLINE: ("declined", lambda entrant: entrant.out == "declined"),
    registration_pb2.ENTRY_DECISION_RECONSIDER: ("reconsidered", lambda entrant: entrant.out == "pending"),
    registration_pb2.ENTRY_DECISION_LET_IN: ("let_in", lambda entrant: entrant.out is None),
    registration_pb2.ENTRY_DECISION_PUT_BACK: ("put_back", lambda entrant: entrant.out == "waiting"),
}


class RegistrationRpcs(CommandRpcs):
    async def DecideEntries(self, request: pb.DecideEntriesRequest, context: Any) -> pb.DecideEntriesResponse:
        if request.decision not in _DECISIONS:
            raise ApiError("invalid", "`decision` is not given")
        event, is_so = _DECISIONS[request.decision]
        async with self._command(request, event) as work:
            # Those who applied first get the places, in whatever order they were named.
            named = [work.tournament.entrant(number) for number in set(request.entrants)]
            for entrant in sorted(named, key=lambda entrant: (entrant.turn, entrant.number)):
                if not is_so(entrant):
                    work.add(event, request.caller, entrant=entrant.number, **reason(request.why))
        return pb.DecideEntriesResponse(summary=await self._summary(request))

    async def GetEntryForm(self, request: pb.GetEntryFormRequest, context: Any) -> pb.GetEntryFormResponse:
        loaded = await self._repository.get(request.tournament)
        return pb.GetEntryFormResponse(
            view=as_json((await forms.read_form(self._repository.store, loaded.live.id)).asked)
        )

    async def SetEntryForm(self, request: pb.SetEntryFormRequest, context: Any) -> pb.SetEntryFormResponse:
        loaded = await self._repository.get(request.tournament)
        loaded.require_director(request.caller.id)
        await set_questions(self._repository.store, loaded, forms.form_of(request.form), set(request.erase))
        return pb.SetEntryFormResponse(summary=await self._summary(request))

    async def SetAnswers(self, request: pb.SetAnswersRequest, context: Any) -> pb.SetAnswersResponse:
        store, id, player = self._repository.store, request.tournament, request.caller.id
        async with (await self._repository.get(id)).unit_of_work() as work:
            if not (own := work.tournament.entry_of(player)) or own.number != request.entrant:
                raise InvalidTransition("forbidden", "only an entrant can change their own answers")
            form, before = await forms.read_form(store, id), await answers.read_answers(store, id, own.number)
            kept = {old.id: before.answers[old.id] for old in form.earlier if old.id in before.answers}
            given = forms.checked_answers(form.asked, request.answers, before.answers)
            authors = sorted({player, *(before.authors if kept else ())})
            after = answers.StoredAnswers(answers=kept | given, holder=player, authors=authors)
            work.erasable += answers.changed_rows(id, own.number, before, after)
        await personal_data.erase_if_closed(self._repository, player)
        return pb.SetAnswersResponse(summary=await self._summary(request))

    async def ListAnswers(self, request: pb.ListAnswersRequest, context: Any) -> pb.ListAnswersResponse:
        live = (await self._repository.get(request.tournament)).live
        own = live.entry_of(request.reader)
        if not live.is_official(request.reader) and not (own and own.number == request.entrant):
            raise ApiError("forbidden", "answers are for the directors, the arbiters and whoever gave them")
        if request.entrant and request.entrant not in live.entrants:
            raise ApiError("no_such_entrant", f"there is no entrant {request.entrant}")
        table = await views.answers_table(self._repository.store, live, request.entrant)
        return pb.ListAnswersResponse(view=views.answers_csv(table) if request.csv else as_json(table))

    async def ExportAnswers(self, request: pb.ExportAnswersRequest, context: Any) -> pb.ExportAnswersResponse:
        entries = await personal_data.exported(self._repository.store, request.player)
        return pb.ExportAnswersResponse(entries=map(as_json, entries))
