"""Does things at a table in a fair order: time given back, then flags, then the request, then the cards."""

import contextlib
import math
from collections.abc import Callable

from fairtable_domain.match_ids import engine_of, new_match_id, successor_id
from fairtable_engine import deadlines
from fairtable_engine.commands import NewEvent
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import replay_data, successor_data
from fairtable_engine.rulings import rule
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_record import Event
from fairtable_runtime.asyncutil import now, spawn
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc.errors import ApiError

REST = 500
"""Milliseconds that a table is left alone after the store or the dealer has failed it."""


class CommandHandler:
    def __init__(self, hall: MatchRepository, dealer: DealerClient) -> None:
        self._hall, self._dealer = hall, dealer

    async def handle(self, match_id: str, arrived: int, decide: Callable[[LiveMatch], NewEvent | Event]) -> Event:
        table = await self._hall.table(match_id)
        async with table.lock:
            await self._settle(table, arrived)
            if isinstance(outcome := decide(table), Event):
                return outcome
            event = await self._hall.append(table, arrived, outcome)
            # The request stands even if the dealer is away: `walk_round` asks it again.
            with contextlib.suppress(ApiError):
                await self._deal(table)
            return event

    async def enforce(self, match_id: str, at: int, ruling: Ruling) -> Event:
        table = await self._hall.table(match_id)
        async with table.lock:
            await self._settle(table, at)
            # A tournament opens its own replays, once the players are free.
            if replayed_here := ruling.kind == "replay" and not table.match.terms.tournament:
                ruling.next = new_match_id(engine_of(match_id))
            if isinstance(outcome := rule(table, ruling), Event):
                return outcome
            successor = await self._hall.prepare(ruling.next, replay_data(table.match)) if replayed_here else None
            event = await self._hall.append(table, at, *outcome, successor=successor)
            with contextlib.suppress(ApiError):
                await self._deal(table)
            return event

    def check_deadlines(self, at: int, outage_goes_on: bool = False) -> None:
        hall = self._hall
        if not hall.unsettled and at < hall.next_deadline:
            return
        hall.unsettled, hall.next_deadline = False, math.inf
        for table in hall.open.values():
            due = table.needs_dealer if table.deadline is None else table.deadline <= at
            if not (due or table.outage or table.in_doubt):
                hall.next_deadline = min(hall.next_deadline, table.deadline or math.inf)
                continue
            hall.unsettled = True
            if outage_goes_on and table.deadline is not None and not table.in_doubt:
                # Its time is given back in one piece: at the end, or before the next move.
                continue
            if at >= table.rests_until and not table.lock.locked():
                spawn(self._tend(table, at))

    async def _tend(self, table: LiveMatch, at: int) -> None:
        async with table.lock:
            try:
                await self._settle(table, at)
                await self._deal(table)
            except ApiError as error:
                report_if_permanent(f"advance match {table.match.id}", error)
                table.rests_until = now() + REST

    async def _settle(self, table: LiveMatch, at: int) -> None:
        if table.in_doubt:
            await self._hall.reload_after_failed_commit(table)
        while True:
            match = table.match
            if outage := table.outage:
                if draft := deadlines.time_back(match, outage):
                    await self._hall.append(table, outage.end, draft)
                if table.outage is outage:
                    table.outage = None
            elif table.deadline is None or table.deadline > max(at, match.last.at):
                return
            elif match.full:
                await self._hall.append(table, at, deadlines.flag_fall(match))
            else:
                data = successor_data(match)
                successor = await self._hall.prepare(successor_id(match.id), data) if data else None
                draft = deadlines.close_of_seating(match, successor.id if successor else None)
                await self._hall.append(table, at, draft, successor=successor)

    async def _deal(self, table: LiveMatch) -> None:
        while table.needs_dealer:
            draft = await self._dealer.owed_to(table.match)
            await self._hall.append(table, now(), draft)
