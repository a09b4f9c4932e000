"""What the host does by itself. It follows from the log alone, so a restart takes up where it left off."""

import asyncio
import logging
from collections.abc import Iterator

from fairtable_domain.match_ids import engine_of, new_match_id
from fairtable_domain.slow_games import is_slow
from fairtable_runtime.asyncutil import monotonic, now
from fairtable_runtime.retries import attempt
from fairtable_runtime.site_time.clock import site_clock
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.replays import can_replay
from fairtable_tournament_log.events.tables import is_by_agreement
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments import dated_rounds, pairings, table_sync
from fairtable_tournaments.barred_accounts import BarredAccountHandler
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.hold_ups import HoldUps
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.start_time import next_round_at

GATHER = 0.1
"""Seconds for which changes gather, so that a burst of results costs one pass."""
FIRST_RETRY, LONGEST_RETRY = 0.25, 4.0
LONGEST_SLOW_RETRY = 60.0
"""An order at a slow game's table may have to stand for weeks."""
NEAR_MS = 3 * 3_600_000
LONGEST_SLEEP = 5.0

log = logging.getLogger(__name__)


class Scheduler:
    """Each open tournament has a task, which sleeps until the tournament changes or its next time is due."""

    def __init__(self, repository: TournamentRepository, engines: EngineClient, barred: BarredAccountHandler) -> None:
        self._repository, self._engines, self._barred = repository, engines, barred
        self._followed: set[str] = set()
        self._hold_ups = HoldUps(engines)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                for id in self._repository.open.keys() - self._followed:
                    self._followed.add(id)
                    tasks.create_task(self._follow(self._repository.open[id]))
                await self._repository.opened.wait()

    async def _follow(self, loaded: LiveTournament) -> None:
        retry = FIRST_RETRY
        while True:
            await asyncio.sleep(GATHER)
            seq, at = loaded.live.last.seq, now()
            settled = await self._try_pass(loaded)
            self._repository.retain(loaded)
            if loaded.live.id not in self._repository.open:
                return self._followed.discard(loaded.live.id)
            times = [time for time in _times_to_wake(loaded) if time > at]
            if not settled:
                times.append(now() + round(retry * 1000))
            await _sleep(loaded, seq, min(times, default=None))
            longest = LONGEST_SLOW_RETRY if is_slow(loaded.live.settings.clock) else LONGEST_RETRY
            retry = FIRST_RETRY if settled or loaded.live.last.seq != seq else min(2 * retry, longest)

    async def _try_pass(self, loaded: LiveTournament) -> bool:
        """Whether nothing is left to try again. One tournament's failure must not stop the others."""
        try:
            with attempt(f"advance tournament {loaded.live.id}"):
                return await self._pass(loaded)
        except Exception:
            log.exception("cannot advance tournament %s", loaded.live.id)
        return False

    async def _pass(self, loaded: LiveTournament) -> bool:
        if loaded.live.settings.absent_rules:
            return True
        checked, live = await self._barred.check(loaded), loaded.live
        if not (live.status == "running" or live.has_orders or loaded.commit_unknown or _start_is_due(live, now())):
            return await self._hold_ups.check(loaded, in_outage=False) and checked
        async with loaded.unit_of_work() as work:
            forfeited = work.tournament.closed or await table_sync.forfeit_those_who_left(work, self._engines)
            on_time = dated_rounds.do_what_is_due(work)
            await do_what_is_due(work)
        going_on = await self._hold_ups.check(loaded, work.in_outage)
        # Nothing wakes it when another tournament frees its tables.
        has_tables = live.status != "running" or loaded.shares.has_tables_for(live)
        settled = forfeited and on_time and checked and going_on and has_tables
        return await table_sync.send_orders(live, self._engines) and settled


async def _sleep(loaded: LiveTournament, seq: int, until: int | None) -> None:
    """Until that time, or until the log may have grown past `seq`, or site time or the wall clock has been moved."""
    end, ahead = None if until is None else monotonic() + (until - now()) / 1000, site_clock.ahead_ms
    while loaded.live.last.seq == seq and not loaded.commit_unknown and (end is None or monotonic() < end):
        await loaded.changed.wait(None if end is None else min(LONGEST_SLEEP, end - monotonic()))
        if until is not None and (now() >= until or site_clock.ahead_ms != ahead):
            return


