"""Commands about who takes part."""

import math
from contextlib import suppress
from typing import Any

from fairtable_api.tournaments.registration import EntryForm
from fairtable_api.tournaments.responses import Entered
from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.eligibility import check_eligible
from fairtable_tournament_log.events.entries import check_may_enter
from fairtable_tournament_log.events.field import paired_entrants
from fairtable_tournament_log.state import Entrant, InvalidTransition
from fairtable_tournaments import entry_receipts, rosters
from fairtable_tournaments.commands import teams
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork
from fairtable_tournaments.registration import forms
from fairtable_tournaments.registration.answers import StoredAnswers, changed_rows
from fairtable_tournaments.registration.personal_data import erase_if_closed
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.start_time import entry_closes_at
from fairtable_tournaments.views import as_json, summary


class EntryCommands(CommandRpcs):
    _regulars: Regulars

    async def Enter(self, request: pb.EnterRequest, context: Any) -> pb.EnterResponse:
        loaded, by, admission = await self._repository.get(request.tournament), request.caller, request.admission
        if admission.link and _has_answers(admission):
            raise ApiError("invalid", "send a personal `link` alone; you can answer the questions afterwards")
        device = entry_receipts.device_fields(loaded.live, by, request.device)
        async with self._command(request, "claimed") as work:
            if admission.link:
                entrant = work.tournament.entrant((await self._regulars.invited_by(loaded, admission.link)).number)
                if (own := work.tournament.entry_of(by.id)) and own is not entrant and not own.link:
                    _merge(work, by, entrant, own, "personal_link")
                elif entrant.player != by.id or not entrant.claimed:
                    work.add("claimed", by, entrant=entrant.number, player=by.id, guest=admission.guest, **device)
            elif line := await self._regulars.line_of(loaded, by.id):
                await self._come_back(work, by, line, admission, device)
            elif not work.tournament.entry_of(by.id):
                _check_entry_under_delay(loaded, by)
                await self._enter(work, by, admission, device)
            if held := work.tournament.entry_of(by.id):
                # Entering twice is harmless, also with no room for another key. Then there is no receipt.
                with suppress(InvalidTransition):
                    entry_receipts.add_key(work, by, held, device)
        if admission.answers:
            await erase_if_closed(self._repository, by.id)
        shown = await summary.summary(loaded, by.id)
        receipt = entry_receipts.receipt_for(loaded, by.id, device.get("signer"))
        return pb.EnterResponse(summary=as_json(Entered(**dict(shown), **dict(receipt))))

    async def AddEntryKey(self, request: pb.AddEntryKeyRequest, context: Any) -> pb.AddEntryKeyResponse:
        loaded, by = await self._repository.get(request.tournament), request.caller
        device, own = entry_receipts.device_fields(loaded.live, by, request.device), loaded.live.entry_of(by.id)
        number = own.number if own else 0
        async with self._command(request, "key_added", number) as work:
            entry_receipts.add_key(work, by, work.tournament.entrant(number), device)
        receipt = entry_receipts.receipt_for(loaded, by.id, request.device.signer)
        return pb.AddEntryKeyResponse(summary=as_json(receipt))

    async def _enter(self, work: UnitOfWork, by: Player, admission: pb.Admission, device: dict[str, str]) -> None:
        """Whoever cannot enter at all is told that, before any fault in their answers."""
        tournament, number, rating = work.tournament, work.tournament.next_number, _rating(admission)
        check_may_enter(tournament, by.id, admission.guest, rating)
        form = (await forms.read_form(self._repository.store, tournament.id)).asked
        directs = tournament.role_of(by.id) == "director"
        _check_closing_time(work, by)
        details = {"name": by.name, "rating": rating}
        if not directs or _has_answers(admission):
            details |= forms.checked_name("team", form.team, admission.team)
            details |= forms.checked_name("category", form.category, admission.category)
            _keep_answers(work, by, number, form, admission)
        work.add("entered", by, entrant=number, player=by.id, guest=admission.guest, **details, **device)

    async def _come_back(
        self, work: UnitOfWork, by: Player, line: Entrant, admission: pb.Admission, device: dict[str, str]
    ) -> None:
        """To a line that was copied from an earlier evening. It keeps its team and category, and answers may follow."""
        tournament, rating = work.tournament, _rating(admission)
        # Whoever is on the roster by a director's hand is not held to the rules of the public link.
        by_public_link = line.unconfirmed and line.named_after is not None
        if line.unconfirmed:
            _check_closing_time(work, by)
        if by_public_link and tournament.role_of(by.id) != "director":
            check_eligible(tournament.settings, admission.guest, rating)
        if admission.answers and not line.player:
            form = (await forms.read_form(self._repository.store, tournament.id)).asked
            _keep_answers(work, by, line.number, form, admission)
        seeded_by = {"rating": rating} if by_public_link else {}
        work.add("claimed", by, entrant=line.number, player=by.id, guest=admission.guest, **seeded_by, **device)

    async def ImportRoster(self, request: pb.ImportRosterRequest, context: Any) -> pb.ImportRosterResponse:
        async with self._command(request, "entered") as work:
            await rosters.enrol(work, request.caller, request.file, request.choice)
        return pb.ImportRosterResponse(summary=await self._summary(request))

    async def EditEntrant(self, request: pb.EditEntrantRequest, context: Any) -> pb.EditEntrantResponse:
        async with self._command(request, "edited", request.entrant) as work:
            entrant = work.tournament.entrant(request.entrant)
            name, rating = tidy_name(request.details.name), _rating(request.details)
            if name != work.tournament.name_of(entrant):
                work.add("edited", request.caller, entrant=request.entrant, name=name, rating=rating, corrected=True)
            elif rating != entrant.rating:
                work.add("edited", request.caller, entrant=request.entrant, name=entrant.name, rating=rating)
            teams.edit(work, request.caller, entrant, request.details)
        return pb.EditEntrantResponse(summary=await self._summary(request))

    async def CheckIn(self, request: pb.CheckInRequest, context: Any) -> pb.CheckInResponse:
        async with self._command(request, "checked_in", request.entrant) as work:
            if not work.tournament.entrant(request.entrant).checked_in:
                work.add("checked_in", request.caller, entrant=request.entrant)
        return pb.CheckInResponse(summary=await self._summary(request))

    async def Withdraw(self, request: pb.WithdrawRequest, context: Any) -> pb.WithdrawResponse:
        async with self._command(request, "withdrew", request.entrant) as work:
            entrant = work.tournament.entrant(request.entrant)
            locks = request.caller.id != entrant.player and not entrant.locked_out
            if entrant.out != "withdrawn" or locks:
                work.add("withdrew", request.caller, entrant=request.entrant, **reason(request.why))
        return pb.WithdrawResponse(summary=await self._summary(request))

    async def Reinstate(self, request: pb.ReinstateRequest, context: Any) -> pb.ReinstateResponse:
        async with self._command(request, "reinstated", request.entrant) as work:
            entrant = work.tournament.entrant(request.entrant)
            if (
                entrant.locked_out
                and entrant.out == "withdrawn"
                and work.tournament.role_of(request.caller.id) != "director"
            ):
                raise InvalidTransition(
                    "director_withdrew", "a director has withdrawn you; ask them to let you back in"
                )
            if entrant.out not in (None, "waiting", "pending"):
                work.add("reinstated", request.caller, entrant=request.entrant, **reason(request.why))
        return pb.ReinstateResponse(summary=await self._summary(request))

    async def SetInPerson(self, request: pb.SetInPersonRequest, context: Any) -> pb.SetInPersonResponse:
        async with self._command(request, "in_person_set") as work:
            if work.tournament.entrant(request.entrant).in_person != request.in_person:
                work.add("in_person_set", request.caller, entrant=request.entrant, in_person=request.in_person)
        return pb.SetInPersonResponse(summary=await self._summary(request))

    async def RemoveEntrant(self, request: pb.RemoveEntrantRequest, context: Any) -> pb.RemoveEntrantResponse:
        async with self._command(request, "removed") as work:
            if request.entrant not in work.tournament.removed:
                name = work.tournament.name_of(work.tournament.entrant(request.entrant))
                work.add("removed", request.caller, entrant=request.entrant, name=name, why=tidy_text(request.why))
        return pb.RemoveEntrantResponse(summary=await self._summary(request))

    async def MergeEntrants(self, request: pb.MergeEntrantsRequest, context: Any) -> pb.MergeEntrantsResponse:
        async with self._command(request, "merged") as work:
            numbers = request.entrant, request.duplicate
            if not any(work.tournament.merged_into.get(one) == other for one, other in (numbers, numbers[::-1])):
                named, other = map(work.tournament.entrant, numbers)
                _merge(work, request.caller, named, other, tidy_text(request.why))
        return pb.MergeEntrantsResponse(summary=await self._summary(request))

    async def SeedEntrants(self, request: pb.SeedEntrantsRequest, context: Any) -> pb.SeedEntrantsResponse:
        async with self._command(request, "seeded") as work:
            if list(request.order) != work.tournament.hand_seeding:
                work.add("seeded", request.caller, order=list(request.order), why=tidy_text(request.why))
        return pb.SeedEntrantsResponse(summary=await self._summary(request))

    async def Disqualify(self, request: pb.DisqualifyRequest, context: Any) -> pb.DisqualifyResponse:
        async with self._command(request, "disqualified", request.entrant) as work:
            if work.tournament.entrant(request.entrant).out != "disqualified":
                work.add("disqualified", request.caller, entrant=request.entrant, why=tidy_text(request.why))
        return pb.DisqualifyResponse(summary=await self._summary(request))

    async def RenewLink(self, request: pb.RenewLinkRequest, context: Any) -> pb.RenewLinkResponse:
        async with self._command(request, "link_renewed", request.entrant) as work:
            work.add("link_renewed", request.caller, entrant=request.entrant)
        return pb.RenewLinkResponse(summary=await self._summary(request))

    async def RequestBye(self, request: pb.RequestByeRequest, context: Any) -> pb.RequestByeResponse:
        async with self._command(request, "bye_asked", request.entrant) as work:
            if request.round not in work.tournament.entrant(request.entrant).byes:
                work.add("bye_asked", request.caller, entrant=request.entrant, round=request.round)
        return pb.RequestByeResponse(summary=await self._summary(request))

    async def DropBye(self, request: pb.DropByeRequest, context: Any) -> pb.DropByeResponse:
        async with self._command(request, "bye_dropped", request.entrant) as work:
            if request.round in work.tournament.entrant(request.entrant).byes:
                work.add("bye_dropped", request.caller, entrant=request.entrant, round=request.round)
        return pb.DropByeResponse(summary=await self._summary(request))


