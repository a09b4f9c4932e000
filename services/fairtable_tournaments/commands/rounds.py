"""Commands that start, pair, pause and end the rounds."""

from typing import Any

from fairtable_domain.display_names import tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import InvalidTransition, Tournament
from fairtable_tournaments import pairings
from fairtable_tournaments.commands.base import CommandRpcs
from fairtable_tournaments.scheduler import do_what_is_due


class RoundCommands(CommandRpcs):
    async def StartTournament(self, request: pb.StartTournamentRequest, context: Any) -> pb.StartTournamentResponse:
        async with self._command(request, "started") as work:
            if not work.tournament.started_at:
                work.add("started", request.caller, seeding=schedule.seeding(work.tournament))
            await do_what_is_due(work)
        return pb.StartTournamentResponse(summary=await self._summary(request))

    async def PairRound(self, request: pb.PairRoundRequest, context: Any) -> pb.PairRoundResponse:
        async with self._command(request, "paired") as work:
            await pairings.draft(work, request.caller)
        return pb.PairRoundResponse(summary=await self._summary(request))

    async def SwapEntrants(self, request: pb.SwapEntrantsRequest, context: Any) -> pb.SwapEntrantsResponse:
        async with self._command(request, "swapped") as work:
            _check_draft(work.tournament, request.swap.draft)
            work.add("swapped", request.caller, first=request.swap.first, second=request.swap.second)
        return pb.SwapEntrantsResponse(summary=await self._summary(request))

    async def PublishRound(self, request: pb.PublishRoundRequest, context: Any) -> pb.PublishRoundResponse:
        async with self._command(request, "published") as work:
            if not any(latest.seq == request.draft for latest in work.tournament.rounds[-1:]):
                _check_draft(work.tournament, request.draft)
                if not work.shares.has_tables_for(work.tournament):
                    detail = "other tournaments hold the tables that this round needs; try again when a round has ended"
                    raise InvalidTransition("no_tables", detail)
                pairings.publish(work, request.caller)
        return pb.PublishRoundResponse(summary=await self._summary(request))

    async def PauseTournament(self, request: pb.PauseTournamentRequest, context: Any) -> pb.PauseTournamentResponse:
        async with self._command(request, "paused") as work:
            if not work.tournament.paused_at:
                work.add("paused", request.caller)
                if request.why:
                    work.add("announced", request.caller, text=tidy_text(request.why), key="")
        return pb.PauseTournamentResponse(summary=await self._summary(request))

    async def ResumeTournament(self, request: pb.ResumeTournamentRequest, context: Any) -> pb.ResumeTournamentResponse:
        async with self._command(request, "resumed") as work:
            if work.tournament.paused_at:
                work.add("resumed", request.caller)
                pairings.hold_if_stuck(work)
        return pb.ResumeTournamentResponse(summary=await self._summary(request))

    async def FinishTournament(self, request: pb.FinishTournamentRequest, context: Any) -> pb.FinishTournamentResponse:
        async with self._command(request, "cut_short") as work:
            if not (work.tournament.cut_short or work.tournament.finished_at):
                work.add("cut_short", request.caller)
            await do_what_is_due(work)
        return pb.FinishTournamentResponse(summary=await self._summary(request))


def _check_draft(tournament: Tournament, seen: int) -> None:
    if tournament.draft and seen and seen != tournament.draft.seq:
        raise InvalidTransition("draft_changed", "the draft has changed since you looked at it; look again")
