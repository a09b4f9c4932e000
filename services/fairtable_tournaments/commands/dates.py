"""Commands that date the rounds, and by which two players agree on a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_tournament_log import dated
from fairtable_tournament_log.arrangement import Arrangement
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments import dated_rounds
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.live_tournament import UnitOfWork

DEFAULTS = {pb.UNPLAYED_DEFAULT_FORFEIT: "forfeit", pb.UNPLAYED_DEFAULT_DIRECTOR: "director"}
PlayerCommand = pb.ProposeTimeRequest | pb.AcceptTimeRequest | pb.WithdrawTimeRequest


class DateCommands(CommandRpcs):
    async def SetDates(self, request: pb.SetDatesRequest, context: Any) -> pb.SetDatesResponse:
        async with self._command(request, "dates_set") as work:
            tournament = work.tournament
            first_start = dated.dates_of(tournament, 1).starts_at
            changes: dict[str, Any] = {}
            if (default := DEFAULTS.get(request.default, tournament.default)) != tournament.default:
                changes["default"] = default
            if request.HasField("grace_ms") and request.grace_ms != tournament.grace:
                changes["grace"] = request.grace_ms
            rounds = [
                {"round": row.round, "starts_at": row.starts_at, "deadline": row.deadline}
                for _, row in sorted({row.round: row for row in request.rounds}.items())
                if (row.starts_at, row.deadline) != dated.dates_of(tournament, row.round)[:2]
            ]
            if rounds or changes:
                work.add("dates_set", request.caller, rounds=rounds, **changes, **reason(request.why))
                _start_with_the_first_round(work, request, first_start)
        return pb.SetDatesResponse(summary=await self._summary(request))

    async def ExtendBoard(self, request: pb.ExtendBoardRequest, context: Any) -> pb.ExtendBoardResponse:
        async with self._command(request, "extended") as work:
            table = work.tournament.board(request.round, request.board)
            arrangement = dated.open_arrangement(table)
            if not (arrangement and arrangement.extended_to == request.deadline and not arrangement.proposals):
                board = {"round": request.round, "board": request.board}
                work.add("extended", request.caller, **board, deadline=request.deadline, **reason(request.why))
        return pb.ExtendBoardResponse(summary=await self._summary(request))

    async def ProposeTime(self, request: pb.ProposeTimeRequest, context: Any) -> pb.ProposeTimeResponse:
        async with self._at_own_board(request, "time_proposed") as (work, arrangement, about):
            waiting, agreed = arrangement.proposal, arrangement.agreed
            asked = (False, request.time) if request.time else (True, waiting and waiting.time)
            if waiting and (waiting.now, waiting.time) == asked and work.at < waiting.open_until:
                # Two who ask for the same have agreed.
                if waiting.entrant != about["entrant"]:
                    work.add("time_accepted", request.caller, **about, proposal=waiting.seq)
            elif not (agreed and agreed.time == request.time):
                work.add("time_proposed", request.caller, **about, time=request.time or None)
        return pb.ProposeTimeResponse(summary=await self._summary(request))

    async def AcceptTime(self, request: pb.AcceptTimeRequest, context: Any) -> pb.AcceptTimeResponse:
        async with self._at_own_board(request, "time_accepted") as (work, arrangement, about):
            if not (arrangement.agreed and arrangement.agreed.seq == request.proposal):
                work.add("time_accepted", request.caller, **about, proposal=request.proposal)
        return pb.AcceptTimeResponse(summary=await self._summary(request))

    async def WithdrawTime(self, request: pb.WithdrawTimeRequest, context: Any) -> pb.WithdrawTimeResponse:
        async with self._at_own_board(request, "time_withdrawn") as (work, arrangement, about):
            withdrawn = (step.data["proposal"] for step in arrangement.steps if step.type == "time_withdrawn")
            if request.proposal not in withdrawn:
                work.add("time_withdrawn", request.caller, **about, proposal=request.proposal)
        return pb.WithdrawTimeResponse(summary=await self._summary(request))

    @asynccontextmanager
    async def _at_own_board(
        self, request: PlayerCommand, event: str
    ) -> AsyncIterator[tuple[UnitOfWork, Arrangement, dict[str, int]]]:
        """Any other board is refused alike, so that a spectator delay cannot be got round by asking."""
        entrant = (await self._repository.get(request.tournament)).live.entry_of(request.caller.id)
        number = entrant.number if entrant else 0
        async with self._command(request, event, number) as work:
            rounds = work.tournament.rounds[request.round - 1 : request.round]
            own = [t for round in rounds for t in round.tables if t.board == request.board and number in t.game.seats]
            if not own:
                raise InvalidTransition("forbidden", "only a board's own players agree on its time")
            about = {"round": request.round, "board": request.board, "entrant": number}
            yield work, own[0].arrangement or Arrangement(0, 0), about
            dated_rounds.do_what_is_due(work)


def _start_with_the_first_round(work: UnitOfWork, request: pb.SetDatesRequest, earlier: int) -> None:
    """A start time that a director set apart from the first round's stays, since entry may close sooner."""
    tournament = work.tournament
    first = dated.dates_of(tournament, 1).starts_at
    starts_at = first if first > work.at else 0
    follows = tournament.settings.starts_at in (0, earlier) and first != earlier
    if tournament.status == "entry" and follows and starts_at != tournament.settings.starts_at:
        work.add("amended", request.caller, changes={"starts_at": starts_at})
