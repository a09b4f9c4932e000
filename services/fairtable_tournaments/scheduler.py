"""What the host does by itself. It follows from the log alone, so a restart takes up where it left off."""

import asyncio

from fairtable_domain.match_ids import engine_of, new_match_id
from fairtable_pairing.formats import format_of
from fairtable_runtime.asyncutil import now, spawn
from fairtable_runtime.retries import attempt
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.replays import can_replay
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments import pairings, table_sync
from fairtable_tournaments.barred_accounts import BarredAccountHandler
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.repository import TournamentRepository

CHECK_EVERY = 0.25


class Scheduler:
    def __init__(self, repository: TournamentRepository, engines: EngineClient, barred: BarredAccountHandler) -> None:
        self._repository, self._engines, self._barred = repository, engines, barred
        self._running: set[str] = set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            for id, loaded in list(self._repository.open.items()):
                tournament = loaded.live
                if tournament.closed:
                    self._repository.retain(loaded)
                due = tournament.status == "running" or tournament.has_orders or _start_is_due(tournament, now())
                if due and id not in self._running:
                    self._running.add(id)
                    spawn(self._run_due(id))

    async def _run_due(self, id: str) -> None:
        try:
            with attempt(f"advance tournament {id}"):
                loaded = await self._repository.get(id)
                await self._barred.check(loaded)
                async with loaded.unit_of_work() as work:
                    if not work.tournament.closed:
                        await table_sync.forfeit_those_who_left(work, self._engines)
                    await do_what_is_due(work)
                await table_sync.send_orders(loaded.live, self._engines)
        finally:
            self._running.discard(id)


async def do_what_is_due(work: UnitOfWork) -> None:
    tournament = work.tournament
    if _start_is_due(tournament, work.at) and not pairings.hold_if_stuck(work):
        work.add("started", None, seeding=schedule.seeding(tournament))
    if tournament.status != "running" or tournament.annulling:
        return
    for match, table in list(tournament.replays.items()):
        if can_replay(tournament, table) and not tournament.paused_at and work.at >= _rested(tournament, table):
            work.add("replay_opened", None, match=match, next=new_match_id(engine_of(match)))
            work.requests.append(pairings.table_request(tournament, table, work.at))
    # Too few left is a reason to stop only when the next round is due, since the absent may yet come back.
    # With manual pacing it is never due, so the director is told as soon as nobody at all is left.
    reason = None if tournament.paused_at else schedule.reason_to_hold(tournament, work.at)
    if reason == "nobody_came" or (reason and tournament.settings.pacing == "manual" and not schedule.free(tournament)):
        pairings.hold_if_stuck(work)
    elif _is_over(tournament, work.at):
        if not tournament.busy and not pairings.hold_if_stuck(work):
            work.add("finished", None)
    elif _round_is_due(tournament, work.at):
        if not tournament.draft:
            await pairings.draft(work, None)
        if tournament.draft:
            pairings.publish(work, None)


def _rested(tournament: Tournament, table: RoundBoard) -> int:
    return max(tournament.entrants[number].free_at for number in table.players)


def hold_if_start_was_missed(work: UnitOfWork) -> None:
    """Before any command, so that the entry which makes two cannot start a tournament whose time has passed."""
    if _start_is_due(work.tournament, work.at):
        pairings.hold_if_stuck(work)


def _start_is_due(tournament: Tournament, at: int) -> bool:
    due = schedule.next_round_at(tournament) if tournament.status == "entry" else None
    return due is not None and due <= at


def _is_over(tournament: Tournament, at: int) -> bool:
    if schedule.time_is_up(tournament, at):
        return True
    if tournament.traits.open_field or tournament.busy or tournament.draft or tournament.paused_at:
        return False
    return format_of(tournament.sheet).is_over(tournament.sheet)


def _round_is_due(tournament: Tournament, at: int) -> bool:
    if not tournament.traits.in_rounds:
        ready = sum(tournament.entrants[number].free_at <= at for number in schedule.free(tournament))
        return ready >= 2 and not tournament.paused_at
    return (due := schedule.next_round_at(tournament)) is not None and due <= at
