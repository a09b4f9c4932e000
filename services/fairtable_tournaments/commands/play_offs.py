"""The command that orders a play-off at a cut, or calls it off."""

from typing import Any

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournament_settings_pb2 import TournamentSettings
from fairtable_tournament_log import stages
from fairtable_tournament_log.settings import written_stages
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.commands.base import CommandRpcs, reason
from fairtable_tournaments.settings_io import terms_in
from fairtable_tournaments.slow_settings import fit_to_pace


class PlayOffCommands(CommandRpcs):
    async def SetPlayOff(self, request: pb.SetPlayOffRequest, context: Any) -> pb.SetPlayOffResponse:
        async with self._command(request, "play_off_ordered") as work:
            tournament, number = work.tournament, work.tournament.stage.number
            if not request.ordered:
                if stages.has_play_off_order(tournament):
                    work.add("play_off_called_off", request.caller, stage=number)
            elif _is_new(tournament, terms := _terms(tournament, request)):
                work.add("play_off_ordered", request.caller, stage=number, terms=terms, **reason(request.why))
        return pb.SetPlayOffResponse(summary=await self._summary(request))


def _terms(tournament: Tournament, request: pb.SetPlayOffRequest) -> dict[str, Any]:
    asked = TournamentSettings(clock=request.clock if request.HasField("clock") else None)
    stage = written_stages(tournament.written_settings)[tournament.stage.number - 1]
    return fit_to_pace(stage | {"format": "swiss"}, terms_in(asked))


def _is_new(tournament: Tournament, terms: dict[str, Any]) -> bool:
    """A second tap finds the play-off ordered, or already being played."""
    status, order = stages.play_off_status(tournament), tournament.play_off
    return status is None or (status == "ordered" and order is not None and order.terms != terms)
