"""One page of a list: the open tournaments from memory, and the closed ones from the index."""

import asyncio
import logging
import re
from collections.abc import Container

from fairtable_api.tournaments.responses import ListedTournament, Tournaments
from fairtable_proto.v1.tournaments_pb2 import ListTournamentsRequest
from fairtable_record import Unsound
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventStore
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.listing import index, order
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import CLOSED, TournamentRepository
from fairtable_tournaments.staff_invitations import is_invited
from fairtable_tournaments.views.listed import listed

LONGEST_PAGE, BATCH, MOST_SEARCHED = 100, 500, 5000
_CURSOR = re.compile("[0-8]-[0-9]{15}-t[0-9a-f]{24}")

log = logging.getLogger(__name__)


class TournamentLists:
    def __init__(self, store: EventStore, repository: TournamentRepository) -> None:
        self._store, self._repository = store, repository
        self._whole = asyncio.Event()

    async def catch_up(self) -> None:
        """Indexes the tournaments that an earlier release closed. Lists wait for it; play does not."""
        while True:
            with attempt("index the closed tournaments"):
                closed = [id.decode() for _, id in await self._store.scan(CLOSED)]
                for start in range(0, len(closed), BATCH):
                    batch = closed[start : start + BATCH]
                    for id in set(batch).difference(await self._store.get_many(index.SUMMARIES, batch)):
                        await self._index(id)
                self._whole.set()
                return
            await asyncio.sleep(1)

    async def page(self, request: ListTournamentsRequest) -> Tournaments:
        if request.before and not _CURSOR.fullmatch(request.before):
            raise ApiError("invalid", "`before`: it must be the `next` of an earlier page")
        await self._whole.wait()
        limit, words = min(request.limit or LONGEST_PAGE, LONGEST_PAGE), index.searchable(request.name).split()
        in_memory = dict(self._repository.open)
        wanted = [t for loaded in in_memory.values() if (t := _if_wanted(loaded, request, words))]
        seen = order.of_player(wanted, request.player) if request.player else order.for_public(wanted)
        closed, reached = await self._closed(request, words, limit + 1, in_memory)
        cursors = sorted((c for c in (*seen, *closed) if reached <= c < (request.before or LAST_KEY)), reverse=True)
        page = cursors[:limit]
        stored = await self._store.get_many(index.SUMMARIES, [_id_in(cursor) for cursor in page if cursor not in seen])
        return Tournaments(
            tournaments=[
                listed(seen[cursor]) if cursor in seen else ListedTournament.model_validate_json(stored[_id_in(cursor)])
                for cursor in page
                if cursor in seen or _id_in(cursor) in stored
            ],
            invitations=[seen[c].id for c in page if c in seen and is_invited(seen[c], request.player)],
            next=page[-1] if len(cursors) > limit else reached or None,
        )

    async def _closed(
        self, request: ListTournamentsRequest, words: list[str], count: int, skipped: Container[str]
    ) -> tuple[list[str], str]:
        """Their cursors, and how far the search came if it did not reach the end."""
        prefix = index.prefix_of(request.player or index.PUBLIC, request.game, request.status)
        found, reached, left = list[str](), request.before or LAST_KEY, MOST_SEARCHED
        while len(found) < count and left > 0:
            # One more, for the row at the cursor itself.
            size = 1 + min(left, BATCH if words else count)
            rows = await self._store.scan(index.LISTS, prefix, prefix + reached, limit=size, desc=True)
            for key, name in rows:
                cursor = key.removeprefix(prefix)
                # One that is still in memory may not yet be closed as the public sees it.
                if cursor != reached and _id_in(cursor) not in skipped and all(w in name.decode() for w in words):
                    found.append(cursor)
            if len(rows) < size:
                return found, ""
            reached, left = rows[-1][0].removeprefix(prefix), left - size
        return found, reached

    async def _index(self, id: str) -> None:
        try:
            loaded = await self._repository.get(id)
        except Unsound as error:
            log.error("tournament %s is left out of the lists: %s", id, error)
            return
        async with loaded.lock:
            if loaded.live.closed and not await self._store.get(index.SUMMARIES, id):
                await self._store.commit(index.records(None, loaded.live))


def _if_wanted(loaded: LiveTournament, request: ListTournamentsRequest, words: list[str]) -> Tournament | None:
    player = request.player
    if player and player not in loaded.live.staff and not loaded.live.entry_of(player):
        return None
    seen = loaded.seen_by(player)
    name = index.searchable(seen.settings.name) if words else ""
    chosen = request.game in ("", seen.settings.game) and request.status in ("", seen.status)
    return seen if chosen and (player or index.is_public(seen)) and all(word in name for word in words) else None


def _id_in(cursor: str) -> str:
    return cursor.rpartition("-")[2]
