"""The engine's tables: which are in memory, and the one way in which anything is appended to them."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from eventsourcing.persistence import Tracking

from fairtable_domain.errors import no_such_match
from fairtable_engine import storage
from fairtable_engine.commands import NewEvent
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.signer import Signer
from fairtable_record import Event, Match, Succession, advance
from fairtable_rules import Over, rules_for
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore

MOST_OPEN = 20_000
FINISHED_KEPT = 100
_CARRIED = "successions-carried"

Listener = Callable[[Match], None]


class MatchRepository:
    def __init__(self, store: EventStore, dealer: DealerClient, notary: Signer) -> None:
        self._store, self._dealer, self._notary = store, dealer, notary
        self.open: dict[str, LiveMatch] = {}
        self._finished: OrderedDict[str, LiveMatch] = OrderedDict()
        self._listeners: dict[str, set[Listener]] = {}
        self.unsettled, self.next_deadline = False, math.inf
        """Unless a table is owed something or this time has come, nobody need walk round them all."""

    async def reopen(self) -> None:
        for match_id, _ in await self._store.scan(storage.OPEN):
            await self.table(match_id)

    async def carry_successions(self) -> None:
        """Before anybody is served, so that no open match has a receipt from a key that its record does not name."""
        if news := self._notary.successions[await self._store.position(_CARRIED) :]:
            await asyncio.gather(*(self._rekey(table, news) for table in self.open.values()))
            await self._store.commit([], Tracking(_CARRIED, len(self._notary.successions)))

    async def _rekey(self, table: LiveMatch, news: Sequence[Succession]) -> None:
        if carried := table.match.successions:
            news = self._notary.successions_since(carried[-1].new)
        if drafts := _rekeyings(news):
            # Dated by the event before, it runs no clock and leaves the outage to be given back.
            await self.append(table, table.match.last.at, *drafts)

    async def table(self, match_id: str) -> LiveMatch:
        if table := self._in_memory(match_id):
            return table
        if not (loaded := await storage.load(self._store, match_id)):
            raise no_such_match()
        return self._in_memory(match_id) or self._place(loaded)

    async def requested(self, request: str) -> LiveMatch | None:
        match_id = await self._store.get(storage.REQUESTS, request)
        return await self.table(match_id.decode()) if match_id else None

    def listen(self, match_id: str, listener: Listener) -> None:
        self._listeners.setdefault(match_id, set()).add(listener)

    def stop_listening(self, match_id: str, listener: Listener) -> None:
        listeners = self._listeners.get(match_id, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(match_id, None)

    async def prepare(self, match_id: str, data: dict[str, Any]) -> Match:
        """A new match with the dealer's commitment. It does not exist until it is committed."""
        # A table that follows another is owed to players who are here already.
        if len(self.open) >= MOST_OPEN and "follows" not in data:
            raise ApiError("full", "every table is in use; try again later")
        if rules_for(data["rules"]).chance:
            data = data | {"commitment": await self._dealer.commitment(match_id)}
        return advance(None, Event.first(match_id, now(), data))

    async def open_table(self, opened: Match, position: Tracking | None = None) -> LiveMatch:
        await self._store.commit(list(storage.entries_of(opened)), position)
        return self._in_memory(opened.id) or self._place(LiveMatch(opened))

    async def append(self, table: LiveMatch, at: int, *drafts: NewEvent, successor: Match | None = None) -> Event:
        """Hold the table's lock. Nobody hears of the events until all are on disk. Gives the first."""
        match, steps = table.match, list[Match]()
        rekeyings = _rekeyings(self._notary.successions_since_seal(table))
        for draft in (*rekeyings, *drafts):
            steps.append(match := advance(match, match.last.next(at, draft.type, draft.data), draft.tried))
        if isinstance(over := match.awaiting, Over) and match.full and not match.result:
            ending = {"places": list(over.places), "reason": over.reason}
            steps.append(advance(match, match.last.next(at, "ended", ending)))
        opened = [successor] if successor else []
        sealed = [(step, self._notary.seal(step)) for step in opened + steps]
        try:
            await self._store.commit([entry for step, seal in sealed for entry in storage.entries_of(step, seal)])
        except ApiError:
            table.in_doubt = self.unsettled = True
            raise
        if successor and not self._in_memory(successor.id):
            self._place(LiveMatch(successor))
        self._announce(table, steps)
        return steps[len(rekeyings)].last

    async def reload_after_failed_commit(self, table: LiveMatch) -> None:
        """Hold the table's lock. Takes in whatever a failed commit wrote after all."""
        for entry in await self._store.read(table.match.id, after=table.match.last.seq):
            self._announce(table, [advance(table.match, Event.stored(entry.body))])
        table.in_doubt = False

    def _announce(self, table: LiveMatch, steps: Sequence[Match]) -> None:
        for match in steps:
            table.move_to(match)
            for listener in self._listeners.get(match.id, ()):
                listener(match)
        self._mind(table)
        if table.match.complete:
            # Signing is deterministic, so these are the bytes just stored.
            table.seal = self._notary.seal(table.match)
            self.open.pop(table.match.id, None)
            self._place(table)

    def _mind(self, table: LiveMatch) -> None:
        if table.deadline is not None:
            self.next_deadline = min(self.next_deadline, table.deadline)
        elif table.needs_dealer:
            self.unsettled = True

    def _in_memory(self, match_id: str) -> LiveMatch | None:
        return self.open.get(match_id) or self._finished.get(match_id)

    def _place(self, table: LiveMatch) -> LiveMatch:
        (self._finished if table.match.complete else self.open)[table.match.id] = table
        self._mind(table)
        if len(self._finished) > FINISHED_KEPT:
            self._finished.popitem(last=False)
        return table


def _rekeyings(successions: Sequence[Succession]) -> list[NewEvent]:
    return [NewEvent("rekeyed", asdict(succession)) for succession in successions]
