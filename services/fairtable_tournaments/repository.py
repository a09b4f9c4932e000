"""Every tournament: creating one, finding one, and which are kept in memory."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from fairtable_domain.site_games import game_errors
from fairtable_proto.v1.common_pb2 import Player
from fairtable_record import Event, HostKey, Unsound
from fairtable_record.missing_games import package_field
from fairtable_record.rulings import DECISIVE
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log import reducer
from fairtable_tournament_log.names import Renaming
from fairtable_tournaments import seed_secrets, staff_invitations
from fairtable_tournaments.calendars import addresses
from fairtable_tournaments.call_watchers import CallWatchers
from fairtable_tournaments.event_page.rows import PageInMemory, read_page
from fairtable_tournaments.listing import index as listing
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork, api_error_of, author, record_of
from fairtable_tournaments.log_usage import LogUsage
from fairtable_tournaments.outages import TournamentOutages
from fairtable_tournaments.registration.forms import read_form
from fairtable_tournaments.series import index as series_index
from fairtable_tournaments.site_shares import SiteShares

OPEN, CLOSED, INVOLVED, REQUESTS = "open", "closed", "involved", "requests"
CLOSED_KEPT, CLOSED_EVENINGS_KEPT = 200, 100_000
_ID = re.compile("t[0-9a-f]{24}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    yield from listing.rows(entry)
    yield from staff_invitations.rows(entry)
    yield from addresses.rows(entry)
    yield from series_index.rows(entry)
    if entry.topic in ("created", "appointed", "entered", "claimed", "signed_in"):
        event = Event.stored(entry.body)
        # The latest release lists a player's tournaments from it, and an operator may go back to that.
        if player := event.data.get("player") or (entry.topic != "entered" and event.data["by"]["player"]):
            yield IndexRow(INVOLVED, f"{player} {event.at:015} {entry.stream}", entry.stream.encode())
        if entry.topic == "created":
            yield IndexRow(OPEN, entry.stream, b"")
            yield IndexRow(REQUESTS, event.data["request"], entry.stream.encode())
    elif entry.topic == "ruled" and Event.stored(entry.body).data["kind"] in DECISIVE:
        yield IndexRow(OPEN, entry.stream, b"")
    elif entry.topic in ("signed_off", "cancelled"):
        yield IndexRow(OPEN, entry.stream, None)
        yield IndexRow(CLOSED, f"{Event.stored(entry.body).at:015} {entry.stream}", entry.stream.encode())


class TournamentRepository:
    def __init__(
        self,
        store: EventStore,
        key: HostKey,
        open_engines: Sequence[str],
        renamings: Mapping[str, Renaming],
        outages: TournamentOutages,
    ) -> None:
        self._store, self._key, self._open_engines, self._outages = store, key, open_engines, outages
        self.host_key = key.public
        self._renamings, self.given_names = renamings, ChangeFeed()
        self.open: dict[str, LiveTournament] = {}
        self.opened = Notifier()
        """Notified when `open` gains a tournament."""
        self._recent: LRUCache[str, LiveTournament] = LRUCache(CLOSED_KEPT)
        self.closed_evenings: LRUCache[str, int] = LRUCache(CLOSED_EVENINGS_KEPT)
        """The last `seq` of each, so that a series can tell that one has not changed without loading it."""
        # Whatever is still in use is found again, so a tournament is never in memory twice.
        self._loaded: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        self._creating = asyncio.Lock()
        self._inviting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.call_watchers = CallWatchers()
        self._shares = SiteShares(open_engines)

    @property
    def store(self) -> EventStore:
        return self._store

    async def reopen(self) -> None:
        for id, _ in await self._store.scan(OPEN):
            await self.get(id)
        # To the public these are open until their spectator delay has passed.
        for _, withheld in await self._store.scan(listing.WITHHELD, low=f"{now():015}"):
            await self.get(withheld.decode())

    async def get(self, id: str) -> LiveTournament:
        if (loaded := self._loaded.get(id)) is None:
            if not _ID.fullmatch(id) or not (entries := await self._store.read(id)):
                raise ApiError("no_such_tournament", "there is no tournament with that id")
            drawn = {entry.topic: entry.body for entry in await self._store.read(f"secret {id}")}
            page = PageInMemory.of(await read_page(self._store, id))
            form = await read_form(self._store, id)
            series = await series_index.link_of(self._store, id)
            loaded = self._loaded.get(id) or LiveTournament(
                self._store,
                self._key,
                self._open_engines,
                [Event.stored(e.body) for e in entries],
                drawn["secret_drawn"],
                drawn.get("seed_secret_drawn", b""),
                self._renamings,
                self.given_names,
                self.call_watchers,
                self._outages,
                self._shares,
                form.tag,
            )
            if id not in self._loaded:
                self._loaded[id], loaded.page, loaded.series = loaded, page, series
        self.retain(loaded)
        return loaded

    def link_to_series(self, id: str, series: series_index.SeriesLink | None) -> None:
        self.closed_evenings.pop(id, None)
        if loaded := self._loaded.get(id):
            loaded.series = series
            loaded.changed.notify()

    def hear_of_renamings(self, players: Collection[str]) -> None:
        for loaded in self._loaded.values():
            loaded.hear_of_renamings(players)

    async def cancelled_for(self, player: str, since: int, most: int) -> dict[str, LiveTournament]:
        """Those of the player's tournaments that were cancelled lately."""
        rows = await self._store.scan(
            listing.CANCELLED, f"{player} {since:015}", f"{player} {LAST_KEY}", limit=most, desc=True
        )
        return {id.decode(): await self.get(id.decode()) for _, id in rows}

    def turn_to_invite(self, organiser: str) -> asyncio.Lock:
        """Held from a check until its commit, so that many invitations at once cannot all pass."""
        return self._inviting.setdefault(organiser, asyncio.Lock())

    async def check_staff_invitation(self, organiser: str, player: str) -> None:
        await staff_invitations.check(self._store, (loaded.live for loaded in self.open.values()), organiser, player)

    def retain(self, loaded: LiveTournament) -> None:
        """An open tournament stays in memory, and so do the closed ones that were used last."""
        id = loaded.live.id
        if not loaded.public.closed or loaded.live.playing or loaded.live.has_orders or not loaded.live.closed:
            if id not in self.open:
                self.opened.notify()
            self.open[id] = loaded
            self._shares.keep(loaded.live)
            self._recent.pop(id, None)
            self.closed_evenings.pop(id, None)
        else:
            self.open.pop(id, None)
            self._shares.release(loaded.live)
            self._recent[id] = loaded
            if loaded.series:
                self.closed_evenings[id] = loaded.live.last.seq

    async def create(
        self,
        organiser: Player,
        approved: bool,
        settings: dict[str, Any],
        key: str,
        fill: Callable[[UnitOfWork], None] = lambda _: None,
    ) -> LiveTournament:
        """What `fill` adds is in the same commit."""
        request = hashlib.sha256(f"{organiser.id} {key or secrets.token_hex(16)}".encode()).hexdigest()
        async with self._creating:
            if earlier := await self._store.get(REQUESTS, request):
                loaded = await self.get(earlier.decode())
                if not loaded.live.created.data["terms"].items() <= settings.items():
                    raise ApiError("key_reused", "this key created a tournament with other settings; send a new key")
                return loaded
            self._shares.check_new_tournament(organiser.id, approved, len(self.open))
            seed_secret = secrets.token_bytes(32)
            data = {
                "format": reducer.FORMAT,
                "rules_version": reducer.RULES_VERSION,
                "by": author(organiser),
                "approved": approved,
                "request": request,
                "commitment": seed_secrets.first_commitment(seed_secret),
                **package_field(settings["rules"]),
            }
            created = Event.first(f"t{secrets.token_hex(12)}", now(), data | {"terms": settings})
            try:
                with game_errors:
                    tournament = reducer.from_created(created)
                work = UnitOfWork(tournament, self._open_engines, LogUsage(), self._shares, self._outages, seed_secret)
                fill(work)
            except Unsound as error:
                raise api_error_of(error) from None
            # Personal links are made from the first, which is never revealed. So the seeds have a secret of their own.
            drawn = [
                EventRecord(f"secret {created.match}", 1, "secret_drawn", secrets.token_bytes(32)),
                EventRecord(f"secret {created.match}", 2, "seed_secret_drawn", seed_secret),
            ]
            await self._store.commit([*map(record_of, (created, *work.events)), *drawn, *work.requests])
            loaded = await self.get(created.match)
            for player in loaded.live.staff:
                self.call_watchers.wake(player)
            return loaded