def _times_to_wake(loaded: LiveTournament) -> Iterator[int]:
    """Every time at which something can fall due with no new event. `do_what_is_due` must look at no other."""
    tournament = loaded.live
    if tournament.closed:
        # It leaves memory once the public has seen it close.
        yield tournament.last.at + tournament.settings.spectator_delay
    yield next_round_at(tournament) or 0
    yield from dated_rounds.times_to_wake(tournament)
    if tournament.status == "running" and not tournament.paused_at:
        yield schedule.ends_at(tournament) or 0
        yield from (_rested(tournament, table) for table in tournament.replays.values())
        for number in () if schedule.in_rounds(tournament) else schedule.free(tournament):
            yield (free_at := tournament.entrants[number].free_at)
            yield free_at + schedule.ARENA_PATIENCE


async def do_what_is_due(work: UnitOfWork) -> None:
    tournament = work.tournament
    if work.in_outage:
        return
    if _start_is_due(tournament, work.at) and not pairings.hold_if_stuck(work):
        work.add("started", None, seeding=schedule.seeding(tournament))
    if tournament.status != "running" or tournament.annulling:
        return
    for match, table in list(tournament.replays.items()):
        if can_replay(tournament, table) and not tournament.paused_at and work.at >= _rested(tournament, table):
            successor = None if is_by_agreement(tournament, table) else new_match_id(engine_of(match))
            work.add("replay_opened", None, match=match, next=successor)
            work.requests += [pairings.table_request(tournament, table, work.at)] if successor else []
    pairings.end_arena_if_over(work)
    # Too few left is a reason to stop only when the next round is due, since the absent may yet come back.
    # With manual pacing it is never due, so the director is told as soon as nobody at all is left.
    reason = None if tournament.paused_at else schedule.reason_to_hold(tournament, work.at)
    if reason == "nobody_came" or (
        reason and schedule.waits_for_a_director(tournament) and not schedule.free(tournament)
    ):
        pairings.hold_if_stuck(work)
    elif _is_over(tournament, work.at):
        if not tournament.busy and not pairings.hold_if_stuck(work):
            work.add("finished", None)
    elif _round_is_due(tournament, work.at):
        if not tournament.draft and pairings.has_room(work):
            await pairings.draft(work, None)
        if tournament.draft and pairings.has_room(work):
            pairings.publish(work, None)


def _rested(tournament: Tournament, table: RoundBoard) -> int:
    return max(tournament.entrants[number].free_at for number in table.players)


def hold_if_start_was_missed(work: UnitOfWork) -> None:
    """Before any command, so that the entry which makes two cannot start a tournament whose time has passed."""
    if _start_is_due(work.tournament, work.at) and not work.in_outage:
        pairings.hold_if_stuck(work)


def is_counting_down(tournament: Tournament) -> bool:
    """To its next round, or to an arena's end. A round that is days away is not worth waiting for."""
    if tournament.status != "running" or tournament.settings.absent_rules:
        return False
    return 0 < (schedule.next_round_at(tournament) or 0) < now() + NEAR_MS or bool(schedule.ends_at(tournament))


def _start_is_due(tournament: Tournament, at: int) -> bool:
    due = next_round_at(tournament) if tournament.status == "entry" else None
    return due is not None and due <= at


def _is_over(tournament: Tournament, at: int) -> bool:
    if schedule.time_is_up(tournament, at):
        return True
    if tournament.traits.open_field or tournament.busy or tournament.draft or tournament.paused_at:
        return False
    return schedule.nothing_is_left(tournament)


def _round_is_due(tournament: Tournament, at: int) -> bool:
    if not schedule.in_rounds(tournament):
        ready = sum(tournament.entrants[number].free_at <= at for number in schedule.free(tournament))
        return ready >= 2 and not tournament.paused_at and not schedule.stage_time_is_up(tournament, at)
    return (due := next_round_at(tournament)) is not None and due <= at
