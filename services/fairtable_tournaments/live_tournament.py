"""One tournament in memory, and the one way in which its log grows."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import orjson
from cachetools import LRUCache

from fairtable_api.tournaments.responses import HoldUp
from fairtable_domain.errors import game_not_installed
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Event, HostKey, Receipt, Unsound
from fairtable_runtime.asyncutil import Notifier, monotonic, now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.rpc.errors import HTTP_STATUS, ApiError
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log import reducer
from fairtable_tournament_log.names import Renaming
from fairtable_tournament_log.state import InvalidTransition, NeedsUpgrade, Tournament
from fairtable_tournaments import dated_notices, notice_facts, seed_secrets, stage_notices
from fairtable_tournaments.call_watchers import CallWatchers
from fairtable_tournaments.event_page.rows import PageInMemory
from fairtable_tournaments.listing import index
from fairtable_tournaments.log_usage import LogUsage
from fairtable_tournaments.outages import TournamentOutages
from fairtable_tournaments.registration import answers
from fairtable_tournaments.registration import notices as entry_notices
from fairtable_tournaments.series.index import SeriesLink
from fairtable_tournaments.site_shares import SiteShares
from fairtable_tournaments.standings_cache import Scoreboard, StandingsCache
from fairtable_tournaments.views import tag_of

_NEED_THE_GAME = frozenset(
    {"amended", "entered", "started", "paired", "published", "board_reopened", "play_off_ordered", "time_accepted"}
)
"""Without its game a tournament can still be read, cancelled or signed off, but does not go on."""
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

    def __init__(
        self,
        tournament: Tournament,
        open_engines: Sequence[str],
        usage: LogUsage,
        shares: SiteShares,
        outages: TournamentOutages,
        seed_secret: bytes,
    ) -> None:
        self._outages, self._seed_secret = outages, seed_secret
        self.tournament, self.open_engines, self.usage, self.shares = tournament, open_engines, usage, shares
        self.at = max(now(), tournament.last.at)
        self.events: list[Event] = []
        self.requests: list[EventRecord] = []
        self.erasable: list[IndexRow] = []
        self.in_outage = False
        """The tournament's deadline has come, but waits for an outage to end."""

    def players_are_cut_off(self) -> bool:
        return self._outages.keeps_players_from_tables(self.tournament)

    def closing_waits(self) -> bool:
        return self._outages.holds_up_closing(self.tournament)

    def next_seed(self) -> int:
        return seed_secrets.next_seed(self.tournament, self._seed_secret)

    def add(self, type: str, by: Player | None, **data: Any) -> None:
        if type in _NEED_THE_GAME and (absent := self.tournament.settings.absent_rules):
            raise game_not_installed(absent.id)
        if by:
            data = self.usage.admitted(self.tournament, by.id, type, data)
        revealed = seed_secrets.revealed_by(type, self.tournament, self._seed_secret)
        event = self.tournament.last.next(self.at, type, {"by": by and author(by)} | data | revealed)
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
        seed_secret: bytes,
        renamings: Mapping[str, Renaming],
        given_names: ChangeFeed,
        call_watchers: CallWatchers,
        outages: TournamentOutages,
        shares: SiteShares,
        questions: str | None,
    ) -> None:
        self._store, self._key, self.events, self.secret = store, key, list(events), secret
        self._open_engines, self._call_watchers, self._seed_secret = open_engines, call_watchers, seed_secret
        self._renamings, self._given_names, self._renamed = renamings, given_names, 0
        self._names_tags: LRUCache[int, str] = LRUCache(4)
        self.usage, self.shares = LogUsage(), shares
        self.live = self._fold(events[:1])
        """All that is on disk."""
        self._advance_live(events[1:])
        self._working: Tournament | None = None
        """Runs ahead of the disk, and only under the lock."""
        self._delayed: Tournament | None = None
        self.commit_unknown = False
        """A commit is under way, or its caller left. The next unit of work finds out what is on disk."""
        self.lock, self.changed = asyncio.Lock(), Notifier()
        self._standings = StandingsCache(), StandingsCache()
        self.outages = outages
        self.hold_up: HoldUp | None = None
        self.questions = questions
        """The tag of what is asked on entry, if anything is."""
        self.page = PageInMemory()
        self.series: SeriesLink | None = None
        outages.follow(self)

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
    def version(self) -> tuple[object, ...]:
        """Changes whenever a view may have."""
        return (
            self.live.last.seq,
            self.public.last.seq,
            self._renamed,
            self.hold_up,
            self.series,
            self.questions,
            self.page,
        )

    def version_of(self, reader: str) -> tuple[int, int]:
        """Changes with the log as far as that reader is shown it, and with its names."""
        return self.seen_by(reader).last.seq, self._renamed

    async def wait_for_change(self, read: Callable[[], object], known: object, until: float) -> None:
        """Until `read` gives something else than `known`, or `monotonic()` reaches `until`."""
        while (left := until - monotonic()) > 0 and read() == known:
            if (shown := self.public.last.seq) < len(self.events):
                # Nothing notifies us when a delayed event becomes public.
                left = min(left, (self.events[shown].at + self.live.settings.spectator_delay - now()) / 1000)
            await self.changed.wait(left)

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

    def require_director(self, player: str) -> None:
        if self.live.role_of(player) != "director":
            raise ApiError("forbidden", "in this tournament that is for its directors")

    def seen_by(self, reader: str) -> Tournament:
        return self.live if self.live.is_official(reader) else self.public

    def receipt(self, event: Event) -> Receipt:
        return self._key.receipt(event)

    async def scores_of(self, tournament: Tournament) -> Scoreboard:
        return await self._standings[tournament is self.live].board(tournament)

    @asynccontextmanager
    async def unit_of_work(self) -> AsyncIterator[UnitOfWork]:
        """What is added to it is committed together, and shown to nobody until then."""
        async with self.lock:
            if self.commit_unknown:
                stored = await self._store.read(self.live.id, after=len(self.events))
                self._apply([Event.stored(entry.body) for entry in stored])
                self.commit_unknown = False
            working = self._working or self._fold(self.events)
            work = UnitOfWork(working, self._open_engines, self.usage, self.shares, self.outages, self._seed_secret)
            try:
                self.outages.give_back(work)
                yield work
                work.erasable += await answers.rows_following(self._store, work.tournament, work.events)
                if work.events:
                    work.requests += entry_notices.records(self.live, work.tournament, work.events)
                    work.requests += dated_notices.records(self.live, work.tournament, work.events)
                    work.requests += stage_notices.records(self.live, work.tournament)
                    listing = index.records(self.live, work.tournament)
                    work.requests[:0] = notice_facts.records(self.live, work.tournament, work.events)
                    self.commit_unknown = True
                    await self._store.commit(
                        [*map(record_of, work.events), *work.requests, *self._seal(work.tournament), *listing],
                        erasable=work.erasable,
                    )
                    self.commit_unknown = False
                    self._apply(work.events)
                elif work.erasable:
                    await self._store.commit([], erasable=work.erasable)
            except Unsound as error:
                raise api_error_of(error) from None
            finally:
                current = work.tournament.last.hash == self.live.last.hash
                self._working = work.tournament if current and not self.live.closed else None
                if self.commit_unknown:
                    self.changed.notify()

    async def sealed_log(self, seen: Tournament, after: int = 0, most: int = 0) -> bytes:
        """Or else `most` of its events, the first being the one after `after`. The last part ends with the seal."""
        seq = seen.last.seq
        if not seen.at_rest:
            raise ApiError("not_now", "the log is sealed once play is over", "not_finished")
        if most and after + most < seq:
            return b"".join(event.line() + b"\n" for event in self.events[after : after + most])
        (seal,) = await self._store.read(f"seal {seen.id}", after=seq - 1, upto=seq)
        return b"\n".join([*(event.line() for event in self.events[after:seq]), seal.body, b""])

    def _seal(self, tournament: Tournament) -> list[EventRecord]:
        if not tournament.at_rest:
            return []
        last = tournament.last
        seal = orjson.dumps(self._key.seal(last, last.at))
        fact = Fact(at=last.at, public_at=last.at + tournament.settings.spectator_delay, seal=seal)
        return [EventRecord(f"seal {last.match}", last.seq, "sealed", seal, fact)]

    def _apply(self, events: Sequence[Event]) -> None:
        with self._call_watchers.changing(self.live):
            self._advance_live(events)
        self.events += events
        self.outages.follow(self)
        if any(event.type in _NAMING for event in events):
            self._given_names.add([self.live.id])
        self.changed.notify()

    def _advance_live(self, events: Sequence[Event]) -> None:
        for event in events:
            reducer.apply(self.live, event)
            self.usage.note(self.live, event)
        self.shares.count_tables(self.live)

    def _fold(self, events: Sequence[Event]) -> Tournament:
        tournament = reducer.from_stored(events[0])
        tournament.renamings = self._renamings
        for event in events[1:]:
            reducer.apply(tournament, event)
        return tournament
