"""Runs a match's commands one at a time, in a fair order: outages, then time-outs, the command, and shuffles."""

import contextlib
import math
from collections.abc import Callable

from fairtable_domain.match_ids import engine_of, new_match_id, successor_id
from fairtable_domain.rulings import GAME_FAILED
from fairtable_domain.site_games import game_errors
from fairtable_engine import deadlines
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_groups import MatchGroup
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import replay_data, successor_data
from fairtable_engine.player_commands import NewEvent
from fairtable_engine.rulings import replay_overturned_by, rule, withdraw_replay
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_record import Event
from fairtable_runtime.asyncutil import now, spawn
from fairtable_runtime.outages import SILENCE_MS, Outage, OutageWatch
from fairtable_runtime.retries import attempt, report_if_permanent
from fairtable_runtime.rpc import ApiError

RETRY_AFTER_MS = 500
"""How long a match waits after the store or the dealer has failed, or while its players cannot find it."""
_ANNULMENT = (
    NewEvent("ruled", {"by": "host", "why": GAME_FAILED, "kind": "annul", "places": None}),
    NewEvent("ended", {"places": None, "reason": "ruling"}),
)


class CommandHandler:
    def __init__(self, matches: MatchRepository, dealer: DealerClient, watch: OutageWatch) -> None:
        self._matches, self._dealer, self._watch = matches, dealer, watch

    async def handle(self, match_id: str, arrived: int, decide: Callable[[LiveMatch], NewEvent | Event]) -> Event:
        live = await self._matches.get(match_id)
        async with live.lock:
            await self._apply_elapsed_time(live, arrived)
            with game_errors:
                outcome = decide(live)
            if isinstance(outcome, Event):
                return outcome
            await self._give_back_so_far(live, arrived)
            event = await self._append(live, arrived, outcome)
            if live.needs_dealer:
                # The command stands even if the dealer is down: `check_deadlines` asks it again.
                with contextlib.suppress(ApiError):
                    await self._ask_dealer(live)
            return event

    async def handle_order(self, match_id: str, at: int, decide: Callable[[LiveMatch], list[NewEvent]]) -> None:
        live = await self._matches.get(match_id)
        async with live.lock:
            await self._apply_elapsed_time_if_possible(live, at)
            with game_errors:
                new_events = decide(live)
            if new_events:
                await self._give_back_so_far(live, at)
                await self._append(live, at, *new_events)
            with contextlib.suppress(ApiError):
                await self._ask_dealer(live)

    async def _append(self, live: LiveMatch, at: int, *new_events: NewEvent) -> Event:
        last = new_events[-1]
        successor = await self._matches.prepare(last.data["next"], last.opens) if last.opens else None
        return await self._matches.append(live, at, *new_events, successor=successor)

    async def handle_ruling(self, match_id: str, at: int, ruling: Ruling) -> Event:
        live = await self._matches.get(match_id)
        async with live.lock:
            await self._apply_elapsed_time_if_possible(live, at)
            # A tournament opens its own replays, once the players are free.
            if replayed_here := ruling.kind == "replay" and not live.match.terms.tournament:
                ruling.next = new_match_id(engine_of(match_id))
            if isinstance(outcome := rule(live, ruling), Event):
                return outcome
            successor = await self._matches.prepare(ruling.next, replay_data(live.match)) if replayed_here else None
            # First, so that a crash never leaves both counting. The ruling is then sent again.
            if overturned := replay_overturned_by(live.match, ruling):
                await self._withdraw_replay(overturned, at, ruling.by)
            event = await self._matches.append(live, at, *outcome, successor=successor)
            with contextlib.suppress(ApiError):
                await self._ask_dealer(live)
            return event

    async def _withdraw_replay(self, match_id: str, at: int, by: Player) -> None:
        """And whatever followed it: a smaller table, or a replay of its own."""
        live = await self._matches.get(match_id)
        if "reopens" in live.match.created.data:
            # It is no replay, but another game with other players.
            return
        async with live.lock:
            await self._apply_elapsed_time(live, at)
            if (result := live.match.result) and result.next:
                await self._withdraw_replay(result.next, at, by)
            if new_events := withdraw_replay(live, by):
                await self._give_back_so_far(live, at)
                await self._matches.append(live, at, *new_events)
            with contextlib.suppress(ApiError):
                await self._ask_dealer(live)

    def check_deadlines(self, at: int, outage_goes_on: bool = False) -> None:
        for group in self._matches.live_games, self._matches.slow_games:
            if group.work_pending or at >= group.next_deadline:
                self._check_group(group, at, outage_goes_on)

    def _check_group(self, matches: MatchGroup, at: int, outage_goes_on: bool) -> None:
        matches.work_pending, matches.next_deadline, under_way = False, math.inf, 0
        for live in matches.open.values():
            due = live.needs_dealer if live.deadline is None else live.deadline <= at
            if not (due or live.outage or live.commit_failed):
                matches.next_deadline = min(matches.next_deadline, live.deadline or math.inf)
                continue
            if not (live.outage or live.commit_failed) and self._seating_stopped_at(live) is not None:
                matches.next_deadline = min(matches.next_deadline, at + RETRY_AFTER_MS)
                continue
            matches.work_pending = True
            if outage_goes_on and live.deadline is not None and not live.commit_failed:
                # Its time is given back in one piece: at the end, or before the next move.
                continue
            if at < live.retry_at:
                continue
            if not live.lock.locked():
                spawn(self._run_due_work(live, at))
            if (under_way := under_way + 1) >= matches.most_at_once:
                return

    async def _run_due_work(self, live: LiveMatch, at: int) -> None:
        async with live.lock:
            try:
                await self._apply_elapsed_time(live, at)
                await self._ask_dealer(live)
            except ApiError as error:
                report_if_permanent(f"advance match {live.match.id}", error)
                live.retry_at = now() + RETRY_AFTER_MS
                # A tournament's log must account for every result, so there it is for a director to rule.
                if error.code == "game_failed" and not live.match.terms.tournament and not live.match.result:
                    with attempt(f"annul match {live.match.id}"):
                        await self._matches.append(live, at, *_ANNULMENT)

    async def _apply_elapsed_time_if_possible(self, live: LiveMatch, at: int) -> None:
        """A ruling must be able to end a match whose game fails at a time-out."""
        try:
            await self._apply_elapsed_time(live, at)
        except ApiError as error:
            if error.code != "game_failed":
                raise

    async def _apply_elapsed_time(self, live: LiveMatch, at: int) -> None:
        if live.commit_failed:
            await self._matches.reload_after_failed_commit(live)
        while True:
            match = live.match
            if outage := live.outage:
                whole = Outage(min(outage.start, self._seating_stopped_at(live) or outage.start), outage.end)
                if new_event := deadlines.give_time_back(match, whole):
                    await self._matches.append(live, outage.end, new_event)
                if live.outage is outage:
                    live.outage = None
            elif live.deadline is None or live.deadline > max(at, match.last.at):
                return
            elif match.full:
                with game_errors:
                    await self._matches.append(live, at, deadlines.flag_fall(match))
            elif self._seating_stopped_at(live) is not None:
                return
            else:
                data = successor_data(match)
                successor = await self._matches.prepare(successor_id(match.id), data) if data else None
                closed_at, new_event = deadlines.close_of_seating(match, at, successor.id if successor else None)
                await self._matches.append(live, closed_at, new_event, successor=successor)

    def _seating_stopped_at(self, live: LiveMatch) -> int | None:
        """When its players stopped being able to find the table, if they still cannot."""
        match = live.match
        since = self._watch.since(deadlines.needed_to_sit(match)) if match.status == "seating" else None
        return since if since is not None and since < match.seating_deadline else None

    async def _give_back_so_far(self, live: LiveMatch, at: int) -> None:
        """An outage that goes on is written in one piece at its end, unless another event comes first."""
        since = self._seating_stopped_at(live)
        if since is None or (at - since <= SILENCE_MS and at < live.match.seating_deadline):
            return
        if new_event := deadlines.give_time_back(live.match, Outage(since, at)):
            await self._matches.append(live, at, new_event)

    async def _ask_dealer(self, live: LiveMatch) -> None:
        while live.needs_dealer:
            new_event = await self._dealer.next_event(live.match)
            await self._matches.append(live, now(), new_event)
