"""One tournament in memory, and the one way in which its log grows."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import orjson
from cachetools import LRUCache

from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Event, HostKey, Unsound
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.rpc.errors import HTTP_STATUS, ApiError
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_tournament_log import reducer
from fairtable_tournament_log.names import Renaming
from fairtable_tournament_log.state import InvalidTransition, NeedsUpgrade, Tournament
from fairtable_tournaments.call_watchers import CallWatchers
from fairtable_tournaments.listing import index
from fairtable_tournaments.standings_cache import Scoreboard, StandingsCache
from fairtable_tournaments.views import tag_of

_NAMING = ("claimed", "signed_in", "edited", "merged", "removed")
"""The events that can change which name a director has given to a player."""


def record_of(event: Event) -> EventRecord:
    return EventRecord(event.match, event.seq, event.type, event.line())


def author(player: Player) -> dict[str, str]:
    return {"player": player.id, "name": player.name}


def api_error_of(error: Unsound) -> ApiError:
    if not isinstance(error, InvalidTransition):
        return ApiError("bad_tournament", str(error))
    if error.reason in HTTP_STATUS:
        return ApiError(error.reason, str(error))
    return ApiError("not_now", str(error), error.reason, error.params)


class UnitOfWork:
    """Events for one commit, and the tournament as they would leave it."""

    def __init__(self, tournament: Tournament, open_engines: Sequence[str]) -> None:
        self.tournament, self.open_engines = tournament, open_engines
        self.at = max(now(), tournament.last.at)
        self.events: list[Event] = []
        self.requests: list[EventRecord] = []

    def add(self, type: str, by: Player | None, **data: Any) -> None:
        event = self.tournament.last.next(self.at, type, {"by": by and author(by)} | data)
        try:
            reducer.apply(self.tournament, event)
        except NeedsUpgrade:
            # A log that was begun under older rules keeps them until something needs the newer.
            self.add("upgraded", None, rules_version=reducer.RULES_VERSION)
            self.add(type, by, **data)
        else:
            self.events.append(event)


class LiveTournament:
    def __init__(
        self,
        store: EventStore,
        key: HostKey,
        open_engines: Sequence[str],
        events: Sequence[Event],
        secret: bytes,
        renamings: Mapping[str, Renaming],
        given_names: ChangeFeed,
        call_watchers: CallWatchers,
    ) -> None:
        self._store, self._key, self.events, self.secret = store, key, list(events), secret
        self._open_engines, self._call_watchers = open_engines, call_watchers
        self._renamings, self._given_names, self._renamed = renamings, given_names, 0
        self._names_tags: LRUCache[int, str] = LRUCache(4)
        self.live = self._fold(events)
        """All that is on disk."""
        self._working: Tournament | None = None
        """Runs ahead of the disk, and only under the lock."""
        self._delayed: Tournament | None = None
        self._commit_unknown = False
        self.lock, self.changed = asyncio.Lock(), Notifier()
        self._standings = StandingsCache(), StandingsCache()

    @property
    def public(self) -> Tournament:
        """Once play has started, the public is kept behind by the spectator delay."""
        delay = self.live.settings.spectator_delay
        if not delay or not self.live.started_at:
            return self.live
        public = self._delayed = self._delayed or self._fold(self.events[:1])
        shown_until = now() - delay
        while public.last.seq < len(self.events):
            event = self.events[public.last.seq]
            if public.started_at and event.at > shown_until:
                break
            reducer.apply(public, event)
        return public

    @property
    def version(self) -> tuple[int, ...]:
        """Changes whenever a view may have."""
        return self.live.last.seq, self.public.last.seq, self._renamed

    def hear_of_renamings(self, players: Collection[str]) -> None:
        if not (self.live.holders.keys().isdisjoint(players) and self.live.staff.keys().isdisjoint(players)):
            self._renamed += 1
            self._names_tags.clear()
            self.changed.notify()

    def names_tag(self, seen: Tournament) -> str:
        if (seq := seen.last.seq) not in self._names_tags:
            renamings = filter(None, map(self._renamings.get, (*seen.holders, *seen.staff)))
            self._names_tags[seq] = tag_of(repr(list(renamings)).encode())
        return self._names_tags[seq]

    def seen_by(self, reader: str) -> Tournament:
        return self.live if self.live.is_official(reader) else self.public

    async def scores_of(self, tournament: Tournament) -> Scoreboard:
        return await self._standings[tournament is self.live].board(tournament)

    @asynccontextmanager
    async def unit_of_work(self) -> AsyncIterator[UnitOfWork]:
        """What is added to it is committed together, and shown to nobody until then."""
        async with self.lock:
            if self._commit_unknown:
                stored = await self._store.read(self.live.id, after=len(self.events))
                self._apply([Event.stored(entry.body) for entry in stored])
                self._commit_unknown = False
            work = UnitOfWork(self._working or self._fold(self.events), self._open_engines)
            try:
                yield work
                if work.events:
                    listing = index.records(self.live, work.tournament)
                    self._commit_unknown = True
                    await self._store.commit(
                        [*map(record_of, work.events), *work.requests, *self._seal(work.tournament), *listing]
                    )
                    self._commit_unknown = False
                    self._apply(work.events)
            except Unsound as error:
                raise api_error_of(error) from None
            finally:
                current = work.tournament.last.hash == self.live.last.hash
                self._working = work.tournament if current and not self.live.closed else None

    async def sealed_log(self, seen: Tournament) -> bytes:
        seq = seen.last.seq
        if not seen.at_rest:
            raise ApiError("not_now", "the log is sealed once play is over", "not_finished")
        (seal,) = await self._store.read(f"seal {seen.id}", after=seq - 1, upto=seq)
        return b"\n".join([*(event.line() for event in self.events[:seq]), seal.body, b""])

    def _seal(self, tournament: Tournament) -> list[EventRecord]:
        if not tournament.at_rest:
            return []
        last = tournament.last
        seal = orjson.dumps(self._key.seal(last, last.at))
        fact = Fact(at=last.at, public_at=last.at + tournament.settings.spectator_delay, seal=seal)
        return [EventRecord(f"seal {last.match}", last.seq, "sealed", seal, fact)]

    def _apply(self, events: Sequence[Event]) -> None:
        with self._call_watchers.changing(self.live):
            for event in events:
                reducer.apply(self.live, event)
        self.events += events
        if any(event.type in _NAMING for event in events):
            self._given_names.add([self.live.id])
        self.changed.notify()

    def _fold(self, events: Sequence[Event]) -> Tournament:
        tournament = reducer.from_created(events[0])
        tournament.renamings = self._renamings
        for event in events[1:]:
            reducer.apply(tournament, event)
        return tournament
