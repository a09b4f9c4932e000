"""Finished matches. An ending or a correction waits until it is public, and only then is indexed."""

import asyncio
import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from fairtable_domain.site_games import games_with_data
from fairtable_proto.v1.archive_pb2 import ArchivedMatch, Filing, SearchArchiveRequest, SearchArchiveResponse
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_review.archive import index_keys
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

RECEIVED, INDEXED = "archive_heard", "archive_filed"
DUE, ROWS, BUCKETS = "archive_due", "archive_rows", "archive_drawers"
PAGE = 200
_CURSOR = re.compile(r"[0-9]{15}-[a-z0-9_-]{1,100}")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == RECEIVED:
        yield IndexRow(DUE, Filing.FromString(entry.body).due, entry.body)
    elif entry.topic == INDEXED:
        filing = Filing.FromString(entry.body)
        yield IndexRow(DUE, filing.due, None)
        if filing.HasField("replaced"):
            yield from _bucket_rows(filing.replaced, None)
        yield from _bucket_rows(filing.row, b"")
        yield IndexRow(ROWS, filing.row.match, filing.row.SerializeToString())


def _bucket_rows(row: ArchivedMatch, value: bytes | None) -> Iterator[IndexRow]:
    return (IndexRow(BUCKETS, f"{bucket} {index_keys.cursor_of(row)}", value) for bucket in index_keys.buckets_of(row))


def is_result(fact: Fact) -> bool:
    """A table that never filled is no match, unless a tournament scores the forfeit. Nor is one taken back."""
    table = fact.match_advanced.table
    if table.reason in ("", "abandoned") or table.closed:
        return False
    return bool(table.terms.tournament) or all(player.id for player in table.players)


def received(fact: Fact) -> EventRecord:
    table, seq = fact.match_advanced.table, fact.match_advanced.seq
    row = ArchivedMatch(
        match=table.match,
        game=table.terms.game,
        players=[
            player if player.id else Player(id=held)
            for player, held in zip_longest(table.players, table.terms.reserved)
        ],
        places=table.places,
        reason=table.reason,
        removal=table.removal,
        ended_at=fact.at,
        private=table.terms.private,
        rated=table.terms.rated,
        tournament=table.terms.tournament,
        round=table.terms.round,
    )
    due = f"{max(fact.public_at, table.listed_from):015} {table.match} {seq:010}"
    return EventRecord(f"archive heard {table.match}", seq, RECEIVED, Filing(row=row, due=due).SerializeToString())


class MatchIndex:
    def __init__(self, store: EventStore, engines: Iterable[str] = ()) -> None:
        self._store, self._games = store, games_with_data(engines)

    async def step(self, at: int) -> bool:
        """Indexes some of the results that are due at that time, if any is."""
        if not (due := await self._store.scan(DUE, high=f"{at:015} {LAST_KEY}", limit=PAGE)):
            return False
        filings = [Filing.FromString(body) for _, body in due]
        rows, entries = await self._rows([filing.row.match for filing in filings]), []
        for filing in filings:
            row, seq = filing.row, int(filing.due.rpartition(" ")[2])
            if earlier := rows.get(row.match):
                filing.replaced.CopyFrom(earlier)
                row.ended_at = earlier.ended_at
            rows[row.match] = row
            entries.append(EventRecord(f"archive filed {row.match}", seq, INDEXED, filing.SerializeToString()))
        await self._store.commit(entries)
        return True

    async def search(self, search: SearchArchiveRequest) -> SearchArchiveResponse:
        if search.before and not _CURSOR.fullmatch(search.before):
            raise ApiError("invalid", "`before`: it must be the `next` of an earlier page")
        low = f"{search.since:015}"
        high = min(search.before or LAST_KEY, f"{search.until:015}{LAST_KEY}" if search.HasField("until") else LAST_KEY)
        # One more for the cursor's own match, and one to tell whether another page follows.
        scans = await asyncio.gather(
            *(
                self._store.scan(BUCKETS, f"{bucket} {low}", f"{bucket} {high}", limit=search.limit + 2, desc=True)
                for bucket in index_keys.buckets_to_search(search, self._games)
            )
        )
        found = {key.rpartition(" ")[2] for scan in scans for key, _ in scan} - {search.before}
        page = heapq.nlargest(search.limit, found)
        rows = await self._rows(matches := [cursor.partition("-")[2] for cursor in page])
        return SearchArchiveResponse(
            matches=[rows[match] for match in matches if match in rows], next=page[-1] if len(found) > len(page) else ""
        )

    async def has_played(self, player: str, reader: str) -> bool:
        """Whether a search by that reader would find a match of theirs. It costs far less than the search."""
        for audience in {index_keys.ANYONE, reader or index_keys.ANYONE}:
            if await self._store.scan(BUCKETS, prefix := f"{audience} {player} ", prefix + LAST_KEY, limit=1):
                return True
        return False

    async def _rows(self, matches: Sequence[str]) -> dict[str, ArchivedMatch]:
        return {key: ArchivedMatch.FromString(row) for key, row in (await self._store.get_many(ROWS, matches)).items()}
