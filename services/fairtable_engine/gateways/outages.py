"""Clocks run only while the gateways are alive, so nobody loses on time through the host's fault."""

import asyncio
import contextlib

from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.deadlines import TO_FIND_A_TOURNAMENT_TABLE
from fairtable_engine.gateways.liveness import MAX_SILENCE_MS, GatewayLiveness
from fairtable_engine.match_repository import MatchRepository
from fairtable_runtime.asyncutil import now
from fairtable_runtime.outages import Outage, OutageWatch
from fairtable_runtime.rpc import Retryable
from fairtable_runtime.storage import EventStore, Tracking

CHECK_EVERY_MS = 50
SAVE_EVERY_SECONDS, RESTING_SAVE_SECONDS = 0.5, 2
SLOW_SAVE_EVERY_MS = 60_000
"""While only slow games' clocks run."""
_LAST_CONTACT, _GATEWAYS = "last-heard", "gateways"
_COUNT_BASE = 1000
"""A position can only grow, so the number of gateways is kept in the last digits of a time."""


class OutageTracker:
    def __init__(
        self, store: EventStore, matches: MatchRepository, handler: CommandHandler, watch: OutageWatch
    ) -> None:
        self._store, self._matches, self._handler, self._watch = store, matches, handler, watch
        watch.on_end(lambda service, outage: matches.add_outage(outage, service))
        self.last_contact = 0
        """The time to give another service's command, which must not run the clocks on through an outage."""
        self._saved_contact = self._checked_at = self._saved_count = self._rest_ms = 0
        self._cut_off, self._gateways = True, GatewayLiveness()

    async def load(self) -> None:
        self.last_contact = self._saved_contact = await self._store.position(_LAST_CONTACT)
        self._gateways.expected = self._saved_count = await self._store.position(_GATEWAYS) % _COUNT_BASE

    def note_contact(self, stream: object = None, unchecked_ms: int = 0, rest_ms: int = 0) -> int:
        """Call whenever anything comes from a gateway. Gives the time of its arrival."""
        at = now()
        if stream:
            self._gateways.mark_alive(stream, at, unchecked_ms, rest_ms)
        if self._store.failing:
            # Nobody can move while the store fails, so that is an outage too.
            self.last_contact, self._cut_off = self._saved_contact, True
        if self._cut_off or at - self.last_contact > MAX_SILENCE_MS + self._rest_ms:
            self._matches.add_outage(Outage(self.last_contact, at))
            self._gateways.restart_grace()
        self.last_contact, self._cut_off = at, False
        # A unary call does not end the stream's rest.
        self._rest_ms = rest_ms if stream else self._rest_ms
        if abs(at - self._checked_at) >= CHECK_EVERY_MS:
            self._checked_at = at
            if since := self._gateways.missing_since(at):
                self._matches.add_outage(Outage(since, at))
            self._handler.check_deadlines(at, outage_goes_on=bool(since))
        return at

    def disconnected(self, stream: object) -> None:
        self._gateways.remove(stream)
        self._cut_off = self._cut_off or self._gateways.empty

    async def run(self) -> None:
        """Stores the time of the last contact with a gateway: after a crash, that is when the outage began."""
        while True:
            await asyncio.sleep(RESTING_SAVE_SECONDS if self._rest_ms else SAVE_EVERY_SECONDS)
            if (count := self._gateways.expected) != self._saved_count and max(count, self._saved_count) > 1:
                with contextlib.suppress(Retryable):
                    await self._store.commit([], Tracking(_GATEWAYS, now() * _COUNT_BASE + count))
                    self._saved_count = count
            open_matches, seen = self._matches.open.values(), self.last_contact
            # The stored time must not pass an outage that is not yet in every record.
            away_since = self._watch.since(TO_FIND_A_TOURNAMENT_TABLE)
            if away_since is not None and any(live.match.status == "seating" for live in open_matches):
                seen = min(seen, away_since)
            if self._worth_saving(seen) and not self._matches.owes_time:
                with contextlib.suppress(Retryable):
                    await self._matches.set_aside.save(self._saved_contact)
                    await self._store.commit([], Tracking(_LAST_CONTACT, seen))
                    self._saved_contact = seen

    def _worth_saving(self, seen: int) -> bool:
        unsaved = seen - self._saved_contact
        if unsaved > 0 and self._matches.live_games.has_deadline:
            return True
        return unsaved >= SLOW_SAVE_EVERY_MS and self._matches.slow_games.has_deadline
