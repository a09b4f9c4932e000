"""Each player's past matches, as the engines reported them."""

import re
from collections.abc import Iterator

from fairtable_accounts.identity.current_names import names_now
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

ENDING_RECEIVED = "ending_heard"
OWN, PUBLIC = "own_history", "public_history"
_CURSOR = re.compile(r"[0-9]{15}-[a-z0-9_-]{1,100}")


def cursor_of(ending: Fact) -> str:
    """Made of a match that the reader was shown, so it tells them nothing more."""
    return f"{ending.at:015}-{ending.match_advanced.match}"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == ENDING_RECEIVED:
        ending = Fact.FromString(entry.body)
        table = ending.match_advanced.table
        for index_name in (OWN,) if table.terms.private else (OWN, PUBLIC):
            for player in table.players:
                yield IndexRow(index_name, f"{player.id} {cursor_of(ending)}", entry.body)


class MatchHistory:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def endings(self, player: str, own: bool, before: str, count: int) -> list[Fact]:
        """The newest first, from just beyond the cursor."""
        if before and not _CURSOR.fullmatch(before):
            raise ApiError("invalid", "`before`: it must be the `next` of an earlier page")
        endings, last = list[Fact](), f"{player} {before or LAST_KEY}"
        while len(endings) < count:
            rows = await self._store.scan(OWN if own else PUBLIC, f"{player} ", last, limit=count + 1, desc=True)
            stored = [Fact.FromString(body) for key, body in rows if key != last]
            endings += stored if own else [known for ending in stored if (known := await self._as_public(ending))]
            if len(rows) <= count:
                break
            last = rows[-1][0]
        seated = [seat for ending in endings for seat in ending.match_advanced.table.players]
        names = await names_now(self._store, {seat.id for seat in seated})
        for seat in seated:
            seat.name = names.get(seat.id, seat.name)
        return endings[:count]

    async def _as_public(self, ending: Fact) -> Fact | None:
        """While a correction is held back, the result before it stands."""
        if ending.public_at <= now():
            return ending
        versions = await self.versions(ending.match_advanced.match)
        return next((version for version in versions if version.public_at <= now()), None)

    async def versions(self, match: str) -> list[Fact]:
        """A match's ending and its corrections, the newest first."""
        return [Fact.FromString(entry.body) for entry in await self._store.read(match, desc=True)]
