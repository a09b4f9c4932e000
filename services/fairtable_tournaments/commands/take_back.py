"""Commands that take a tournament back a step."""

import asyncio
from typing import Any

from fairtable_domain.display_names import tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.take_back import already_played
from fairtable_tournament_log.state import InvalidTransition, RoundBoard
from fairtable_tournaments.commands.base import CommandRpcs, reason

MOST_TAKEN_BACK = 100
"""Each unpublished round leaves its tables' records in the bundle."""
INSPECTED_AT_ONCE = 50


class TakeBackCommands(CommandRpcs):
    async def UnpublishRound(self, request: pb.UnpublishRoundRequest, context: Any) -> pb.UnpublishRoundResponse:
        async with self._command(request, "unpublished") as work:
            tournament, latest = work.tournament, len(work.tournament.rounds)
            if request.round <= latest:
                if len(tournament.taken_back) >= MOST_TAKEN_BACK:
                    raise InvalidTransition(
                        "too_many", f"at most {MOST_TAKEN_BACK} rounds of a tournament are taken back"
                    )
                await self._check_unplayed(tournament.rounds[-1].tables if latest else [])
                why = reason(request.why).get("why", "")
                work.add("unpublished", request.caller, round=request.round or latest, why=why)
        return pb.UnpublishRoundResponse(summary=await self._summary(request))

    async def UnstartTournament(
        self, request: pb.UnstartTournamentRequest, context: Any
    ) -> pb.UnstartTournamentResponse:
        async with self._command(request, "unstarted") as work:
            if work.tournament.status != "entry":
                work.add("unstarted", request.caller, why=reason(request.why).get("why", ""))
        return pb.UnstartTournamentResponse(summary=await self._summary(request))

    async def ReopenTournament(self, request: pb.ReopenTournamentRequest, context: Any) -> pb.ReopenTournamentResponse:
        async with self._command(request, "reopened") as work:
            tournament = work.tournament
            if tournament.status != "running" or tournament.cut_short:
                work.add("reopened", request.caller, why=tidy_text(request.why))
                over = schedule.time_is_up(tournament, work.at) or schedule.nothing_is_left(tournament)
                if over and not tournament.busy and not schedule.reason_to_hold(tournament, work.at):
                    detail = "nothing is left to play; make the tournament longer in its settings, or correct a result"
                    raise InvalidTransition("nothing_left", detail)
        return pb.ReopenTournamentResponse(summary=await self._summary(request))

    async def _check_unplayed(self, tables: list[RoundBoard]) -> None:
        matches = [(table, match) for table in tables for match in table.matches]
        for start in range(0, len(matches), INSPECTED_AT_ONCE):
            batch = matches[start : start + INSPECTED_AT_ONCE]
            seen = await asyncio.gather(*(self._engines.inspect(match) for _, match in batch))
            if played := [table for (table, _), match in zip(batch, seen, strict=True) if match.played]:
                raise already_played(played[0])
