"""The engine's matches: which are in memory, and the one way in which anything is appended to them."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from cachetools import FIFOCache

from fairtable_domain.errors import no_such_match
from fairtable_engine import storage
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.player_commands import NewEvent
from fairtable_engine.rulings import carry_time_over
from fairtable_engine.signer import Signer
from fairtable_record import Event, Match, Succession, advance
from fairtable_rules import Over, rules_for
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, Tracking

MAX_OPEN = 20_000
MAX_FINISHED = 100
_KEY_CHANGES_RECORDED = "successions-carried"

Listener = Callable[[Match], None]


class MatchRepository:
    def __init__(self, store: EventStore, dealer: DealerClient, signer: Signer) -> None:
        self._store, self._dealer, self._signer = store, dealer, signer
        self.open: dict[str, LiveMatch] = {}
        self._finished: FIFOCache[str, LiveMatch] = FIFOCache(MAX_FINISHED)
        self._listeners: dict[str, set[Listener]] = {}
        self.work_pending, self.next_deadline = False, math.inf
        """Unless work is pending or this time has come, the open matches need not be scanned."""

    async def load_open_matches(self) -> None:
        for match_id, _ in await self._store.scan(storage.OPEN):
            await self.get(match_id)

    async def record_key_changes(self) -> None:
        """Before anybody is served, so that no open match has a receipt from a key that its record does not name."""
        if changes := self._signer.successions[await self._store.position(_KEY_CHANGES_RECORDED) :]:
            await asyncio.gather(*(self._rekey(live, changes) for live in self.open.values()))
            await self._store.commit([], Tracking(_KEY_CHANGES_RECORDED, len(self._signer.successions)))

    async def _rekey(self, live: LiveMatch, changes: Sequence[Succession]) -> None:
        if recorded := live.match.successions:
            changes = self._signer.successions_since(recorded[-1].new)
        if new_events := _rekey_events(changes):
            # Dated by the event before, it runs no clock and leaves the outage to be given back.
            await self.append(live, live.match.last.at, *new_events)

    async def get(self, match_id: str) -> LiveMatch:
        if live := self._cached(match_id):
            return live
        if not (loaded := await storage.load(self._store, match_id)):
            raise no_such_match()
        return self._cached(match_id) or self._keep(loaded)

    async def get_by_request(self, request: str) -> LiveMatch | None:
        match_id = await self._store.get(storage.REQUESTS, request)
        return await self.get(match_id.decode()) if match_id else None

    async def public_record(self, live: LiveMatch) -> bytes | None:
        """As it was last sealed before the spectator delay, so that a ruling is not shown early and hides nothing."""
        until = now() - live.match.terms.spectator_delay
        for seal in await self._store.read(storage.seal_stream(live.match.id), desc=True):
            if seal.version <= len(live.events) and live.events[seal.version - 1].at <= until:
                return b"\n".join([*(event.line() for event in live.events[: seal.version]), seal.body, b""])
        return None

    def listen(self, match_id: str, listener: Listener) -> None:
        self._listeners.setdefault(match_id, set()).add(listener)

    def stop_listening(self, match_id: str, listener: Listener) -> None:
        listeners = self._listeners.get(match_id, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(match_id, None)

    async def prepare(self, match_id: str, data: dict[str, Any]) -> Match:
        """A new match with the dealer's commitment. It does not exist until it is committed."""
        # A match that follows another is for players who are here already, so the limit does not apply.
        if len(self.open) >= MAX_OPEN and "follows" not in data:
            raise ApiError("full", "every table is in use; try again later")
        if rules_for(data["rules"]).chance:
            data = data | {"commitment": await self._dealer.commitment(match_id)}
        return advance(None, Event.first(match_id, now(), data))

    async def create(self, opened: Match, position: Tracking | None = None) -> LiveMatch:
        await self._store.commit(list(storage.entries_of(opened)), position)
        return self._cached(opened.id) or self._keep(LiveMatch(opened))

    async def append(self, live: LiveMatch, at: int, *new_events: NewEvent, successor: Match | None = None) -> Event:
        """Hold the match's lock. No listener is told until all the events are on disk. Gives the first."""
        match, steps = live.match, list[Match]()
        rekeys = _rekey_events(self._signer.successions_since_seal(live))
        for new_event in (*rekeys, *new_events):
            steps.append(match := advance(match, match.last.next(at, new_event.type, new_event.data), new_event.played))
        for new_event in carry_time_over(match) if match.time_owed else ():
            steps.append(match := advance(match, match.last.next(at, new_event.type, new_event.data)))
        if isinstance(over := match.awaiting, Over) and match.full and not match.result:
            ending = {"places": list(over.places), "reason": over.reason}
            steps.append(advance(match, match.last.next(at, "ended", ending)))
        opened = [successor] if successor else []
        sealed = [(step, self._signer.seal(step)) for step in opened + steps]
        try:
            await self._store.commit([entry for step, seal in sealed for entry in storage.entries_of(step, seal)])
        except ApiError:
            live.commit_failed = self.work_pending = True
            raise
        if successor and not self._cached(successor.id):
            self._keep(LiveMatch(successor))
        self._apply_committed(live, steps)
        return steps[len(rekeys)].last

    async def reload_after_failed_commit(self, live: LiveMatch) -> None:
        """Hold the match's lock. Applies whatever a failed commit wrote after all."""
        for entry in await self._store.read(live.match.id, after=live.match.last.seq):
            self._apply_committed(live, [advance(live.match, Event.stored(entry.body))])
        live.commit_failed = False

    def _apply_committed(self, live: LiveMatch, steps: Sequence[Match]) -> None:
        for match in steps:
            live.apply(match)
            for listener in self._listeners.get(match.id, ()):
                listener(match)
        self._schedule(live)
        if live.match.complete:
            # Signing is deterministic, so these are the bytes just stored.
            live.seal = self._signer.seal(live.match)
            self.open.pop(live.match.id, None)
            self._keep(live)

    def _schedule(self, live: LiveMatch) -> None:
        if live.deadline is not None:
            self.next_deadline = min(self.next_deadline, live.deadline)
        elif live.needs_dealer:
            self.work_pending = True

    def _cached(self, match_id: str) -> LiveMatch | None:
        return self.open.get(match_id) or self._finished.get(match_id)

    def _keep(self, live: LiveMatch) -> LiveMatch:
        (self._finished if live.match.complete else self.open)[live.match.id] = live
        self._schedule(live)
        return live


def _rekey_events(successions: Sequence[Succession]) -> list[NewEvent]:
    return [NewEvent("rekeyed", asdict(succession)) for succession in successions]
