"""Every series: finding one, reading its evenings, and the one way in which its events grow."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import orjson
from cachetools import LRUCache

from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.series import index, state
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.snapshots import Snapshot, snapshot_of
from fairtable_tournaments.series.state import Series

T = TypeVar("T")

MOST_CHANGES = 10_000
ENTRIES_KEPT, ENTRIES_FOR_A_SERIES = 300_000, 200
"""In memory, of all series together; and what one counts for beside its own."""
_ALWAYS = ("stopped", "copy_finished", "evening_unattended")
"""None can be repeated without an event that is capped."""
_ID = re.compile("s[0-9a-f]{24}")


class Change:
    """Events for one commit, and the series as they would leave it."""

    def __init__(self, live: "LiveSeries", by: Player | None) -> None:
        self.live, self.by = live, by
        self.discard()

    def discard(self) -> None:
        self.series, self.records, self.handed_over = self.live.series, list[EventRecord](), False

    def add(self, type: str, **data: Any) -> None:
        if self.series.version >= MOST_CHANGES and type not in _ALWAYS:
            raise ApiError("not_now", "this series has been changed too often; start a new one", "series_full")
        data |= {"at": now(), "by": self.by and {"id": self.by.id, "name": self.by.name}}
        self.series = state.apply(self.series, type, data)
        self.records.append(EventRecord(self.series.id, self.series.version, index.TOPIC + type, orjson.dumps(data)))

    def hand_over(self) -> list[EventRecord]:
        """For a tournament's commit to hold them too. That must be the last step of the change."""
        self.handed_over = True
        return self.records


class LiveSeries:
    def __init__(self, id: str, tournaments: TournamentRepository, accounts: Mapping[str, str]) -> None:
        self.series, self.lock = Series(id), asyncio.Lock()
        self._tournaments, self._accounts = tournaments, accounts
        self._snapshots: dict[str, Snapshot] = {}
        self._cached: LRUCache[Hashable, Any] = LRUCache(8)
        self._reading = asyncio.Lock()

    @property
    def size(self) -> int:
        return ENTRIES_FOR_A_SERIES + sum(map(len, self.series.lines.values()))

    async def snapshots(self, series: Series, but: str = "") -> tuple[Snapshot, ...]:
        """In the order of its evenings. Only one that has changed is read again."""
        async with self._reading:
            return tuple([await self.snapshot(evening.id) for evening in series.evenings if evening.id != but])

    async def people(self, series: Series, evenings: tuple[Snapshot, ...]) -> People:
        key = "people", series.version, len(self._accounts), evenings
        return await self.cached(key, lambda: People(series, evenings, self._accounts))

    async def people_so_far(self, series: Series, evenings: tuple[Snapshot, ...]) -> People:
        """By the evenings that are over, so that play in another changes nothing."""
        return await self.people(series, tuple(evening for evening in evenings if evening.is_over))

    async def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """`key` holds all that it depends on. It is built once however many ask, and off the event loop."""
        async with self._reading:
            if key not in self._cached:
                self._cached[key] = await asyncio.to_thread(build)
            found: T = self._cached[key]
            return found

    async def snapshot(self, id: str) -> Snapshot:
        known = self._snapshots.get(id)
        if known is None or known.seq != self._tournaments.closed_evenings.get(id):
            loaded = await self._tournaments.get(id)
            if known is None or not known.is_current(loaded):
                known = self._snapshots[id] = await snapshot_of(loaded)
        return known


class SeriesRepository:
    def __init__(self, store: EventStore, tournaments: TournamentRepository, accounts: Mapping[str, str]) -> None:
        self._store, self.tournaments, self._accounts = store, tournaments, accounts
        self._recent: LRUCache[str, LiveSeries] = LRUCache(ENTRIES_KEPT, lambda live: min(live.size, ENTRIES_KEPT))
        # Whatever is still in use is found again, so a series is never in memory twice.
        self._loaded: WeakValueDictionary[str, LiveSeries] = WeakValueDictionary()
        self._placing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, id: str) -> LiveSeries:
        live = self._live(id)
        if not live.series.version and _ID.fullmatch(id):
            async with live.lock:
                await self._catch_up(live)
        if not live.series.version:
            raise ApiError("not_found", "there is no series with that id", "no_such_series")
        self._recent[id] = live
        return live

    def new(self) -> LiveSeries:
        return self._live(f"s{secrets.token_hex(12)}")

    async def ids_with_work(self) -> list[str]:
        return [id for name in (index.COPYING, index.WEEKLY) for id, _ in await self._store.scan(name)]

    async def latest_evening(self, series: Series) -> LiveTournament | None:
        return await self.tournaments.get(series.latest.id) if series.latest else None

    async def is_director(self, series: Series, player: str) -> bool:
        if player == series.organiser.id:
            return True
        latest = await self.latest_evening(series) if player else None
        return latest is not None and latest.live.role_of(player) == "director"

    def turn_to_place(self, tournament: str) -> asyncio.Lock:
        """Held from the check that a tournament is in no series until it is in one."""
        return self._placing.setdefault(tournament, asyncio.Lock())

    @asynccontextmanager
    async def changing(self, live: LiveSeries, by: Player | None) -> AsyncIterator[Change]:
        """What is added to it is committed together. With no `by`, it is the site that acts."""
        async with live.lock:
            # An earlier change may have failed after its commit.
            await self._catch_up(live)
            yield (change := Change(live, by))
            if change.records and not change.handed_over:
                await self._store.commit(change.records)
            live.series = change.series
            for record in change.records:
                for evening, link in index.links_in(record).items():
                    self.tournaments.link_to_series(evening, link)

    def _live(self, id: str) -> LiveSeries:
        return self._loaded.setdefault(id, LiveSeries(id, self.tournaments, self._accounts))

    async def _catch_up(self, live: LiveSeries) -> None:
        for record in await self._store.read(live.series.id, after=live.series.version):
            live.series = state.apply(live.series, record.topic.removeprefix(index.TOPIC), orjson.loads(record.body))
