"""Every tournament: creating one, finding one, and which are kept in memory."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from fairtable_proto.v1.common_pb2 import Player
from fairtable_record import Event, HostKey, Unsound
from fairtable_record.rulings import DECISIVE
from fairtable_runtime.asyncutil import now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log import reducer
from fairtable_tournament_log.names import Renaming
from fairtable_tournaments.call_watchers import CallWatchers
from fairtable_tournaments.listing import index as listing
from fairtable_tournaments.live_tournament import LiveTournament, api_error_of, author, record_of

OPEN, CLOSED, INVOLVED, REQUESTS = "open", "closed", "involved", "requests"
MOST_OPEN, MOST_OPEN_PER_ORGANISER, CLOSED_KEPT = 5000, 50, 200
_ID = re.compile("t[0-9a-f]{24}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    yield from listing.rows(entry)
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
        self, store: EventStore, key: HostKey, open_engines: Sequence[str], renamings: Mapping[str, Renaming]
    ) -> None:
        self._store, self._key, self._open_engines = store, key, open_engines
        self._renamings, self.given_names = renamings, ChangeFeed()
        self.open: dict[str, LiveTournament] = {}
        self._recent: LRUCache[str, LiveTournament] = LRUCache(CLOSED_KEPT)
        # Whatever is still in use is found again, so a tournament is never in memory twice.
        self._loaded: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        self._creating = asyncio.Lock()
        self.call_watchers = CallWatchers()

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
            secret = (await self._store.read(f"secret {id}"))[0].body
            loaded = self._loaded.get(id) or LiveTournament(
                self._store,
                self._key,
                self._open_engines,
                [Event.stored(e.body) for e in entries],
                secret,
                self._renamings,
                self.given_names,
                self.call_watchers,
            )
            self._loaded[id] = loaded
        self.retain(loaded)
        return loaded

    def hear_of_renamings(self, players: Collection[str]) -> None:
        for loaded in self._loaded.values():
            loaded.hear_of_renamings(players)

    async def cancelled_for(self, player: str, since: int, most: int) -> dict[str, LiveTournament]:
        """Those of the player's tournaments that were cancelled lately."""
        rows = await self._store.scan(
            listing.CANCELLED, f"{player} {since:015}", f"{player} {LAST_KEY}", limit=most, desc=True
        )
        return {id.decode(): await self.get(id.decode()) for _, id in rows}

    def retain(self, loaded: LiveTournament) -> None:
        """An open tournament stays in memory, and so do the closed ones that were used last."""
        id = loaded.live.id
        if not loaded.public.closed or loaded.live.playing or loaded.live.has_orders or not loaded.live.closed:
            self.open[id] = loaded
            self._recent.pop(id, None)
        else:
            self.open.pop(id, None)
            self._recent[id] = loaded

    async def create(self, organiser: Player, approved: bool, settings: dict[str, Any], key: str) -> LiveTournament:
        request = hashlib.sha256(f"{organiser.id} {key or secrets.token_hex(16)}".encode()).hexdigest()
        async with self._creating:
            if earlier := await self._store.get(REQUESTS, request):
                loaded = await self.get(earlier.decode())
                if not loaded.live.created.data["terms"].items() <= settings.items():
                    raise ApiError("key_reused", "this key created a tournament with other settings; send a new key")
                return loaded
            self._check_room(organiser)
            data = {
                "format": reducer.FORMAT,
                "rules_version": reducer.RULES_VERSION,
                "by": author(organiser),
                "approved": approved,
                "request": request,
            }
            created = Event.first(f"t{secrets.token_hex(12)}", now(), data | {"terms": settings})
            try:
                reducer.from_created(created)
            except Unsound as error:
                raise api_error_of(error) from None
            # Personal links are made from it, so it stays out of the log, which is public.
            secret = EventRecord(f"secret {created.match}", 1, "secret_drawn", secrets.token_bytes(32))
            await self._store.commit([record_of(created), secret])
            loaded = await self.get(created.match)
            self.call_watchers.wake(organiser.id)
            return loaded

    def _check_room(self, organiser: Player) -> None:
        if len(self.open) >= MOST_OPEN:
            raise ApiError("full", "the site has no room for another tournament; try again later")
        own = [loaded for loaded in self.open.values() if loaded.live.organiser == organiser.id]
        if sum(not loaded.live.closed for loaded in own) >= MOST_OPEN_PER_ORGANISER:
            detail = f"you have {MOST_OPEN_PER_ORGANISER} open tournaments; sign one off or cancel it"
            raise ApiError("not_now", detail, "too_many")
