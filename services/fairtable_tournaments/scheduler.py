"""What the host does by itself. It follows from the log alone, so a restart takes up where it left off."""

import asyncio
import contextlib
from collections.abc import Mapping

from grpc import aio

from fairtable_domain.match_ids import engine_of, new_match_id
from fairtable_pairing.formats import format_of
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.engine_pb2 import EjectRequest, RuleRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_runtime.asyncutil import now, spawn
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.rulings import can_replay
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments import pairings
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.repository import TournamentRepository

CHECK_EVERY = 0.25


class Scheduler:
    def __init__(self, repository: TournamentRepository, engines: Mapping[str, aio.Channel]) -> None:
        self._repository = repository
        self._engines = {name: EngineServiceStub(channel) for name, channel in engines.items()}
        self._running: set[str] = set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            for id, loaded in list(self._repository.open.items()):
                tournament = loaded.live
                if tournament.closed:
                    self._repository.retain(loaded)
                elif id not in self._running and (tournament.status == "running" or _starts(tournament, now())):
                    self._running.add(id)
                    spawn(self._run_due(id))

    async def _run_due(self, id: str) -> None:
        try:
            with attempt(f"advance tournament {id}"):
                loaded = await self._repository.get(id)
                async with loaded.unit_of_work() as work:
                    await do_what_is_due(work)
                await self._eject(loaded.live)
                await self._stop_struck_out(loaded.live)
        finally:
            self._running.discard(id)

    async def _stop_struck_out(self, tournament: Tournament) -> None:
        for match, table in list(tournament.playing.items()):
            if by := table.struck_by:
                why = "An earlier result in the bracket was corrected."
                ruling = Ruling(id="struck", kind="annul", by=Player(id=by["player"], name=by["name"]), why=why)
                with attempt(f"annul match {match}"):
                    await call(self._engines[engine_of(match)].Rule, RuleRequest(match=match, ruling=ruling), 1)

    async def _eject(self, tournament: Tournament) -> None:
        """Asked again until their table has a result: it may not have filled yet."""
        for number in tournament.sheet.disqualified:
            entrant = tournament.entrants[number]
            if (table := entrant.table) and table.match and number in table.players:
                request = EjectRequest(match=table.match, player=table.players[number], by=entrant.ejected_by)
                with contextlib.suppress(ApiError):
                    await call(self._engines[engine_of(table.match)].Eject, request, 1, wait_for_ready=False)


async def do_what_is_due(work: UnitOfWork) -> None:
    tournament = work.tournament
    if _starts(tournament, work.at):
        work.add("started", None, seeding=schedule.seeding(tournament))
    if tournament.status != "running":
        return
    for match, table in list(tournament.replays.items()):
        if can_replay(tournament, table) and not tournament.paused_at and work.at >= _rested(tournament, table):
            work.add("replay_opened", None, match=match, next=new_match_id(engine_of(match)))
            work.requests.append(pairings.table_request(tournament, table, work.at))
    if _is_over(tournament, work.at):
        if not tournament.busy:
            work.add("finished", None)
    elif _round_is_due(tournament, work.at):
        if not tournament.draft:
            await pairings.draft(work, None)
        if tournament.draft:
            pairings.publish(work, None)


def _rested(tournament: Tournament, table: RoundBoard) -> int:
    return max(tournament.entrants[number].free_at for number in table.players)


def _starts(tournament: Tournament, at: int) -> bool:
    due = schedule.next_round_at(tournament) if tournament.status == "entry" else None
    return due is not None and due <= at and len(schedule.seeding(tournament)) >= 2


def _is_over(tournament: Tournament, at: int) -> bool:
    """A field that has emptied is left until the next round is due, since the absent may yet come back."""
    if schedule.time_is_up(tournament, at):
        return True
    if tournament.traits.open_field or tournament.playing or tournament.draft or tournament.paused_at:
        return False
    return format_of(tournament.sheet).is_over(tournament.sheet)


def _round_is_due(tournament: Tournament, at: int) -> bool:
    if not tournament.traits.in_rounds:
        ready = sum(tournament.entrants[number].free_at <= at for number in schedule.free(tournament))
        return ready >= 2 and not tournament.paused_at
    return (due := schedule.next_round_at(tournament)) is not None and due <= at
