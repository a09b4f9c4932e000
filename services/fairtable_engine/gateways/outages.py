"""Clocks run only while the gateways are heard, so nobody loses on time through the host's fault."""

import asyncio
import contextlib

from eventsourcing.persistence import Tracking

from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways.liveness import SILENCE, GatewayLiveness
from fairtable_engine.live_match import Outage
from fairtable_engine.match_repository import MatchRepository
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage.event_store import EventStore

WALK_EVERY = 50
SAVE_EVERY = 0.5
_MARK, _GATEWAYS = "last-heard", "gateways"
_COUNTS = 1000
"""A position can only grow, so the number of gateways is kept in the last digits of a time."""


class OutageTracker:
    def __init__(self, store: EventStore, hall: MatchRepository, steward: CommandHandler) -> None:
        self._store, self._hall, self._steward = store, hall, steward
        self._heard = self._saved = self._walked = self._counted = 0
        self._cut_off, self._gateways = True, GatewayLiveness()

    async def recall(self) -> None:
        self._heard = self._saved = await self._store.position(_MARK)
        self._gateways.expected = self._counted = await self._store.position(_GATEWAYS) % _COUNTS

    @property
    def last_heard(self) -> int:
        """The time for what another service asks: it must not run the clocks on through an outage."""
        return self._heard

    def hear(self, link: object = None) -> int:
        """Call whenever anything comes from a gateway. Gives the time of its arrival."""
        at = now()
        if link:
            self._gateways.hear(link, at)
        if self._store.failing:
            # Nobody can move while the store fails, so that is an outage too.
            self._heard, self._cut_off = self._saved, True
        if self._cut_off or at - self._heard > SILENCE:
            self._owe(self._heard, at)
            self._gateways.excuse()
        self._heard, self._cut_off = at, False
        if abs(at - self._walked) >= WALK_EVERY:
            self._walked = at
            if since := self._gateways.missing_since(at):
                self._owe(since, at)
            self._steward.check_deadlines(at, outage_goes_on=bool(since))
        return at

    def unlinked(self, link: object) -> None:
        self._gateways.lose(link)
        self._cut_off = self._cut_off or self._gateways.empty

    def _owe(self, start: int, end: int) -> None:
        self._hall.unsettled = True
        for table in self._hall.open.values():
            table.outage = Outage(min(start, table.outage.start) if table.outage else start, end)

    async def run(self) -> None:
        """Keeps on disk when a gateway was last heard: after a crash, that is when the outage began."""
        while True:
            await asyncio.sleep(SAVE_EVERY)
            if (count := self._gateways.expected) != self._counted and max(count, self._counted) > 1:
                with contextlib.suppress(Retryable):
                    await self._store.commit([], Tracking(_GATEWAYS, now() * _COUNTS + count))
                    self._counted = count
            tables, heard = self._hall.open.values(), self._heard
            # The mark must not pass an outage that is not yet in every record.
            owing = any(table.outage for table in tables)
            if heard > self._saved and not owing and any(table.deadline for table in tables):
                with contextlib.suppress(Retryable):
                    await self._store.commit([], Tracking(_MARK, heard))
                    self._saved = heard
