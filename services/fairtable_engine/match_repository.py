"""The engine's matches: which are in memory, and the one way in which anything is appended to them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from typing import Any

from cachetools import FIFOCache

from fairtable_domain.errors import game_not_installed, no_such_match
from fairtable_domain.site_games import game_errors
from fairtable_domain.slow_games import is_slow
from fairtable_engine import deadlines, storage
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.invitations import Invitations
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_groups import MatchGroup
from fairtable_engine.player_commands import NewEvent
from fairtable_engine.rulings import carry_time_over
from fairtable_engine.set_aside_matches import SetAsideMatches
from fairtable_engine.signer import Signer
from fairtable_engine.stored_matches import sealed_record
from fairtable_engine.table_shares import TableShares
from fairtable_record import Event, Match, Succession, advance
from fairtable_record.errors import Unknown, Unsound
from fairtable_rules import Over, rules_for
from fairtable_runtime.asyncutil import now
from fairtable_runtime.outages import Outage
from fairtable_runtime.rpc import ApiError, Retryable
from fairtable_runtime.storage import EventStore, Tracking

MAX_OPEN = 20_000
"""Of live games, and as many slow ones."""
MOST_SLOW_AT_ONCE = 100
"""After a long outage every slow game is written to, and live moves must not queue behind them all."""
MAX_FINISHED = 100
NEAR_MS = 3 * 3_600_000
CANNOT_REPLAY = ("game_not_installed", "game_failed")
_KEY_CHANGES_RECORDED = "successions-carried"

Listener = Callable[[Match], None]


class MatchRepository:
    def __init__(self, store: EventStore, dealer: DealerClient, signer: Signer, report: Callable[[str], None]) -> None:
        self._store, self._dealer, self._signer = store, dealer, signer
        self.set_aside = SetAsideMatches(store, report)
        self.open: dict[str, LiveMatch] = {}
        self.shares = TableShares()
        self.invitations = Invitations(store, self.open)
        self._finished: FIFOCache[str, LiveMatch] = FIFOCache(MAX_FINISHED)
        self._listeners: dict[str, set[Listener]] = {}
        self.live_games, self.slow_games = MatchGroup(), MatchGroup(MOST_SLOW_AT_ONCE)
        self._unloaded: set[str] = set()
        """Slow games that were open at the start, and are only on disk so far."""
        self._missed: dict[str | None, Outage] = {}
        """The outages that those have yet to be told of, by the service that was away."""
        self.all_loaded = asyncio.Event()
        """Whoever needs every open match waits for this."""

    @property
    def full(self) -> bool:
        return max(len(self.live_games.open), len(self.slow_games.open)) >= MAX_OPEN

    def group_of(self, match: Match) -> MatchGroup:
        return self.slow_games if is_slow(match.terms.clock) else self.live_games

    async def load_live_matches(self) -> None:
        """Slow games are left for later, so that however many there are, live ones go on as soon."""
        await self.set_aside.load()
        for match_id, pace in await self._store.scan(storage.OPEN):
            if pace == storage.SLOW:
                self._unloaded.add(match_id)
            else:
                await self._load_open(match_id)

    async def load_slow_matches(self) -> None:
        """One that somebody asks for meanwhile is loaded at once."""
        for match_id in list(self._unloaded):
            while match_id in self._unloaded:
                try:
                    await self._load_open(match_id)
                except Retryable:
                    await asyncio.sleep(1)
        self._missed.clear()
        self.all_loaded.set()

    async def _load_open(self, match_id: str) -> None:
        try:
            await self.get(match_id)
        except ApiError as error:
            if error.code not in CANNOT_REPLAY:
                raise
            self._unloaded.discard(match_id)
            self.set_aside.add(match_id, error)

    def add_outage(self, outage: Outage, service: str | None = None) -> None:
        """With no `service`, nobody could reach the engine."""
        if self._unloaded:
            self._missed[service] = outage.joined(self._missed.get(service))
        for live in self.open.values():
            self._owe(live, outage, service)

    def _owe(self, live: LiveMatch, outage: Outage, service: str | None) -> None:
        match = live.match
        if service and not (match.status == "seating" and service in deadlines.needed_to_sit(match)):
            return
        if not deadlines.can_spare(match, live.deadline, outage):
            live.outage = outage.joined(live.outage)
            self.group_of(match).work_pending = True

    @property
    def owes_time(self) -> bool:
        return bool(self._unloaded) or self.live_games.owes_time or self.slow_games.owes_time

    async def record_key_changes(self, then: Callable[[], Awaitable[None]]) -> None:
        """Before anybody is served, so that no open match has a receipt from a key that its record does not name.

        A crash before `then` is done has every match loaded again at the next start.
        """
        if changes := self._signer.successions[await self._store.position(_KEY_CHANGES_RECORDED) :]:
            await self.load_slow_matches()
            await self.for_each_open(lambda live: self._rekey(live, changes))
        await then()
        if changes:
            await self._store.commit([], Tracking(_KEY_CHANGES_RECORDED, len(self._signer.successions)))

    async def for_each_open(self, work: Callable[[LiveMatch], Awaitable[None]]) -> None:
        """Many share each sync, but never more than the store's queue holds."""
        matches = list(self.open.values())
        for start in range(0, len(matches), 1000):
            await asyncio.gather(*map(work, matches[start : start + 1000]))

    async def _rekey(self, live: LiveMatch, changes: Sequence[Succession]) -> None:
        if recorded := live.match.successions:
            changes = self._signer.successions_since(recorded[-1].new)
        if new_events := _rekey_events(changes):
            # Dated by the event before, it runs no clock and leaves the outage to be given back.
            await self.append(live, live.match.last.at, *new_events)

    async def get(self, match_id: str) -> LiveMatch:
        if live := self._cached(match_id):
            return live
        try:
            with game_errors:
                loaded = await storage.load(self._store, match_id)
        except Unsound as error:
            # What the rules say may show a hand.
            if isinstance(error, Unknown) and error.kind == "game":
                raise game_not_installed(error.name.strip("'")) from None
            raise ApiError("game_failed", "the game, as it is installed now, refuses this match's moves") from None
        if not loaded:
            raise no_such_match()
        return self._cached(match_id) or self._keep(loaded)

    async def get_by_request(self, request: str) -> LiveMatch | None:
        match_id = await self._store.get(storage.REQUESTS, request)
        return await self.get(match_id.decode()) if match_id else None

    async def stored_record(self, match_id: str) -> bytes:
        return await sealed_record(self._store, match_id)

    async def public_record(self, live: LiveMatch) -> bytes | None:
        """As it was last sealed before the spectator delay, so that a ruling is not shown early and hides nothing."""
        until = now() - live.match.terms.spectator_delay
        for seal in await self._store.read(storage.seal_stream(live.match.id), desc=True):
            if seal.version <= len(live.events) and live.events[seal.version - 1].at <= until:
                return b"\n".join([*(event.line() for event in live.events[: seal.version]), seal.body, b""])
        return None

    def deadline_is_near(self) -> bool:
        """An open table's week, or a slow game's days, are not worth waiting for."""
        return self.live_games.has_deadline_before(now() + NEAR_MS)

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
        group = self.slow_games if storage.is_slow_table(data) else self.live_games
        if len(group.open) >= MAX_OPEN and "follows" not in data:
            raise ApiError("full", "every table is in use; try again later")
        if rules_for(data["rules"]).chance:
            data = data | {"commitment": await self._dealer.commitment(match_id)}
        with game_errors:
            return advance(None, Event.first(match_id, now(), data))

    async def create(self, opened: Match, position: Tracking | None = None) -> LiveMatch:
        with game_errors:
            await self._store.commit(list(storage.entries_of(opened)), position)
        return self._cached(opened.id) or self._keep(LiveMatch(opened))

    async def append(self, live: LiveMatch, at: int, *new_events: NewEvent, successor: Match | None = None) -> Event:
        """Hold the match's lock. No listener is told until all the events are on disk. Gives the first."""
        rekeys = _rekey_events(self._signer.successions_since_seal(live))
        with game_errors:
            steps = _steps_after(live.match, at, (*rekeys, *new_events))
            sealed = [(step, self._signer.seal(step)) for step in ([successor] if successor else []) + steps]
            entries = [entry for step, seal in sealed for entry in storage.entries_of(step, seal)]
        try:
            await self._store.commit(entries)
        except ApiError:
            live.commit_failed = self.group_of(live.match).work_pending = True
            raise
        if successor and not self._cached(successor.id):
            self._keep(LiveMatch(successor))
        self._apply_committed(live, steps)
        return steps[len(rekeys)].last

    async def reload_after_failed_commit(self, live: LiveMatch) -> None:
        """Hold the match's lock. Applies whatever a failed commit wrote after all."""
        for entry in await self._store.read(live.match.id, after=live.match.last.seq):
            self._apply_committed(live, [advance(live.match, Event.stored(entry.body), trusted=True)])
        live.commit_failed = False

    def _apply_committed(self, live: LiveMatch, steps: Sequence[Match]) -> None:
        for match in steps:
            live.apply(match)
            for listener in self._listeners.get(match.id, ()):
                listener(match)
        (group := self.group_of(live.match)).schedule(live)
        self.shares.update(live)
        if live.match.complete:
            # Signing is deterministic, so these are the bytes just stored.
            live.seal = self._signer.seal(live.match)
            self.open.pop(live.match.id, None)
            group.open.pop(live.match.id, None)
            self._keep(live)

    def _cached(self, match_id: str) -> LiveMatch | None:
        return self.open.get(match_id) or self._finished.get(match_id)

    def _keep(self, live: LiveMatch) -> LiveMatch:
        id, group = live.match.id, self.group_of(live.match)
        if live.match.complete:
            self._finished[id] = live
        else:
            self.open[id] = group.open[id] = live
            if id in self.set_aside.stopped_at:
                self._owe(live, Outage(self.set_aside.stopped_at[id], now()), None)
        if id in self._unloaded:
            self._unloaded.remove(id)
            for service, outage in self._missed.items():
                self._owe(live, outage, service)
        group.schedule(live)
        self.shares.update(live)
        return live


def _steps_after(match: Match, at: int, new_events: Sequence[NewEvent]) -> list[Match]:
    """The match after each of these, and after whatever must follow them at once."""
    steps = list[Match]()
    for new_event in new_events:
        event = match.last.next(at, new_event.type, new_event.data)
        steps.append(match := advance(match, event, new_event.played, trusted=True))
    for new_event in carry_time_over(match) if match.time_owed else ():
        steps.append(match := advance(match, match.last.next(at, new_event.type, new_event.data)))
    if isinstance(over := match.awaiting, Over) and match.full and not match.result:
        ending = {"places": list(over.places), "reason": over.reason}
        steps.append(advance(match, match.last.next(at, "ended", ending)))
    return steps


def _rekey_events(successions: Sequence[Succession]) -> list[NewEvent]:
    return [NewEvent("rekeyed", asdict(succession)) for succession in successions]
