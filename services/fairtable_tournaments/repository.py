"""Every tournament: founding one, finding one, and which are kept in memory."""

import asyncio
import hashlib
import re
import secrets
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

from fairtable_proto.v1.common_pb2 import Player
from fairtable_record import Event, HostKey, Unsound
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log import reducer
from fairtable_tournament_log.events.rulings import DECISIVE
from fairtable_tournaments.live_tournament import LiveTournament, entry_of, refusal_of, signature

OPEN, CLOSED, INVOLVED, REQUESTS = "open", "closed", "involved", "requests"
MOST_OPEN, MOST_OPEN_A_FOUNDER, CLOSED_KEPT = 5000, 50, 200
_ID = re.compile("t[0-9a-f]{24}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in ("created", "appointed", "entered", "claimed"):
        event = Event.stored(entry.body)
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
    def __init__(self, store: EventStore, key: HostKey) -> None:
        self._store, self._key = store, key
        self.open: dict[str, LiveTournament] = {}
        self._recent: OrderedDict[str, LiveTournament] = OrderedDict()
        # Whatever is still in use is found again, so a tournament is never in memory twice.
        self._loaded: WeakValueDictionary[str, LiveTournament] = WeakValueDictionary()
        self._founding = asyncio.Lock()

    async def reopen(self) -> None:
        for id, _ in await self._store.scan(OPEN):
            await self.sitting(id)

    async def sitting(self, id: str) -> LiveTournament:
        if (sitting := self._loaded.get(id)) is None:
            if not _ID.fullmatch(id) or not (entries := await self._store.read(id)):
                raise ApiError("no_such_tournament", "there is no tournament with that id")
            secret = (await self._store.read(f"secret {id}"))[0].body
            sitting = self._loaded.get(id) or LiveTournament(
                self._store, self._key, [Event.stored(e.body) for e in entries], secret
            )
            self._loaded[id] = sitting
        self.shelve(sitting)
        return sitting

    def shelve(self, sitting: LiveTournament) -> None:
        id = sitting.live.id
        if not sitting.public.closed or sitting.live.playing or not sitting.live.closed:
            self.open[id] = sitting
            self._recent.pop(id, None)
            return
        self.open.pop(id, None)
        self._recent[id] = sitting
        self._recent.move_to_end(id)
        if len(self._recent) > CLOSED_KEPT:
            self._recent.popitem(last=False)

    async def create(self, founder: Player, approved: bool, terms: dict[str, Any], key: str) -> LiveTournament:
        request = hashlib.sha256(f"{founder.id} {key or secrets.token_hex(16)}".encode()).hexdigest()
        async with self._founding:
            if earlier := await self._store.get(REQUESTS, request):
                sitting = await self.sitting(earlier.decode())
                if sitting.live.created.data["terms"] != terms:
                    raise ApiError("key_reused", "this key founded a tournament with other terms; send a new key")
                return sitting
            self._check_room(founder)
            data = {"format": reducer.FORMAT, "by": signature(founder), "approved": approved, "request": request}
            created = Event.first(f"t{secrets.token_hex(12)}", now(), data | {"terms": terms})
            try:
                reducer.from_created(created)
            except Unsound as error:
                raise refusal_of(error) from None
            # Personal links are made from it, so it stays out of the minutes, which are public.
            secret = EventRecord(f"secret {created.match}", 1, "secret_drawn", secrets.token_bytes(32))
            await self._store.commit([entry_of(created), secret])
            return await self.sitting(created.match)

    async def lately_closed(self, limit: int) -> list[LiveTournament]:
        return [await self.sitting(id.decode()) for _, id in await self._store.scan(CLOSED, limit=limit, desc=True)]

    async def involving(self, player: str, limit: int) -> list[LiveTournament]:
        rows = await self._store.scan(INVOLVED, f"{player} ", f"{player} {LAST_KEY}", limit=2 * limit, desc=True)
        sittings = [await self.sitting(id) for id in dict.fromkeys(id.decode() for _, id in rows)]
        return [sitting for sitting in sittings if player in sitting.live.staff or sitting.live.entry_of(player)]

    def _check_room(self, founder: Player) -> None:
        if len(self.open) >= MOST_OPEN:
            raise ApiError("full", "the site has no room for another tournament; try again later")
        own = [sitting for sitting in self.open.values() if sitting.live.founder == founder.id]
        if sum(not sitting.live.closed for sitting in own) >= MOST_OPEN_A_FOUNDER:
            detail = f"you have {MOST_OPEN_A_FOUNDER} open tournaments; sign one off or cancel it"
            raise ApiError("not_now", detail, "too_many")
