"""Commands about the tournament as a whole: its settings, its staff, and its end."""

from typing import Any

from fairtable_domain.display_names import tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import FindPlayerRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.events.director import final_standings
from fairtable_tournament_log.settings import written_stages
from fairtable_tournament_log.state import InvalidTransition, Tournament
from fairtable_tournaments import settings_io
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.views.interruptions import closing_by_admin

MOST_DECLINED = 2
ROLES = {
    pb.STAFF_ROLE_DIRECTOR: "director",
    pb.STAFF_ROLE_ARBITER: "arbiter",
    pb.STAFF_ROLE_COMMENTATOR: "commentator",
}


class DirectorCommands(CommandRpcs):
    async def AmendTournament(self, request: pb.AmendTournamentRequest, context: Any) -> pb.AmendTournamentResponse:
        async with self._command(request, "amended") as work:
            tournament, before = work.tournament, work.tournament.settings
            if changes := settings_io.changes_to(tournament.written_settings, request.settings):
                _check_delay(work, changes.get("spectator_delay", before.spectator_delay))
                if tournament.status == "finished" and _is_longer(tournament, changes):
                    work.add("reopened", request.caller, why=reason(request.why).get("why", ""))
                work.add("amended", request.caller, changes=changes, **reason(request.why))
        return pb.AmendTournamentResponse(summary=await self._summary(request))

    async def SignOffStandings(self, request: pb.SignOffStandingsRequest, context: Any) -> pb.SignOffStandingsResponse:
        # A ruling that was acknowledged before the sign-off must be in what is signed.
        await self._catch_up()
        async with self._command(request, "signed_off") as work:
            if work.tournament.status != "final":
                if work.tournament.annulling:
                    raise ApiError("unavailable", "an annulment has yet to reach its match; try again in a moment")
                if (waiting := request.sign_off.open_cases) and not request.sign_off.regardless:
                    detail = f"{waiting} cases wait for a ruling; hear them, or send `despite_cases`"
                    raise InvalidTransition("cases_open", detail)
                work.add("signed_off", request.caller, standings=final_standings(work.tournament), open_cases=waiting)
        return pb.SignOffStandingsResponse(summary=await self._summary(request))

    async def CancelTournament(self, request: pb.CancelTournamentRequest, context: Any) -> pb.CancelTournamentResponse:
        async with self._command(request, "cancelled") as work:
            if work.tournament.status != "cancelled":
                work.add("cancelled", request.caller, why=tidy_text(request.why))
        return pb.CancelTournamentResponse(summary=await self._summary(request))

    async def CloseTournamentAsAdmin(
        self, request: pb.CloseTournamentAsAdminRequest, context: Any
    ) -> pb.CloseTournamentAsAdminResponse:
        loaded = await self._repository.get(request.tournament)
        async with loaded.unit_of_work() as work:
            if not closing_by_admin(loaded):
                # The host writes it, since a log cannot show who is an admin.
                work.add(
                    "cancelled", None, why=request.why, admin=request.by.id or "host", name=request.by.name or None
                )
        closing = closing_by_admin(loaded)
        assert closing
        by, why = closing.data["admin"].removeprefix("host"), closing.data["why"]
        return pb.CloseTournamentAsAdminResponse(by=by, why=why, name=loaded.live.settings.name)

    async def Announce(self, request: pb.AnnounceRequest, context: Any) -> pb.AnnounceResponse:
        async with self._command(request, "announced") as work:
            key = request.announcement.key
            if not (key and any(said.data["key"] == key for said in work.tournament.announcements)):
                work.add("announced", request.caller, text=tidy_text(request.announcement.text), key=key)
        return pb.AnnounceResponse(summary=await self._summary(request))

    async def AppointStaff(self, request: pb.AppointStaffRequest, context: Any) -> pb.AppointStaffResponse:
        organiser = (await self._repository.get(request.tournament)).live.organiser
        async with self._repository.turn_to_invite(organiser), self._command(request, "appointed") as work:
            wanted, role = FindPlayerRequest(username=request.username), ROLES.get(request.role, "")
            player = (await call(AccountsServiceStub(self._accounts).FindPlayer, wanted)).player
            if work.tournament.role_of(player.id) != role:
                if work.tournament.declined[player.id] >= MOST_DECLINED:
                    raise InvalidTransition("declined", f"{player.name} has declined twice, and cannot be asked again")
                if player.id not in work.tournament.staff:
                    await self._repository.check_staff_invitation(organiser, player.id)
                work.add("appointed", request.caller, player=player.id, name=player.name, role=role, invited=True)
        return pb.AppointStaffResponse(summary=await self._summary(request))

    async def DismissStaff(self, request: pb.DismissStaffRequest, context: Any) -> pb.DismissStaffResponse:
        if request.player == request.caller.id and not (await self._repository.get(request.tournament)).live.role_of(
            request.player
        ):
            return pb.DismissStaffResponse(summary=await self._summary(request))
        async with self._command(request, "dismissed", player=request.player) as work:
            if member := work.tournament.staff.get(request.player):
                declines = request.player == request.caller.id and not member.accepted
                sender = {"invited_by": work.tournament.organiser} if declines else {}
                work.add("dismissed", request.caller, player=request.player, name=member.name, **sender)
        return pb.DismissStaffResponse(summary=await self._summary(request))

    async def AcceptStaffRole(self, request: pb.AcceptStaffRoleRequest, context: Any) -> pb.AcceptStaffRoleResponse:
        async with self._command(request, "accepted", player=request.caller.id) as work:
            if not work.tournament.staff[request.caller.id].accepted:
                work.add("accepted", request.caller, player=request.caller.id)
        return pb.AcceptStaffRoleResponse(summary=await self._summary(request))


def _is_longer(tournament: Tournament, changes: dict[str, Any]) -> bool:
    """Whether the changes add a stage, or make the present one longer."""
    planned, length = written_stages(tournament.written_settings | changes), tournament.traits.length
    if len(planned) > len(tournament.event_settings.stages) + 1:
        return True
    own = planned[tournament.stage.number - 1 :][:1]
    return length != "best_of" and any(terms[length] > getattr(tournament.settings, length) for terms in own)


def _check_delay(work: UnitOfWork, delay: int) -> None:
    """A shorter delay would show results that the matches themselves still hold back."""
    tournament = work.tournament
    held_back = tournament.busy or work.at < tournament.idle_since + tournament.settings.spectator_delay
    if tournament.rounds and held_back and delay < tournament.settings.spectator_delay:
        raise InvalidTransition("delay_running", "the delay can be shortened once spectators have seen the round end")
