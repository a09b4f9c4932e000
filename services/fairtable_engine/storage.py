"""Matches in the store. A stored event's body is the record's line, byte for byte."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from fairtable_domain.slow_games import is_slow
from fairtable_engine import invitations
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.published_events import fact
from fairtable_record import Clock, Event, Match, advance
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

OPEN = "open"
"""Matches whose record is not complete: all that a restart has to load."""
SLOW = b"slow"
"""The value of a slow game's row there."""
REQUESTS = "requests"


def entries_of(match: Match, seal: bytes = b"") -> Iterator[EventRecord]:
    event, published = match.last, fact(match)
    published.seal = seal
    yield EventRecord(event.match, event.seq, event.type, event.line(), published)
    if seal:
        # It cannot be made again once its key is gone.
        yield EventRecord(seal_stream(event.match), event.seq, "sealed", seal)


def seal_stream(match_id: str) -> str:
    return f"seals/{match_id}"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    yield from invitations.rows(entry)
    if entry.topic == "created":
        created = Event.stored(entry.body).data
        yield IndexRow(OPEN, entry.stream, SLOW if is_slow_table(created) else b"")
        if request := created.get("request"):
            yield IndexRow(REQUESTS, request, entry.stream.encode())
    elif entry.topic == "sealed":
        yield IndexRow(OPEN, entry.stream.removeprefix(seal_stream("")), None)


def is_slow_table(created: dict[str, Any]) -> bool:
    return (clock := created.get("clock")) is not None and is_slow(Clock.read(clock))


async def replay(events: Sequence[Event]) -> AsyncIterator[Match]:
    """The match after each event, those appended meanwhile included."""
    match = None
    for event in events:
        match = advance(match, event, trusted=True)
        yield match
        if event.seq % 32 == 0:
            # Other matches must not wait while a long one is replayed.
            await asyncio.sleep(0)


async def load(store: EventStore, match_id: str) -> LiveMatch | None:
    live, entries = None, await store.read(match_id)
    if not entries or entries[0].topic != "created":
        return None
    async for match in replay([Event.stored(entry.body) for entry in entries]):
        if live:
            live.apply(match)
        else:
            live = LiveMatch(match)
    if live and live.match.complete:
        seq = live.match.last.seq
        seals = await store.read(seal_stream(match_id), after=seq - 1, upto=seq)
        live.seal = seals[0].body if seals else b""
    return live
