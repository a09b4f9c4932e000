"""Results that a director or arbiter sets from the pairing row."""

from dataclasses import replace
from typing import Any, NamedTuple

from fairtable_api.disputes.responses import ResultPreview
from fairtable_domain.display_names import tidy_text
from fairtable_domain.rulings import CORRECTION
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.events import results, rulings
from fairtable_tournament_log.state import InvalidTransition, Places, RoundBoard, Tournament
from fairtable_tournaments import pairings
from fairtable_tournaments.appeals import check_not_appealed
from fairtable_tournaments.commands.base import CommandRpcs
from fairtable_tournaments.views import as_json
from fairtable_tournaments.views.ruling_impact import check_in_its_tie, consequences_of, ruling_data


class _Proposal(NamedTuple):
    table: RoundBoard
    places: Places
    ruling: Ruling | None
    """Set if the board's match was played."""
    unchanged: bool
    preview: ResultPreview


class ResultCommands(CommandRpcs):
    async def PreviewResult(self, request: pb.PreviewResultRequest, context: Any) -> pb.PreviewResultResponse:
        loaded = await self._repository.get(request.tournament)
        if not loaded.live.is_official(request.reader):
            raise ApiError("forbidden", "in this tournament that is for its directors and arbiters")
        async with loaded.unit_of_work() as work:
            proposal = await self._weigh(work.tournament, request.reader, request)
        return pb.PreviewResultResponse(view=as_json(proposal.preview))

    async def SetResult(self, request: pb.SetResultRequest, context: Any) -> pb.SetResultResponse:
        async with self._command(request, "result_entered") as work:
            why, proposal = tidy_text(request.why), await self._weigh(work.tournament, request.caller.id, request)
            if not proposal.unchanged:
                if request.if_waiting and proposal.table.game.places is not None:
                    raise InvalidTransition("result_differs", "someone has just set another result here; look at it")
                _check_consequences(work.tournament, request, proposal.preview)
                branch = "replay" if proposal.preview.branch_needed else None
                if (ruling := proposal.ruling) and proposal.table.match:
                    if refusal := work.usage.refusal(work.tournament, request.caller.id):
                        raise refusal
                    ruling.by.CopyFrom(request.caller)
                    ruling.why, ruling.branch = why, "replay" if proposal.preview.dependents else ""
                    await self._engines.rule(proposal.table.match, ruling)
                else:
                    board = {"round": request.round, "board": request.board, "places": list(proposal.places)}
                    work.add("result_entered", request.caller, **board, why=why, branch=branch)
        if proposal.ruling:
            await self._catch_up()
        return pb.SetResultResponse(summary=await self._summary(request))

    async def ReopenBoard(self, request: pb.ReopenBoardRequest, context: Any) -> pb.ReopenBoardResponse:
        async with self._command(request, "board_reopened") as work:
            table = results.board_to_mend(work.tournament, request.round, request.board)
            if table.game.places is not None:
                await check_not_appealed(self._review, work.tournament, table, request.caller.id)
                if await self._was_played(table):
                    raise InvalidTransition("already_played", "this match was played; correct its result instead")
                waits = results.waits_when_reopened(work.tournament, table)
                board = {"round": request.round, "board": request.board, "why": tidy_text(request.why)}
                work.add("board_reopened", request.caller, **board, next=None if waits else pairings.new_match(work))
                work.requests += [] if waits else [pairings.table_request(work.tournament, table, work.at)]
        return pb.ReopenBoardResponse(summary=await self._summary(request))

    async def _was_played(self, table: RoundBoard) -> bool:
        return table.match is not None and (await self._engines.inspect(table.match)).played

    async def _weigh(
        self, tournament: Tournament, by: str, request: pb.SetResultRequest | pb.PreviewResultRequest
    ) -> _Proposal:
        if tournament.closed:
            raise InvalidTransition("closed", f"the tournament is {tournament.status}")
        table = results.board_to_mend(tournament, request.round, request.board)
        check_in_its_tie(tournament, table)
        await check_not_appealed(self._review, tournament, table, by)
        places = tuple(place or None for place in request.places)
        results.check_places(table, places)
        game, ruling = replace(table.game, places=places, annulled=False), None
        if table.match and (seen := await self._engines.inspect(table.match)).played:
            if by in tournament.holders:
                raise ApiError("forbidden", "an entrant rules on no played match of their tournament", "entrant")
            ruling = _as_ruling(table, places, seen.seq)
            game = rulings.corrected(tournament, table, ruling_data(tournament, table.match, ruling))
        later = rulings.dependents(tournament, table, game)
        played_later = [t for t in later if t.entered or await self._was_played(t)]
        consequences = await consequences_of(tournament, table, game, [places, ruling is None])
        consequences.rated = consequences.rated and ruling is not None
        preview = ResultPreview(**dict(consequences), played=ruling is not None, branch_needed=bool(played_later))
        return _Proposal(table, places, ruling, game == table.game and not tournament.is_overruled(table), preview)


def _as_ruling(table: RoundBoard, places: Places, seq: int) -> Ruling:
    """Everyone at a match that was played did come, so a forfeit of it is its last place."""
    given = [places[table.game.seats.index(number)] for number in table.players]
    came = [place for place in given if place]
    ranks = [1 + sum(other < place for other in came) if place else len(came) + 1 for place in given]
    return Ruling(id=f"{CORRECTION}{seq}", kind="result" if came else "annul", places=ranks if came else None)


def _check_consequences(tournament: Tournament, request: pb.SetResultRequest, preview: ResultPreview) -> None:
    if request.foreseen and request.foreseen != preview.token:
        raise InvalidTransition("consequences_unseen", "the consequences have changed since you looked; look again")
    if preview.branch_needed and not request.replay_branch:
        raise results.played_later()
    if preview.branch_needed and request.caller.id in tournament.holders:
        raise ApiError("forbidden", "an entrant annuls no played game of their tournament", "entrant")