def _merge(work: UnitOfWork, by: Player, named: Entrant, other: Entrant, why: str) -> None:
    """The entry that is left has the name and rating of `named`, but the number of whichever has been paired."""
    kept, duplicate = (other, named) if other.number in paired_entrants(work.tournament) else (named, other)
    details = {"name": work.tournament.name_of(named), "rating": other.rating if named.rating is None else named.rating}
    work.add("merged", by, entrant=kept.number, duplicate=duplicate.number, **details, why=why)


def _check_closing_time(work: UnitOfWork, by: Player) -> None:
    has_passed = work.at >= (entry_closes_at(work.tournament) or math.inf)
    if work.tournament.role_of(by.id) != "director" and has_passed and not work.closing_waits():
        raise InvalidTransition("entry_closed", "entry to this tournament has closed; ask a director to add you")


def _keep_answers(work: UnitOfWork, by: Player, number: int, form: EntryForm, admission: pb.Admission) -> None:
    given = StoredAnswers(answers=forms.checked_answers(form, admission.answers, {}), holder=by.id, authors=[by.id])
    work.erasable += changed_rows(work.tournament.id, number, StoredAnswers(), given)


def _has_answers(admission: pb.Admission) -> bool:
    return bool(admission.answers or admission.team or admission.category)


def _rating(details: pb.Admission | pb.Particulars) -> int | None:
    return details.rating if details.HasField("rating") else None


def _check_entry_under_delay(loaded: LiveTournament, by: Player) -> None:
    """The reducer's own reason could be that play is over, before the public may know it."""
    if (seen := loaded.seen_by(by.id)) is loaded.live or seen.closed:
        return
    if loaded.live.settings.entry == "invite":
        raise InvalidTransition("invite_only", "this tournament is by invitation; ask its director for a personal link")
    if not loaded.live.open_to_entry:
        raise InvalidTransition("entry_closed", "entry to this tournament has closed")
