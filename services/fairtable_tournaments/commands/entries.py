"""Commands about who takes part."""

from typing import Any

from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_tournament_log.events.field import paired_entrants
from fairtable_tournament_log.state import Entrant, InvalidTransition
from fairtable_tournaments import invitations, rosters
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork


class EntryCommands(CommandRpcs):
    async def Enter(self, request: pb.EnterRequest, context: Any) -> pb.EnterResponse:
        loaded, by, admission = await self._repository.get(request.tournament), request.caller, request.admission
        async with self._command(request, "claimed") as work:
            if admission.link:
                entrant = work.tournament.entrant(invitations.invited_by(loaded, admission.link).number)
                if (own := work.tournament.entry_of(by.id)) and own is not entrant and not own.link:
                    _merge(work, by, entrant, own, "personal_link")
                elif entrant.player != by.id or not entrant.claimed:
                    work.add("claimed", by, entrant=entrant.number, player=by.id, guest=admission.guest)
            elif not work.tournament.entry_of(by.id):
                _check_entry_under_delay(loaded, by)
                number, rating = work.tournament.next_number, _rating(admission)
                work.add(
                    "entered", by, entrant=number, player=by.id, guest=admission.guest, name=by.name, rating=rating
                )
        return pb.EnterResponse(summary=await self._summary(request))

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
            if entrant.out:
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
