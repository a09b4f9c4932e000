"""The names that directors have given their entrants, for the tournaments whose tables were shown lately."""

import asyncio
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from cachetools import LRUCache
from grpc import aio

from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.tournaments_pb2 import AwaitGivenNamesRequest, ListGivenNamesRequest
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import ApiError, call
from fairtable_tournament_log.names import GivenName

MOST_TOURNAMENTS = 2000
LOAD_SECONDS, RETRY_SECONDS = 1, 5


@dataclass(slots=True)
class _Known:
    names: dict[str, GivenName] = field(default_factory=dict)
    fresh_until: float = 0
    loading: asyncio.Task[None] | None = None
    awaited_until: float = 0


class GivenNames:
    def __init__(self, tournaments: aio.Channel, on_change: Callable[[Collection[str]], None]) -> None:
        self._tournaments, self._on_change = TournamentsServiceStub(tournaments), on_change
        self._known: LRUCache[str, _Known] = LRUCache(MOST_TOURNAMENTS)

    def known(self, tournament: str) -> dict[str, GivenName]:
        """By player. It never waits, so a table does not depend on the tournaments service."""
        return self._entry(tournament).names

    async def load(self, tournaments: Collection[str]) -> None:
        """Waits a moment for those that are not known, or no longer."""
        for entry in [self._entry(tournament) for tournament in tournaments]:
            if entry.loading and (left := entry.awaited_until - monotonic()) > 0:
                await asyncio.wait([entry.loading], timeout=left)

    async def reload(self, tournament: str) -> None:
        self._expire(tournament)
        await self.load([tournament])

    async def follow(self) -> None:
        after = ""
        while True:
            try:
                changes = await call(
                    self._tournaments.AwaitGivenNames, AwaitGivenNamesRequest(after=after), HELD_DEADLINE
                )
            except ApiError as error:
                report_if_permanent("follow the entrants' names", error)
                await asyncio.sleep(0.2)
                continue
            after = changes.next
            # After a restart each is loaded when it is next shown, and not all at once.
            for tournament in list(self._known) if changes.all else ():
                self._expire(tournament)
            for tournament in set(changes.tournaments) & self._known.keys():
                self._expire(tournament)
                self._entry(tournament)

    def _expire(self, tournament: str) -> None:
        if entry := self._known.get(tournament):
            entry.fresh_until = 0

    def _entry(self, tournament: str) -> _Known:
        if (entry := self._known.get(tournament)) is None:
            entry = self._known[tournament] = _Known()
        if not entry.loading and entry.fresh_until < monotonic():
            # Nobody waits for a second try.
            entry.awaited_until = 0 if entry.fresh_until else monotonic() + LOAD_SECONDS
            entry.loading = poll_while_watched(lambda: self._load(tournament, entry))
        return entry

    async def _load(self, tournament: str, entry: _Known) -> None:
        request, before = ListGivenNamesRequest(tournament=tournament), entry.names
        try:
            # It may expire again while the answer is on its way.
            while entry.fresh_until < monotonic():
                entry.fresh_until = math.inf
                listed = await call(self._tournaments.ListGivenNames, request, wait_for_ready=False)
                entry.names = {each.player: GivenName(each.name, each.at) for each in listed.names}
        except ApiError:
            entry.fresh_until = monotonic() + RETRY_SECONDS
        finally:
            entry.loading = None
        if entry.names != before:
            self._on_change([tournament])
