"""Which series a tournament is an evening of, which series have work to come, and which guests have signed in."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

TOPIC, GUEST_SIGNED_IN = "series_", "guest_signed_in"
"""The first is put before the type of each event of a series."""
EVENINGS, ACCOUNTS = "series_by_evening", "account_by_guest"
WEEKLY, COPYING = "weekly_series", "series_with_unfinished_copy"


class SeriesLink(NamedTuple):
    id: str
    private: bool


def rows(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == GUEST_SIGNED_IN:
        data = orjson.loads(record.body)
        yield IndexRow(ACCOUNTS, data["guest"], data["account"].encode())
    elif record.topic in (f"{TOPIC}weekly_set", f"{TOPIC}stopped"):
        yield IndexRow(WEEKLY, record.stream, None if record.topic == f"{TOPIC}stopped" else b"")
    elif record.topic == f"{TOPIC}copy_finished":
        yield IndexRow(COPYING, record.stream, None)
    elif record.topic == f"{TOPIC}evening_added" and "source" in orjson.loads(record.body):
        yield IndexRow(COPYING, record.stream, b"")
    for evening, link in links_in(record).items():
        yield IndexRow(EVENINGS, evening, orjson.dumps(tuple(link)) if link else None)


def links_in(record: EventRecord) -> dict[str, SeriesLink | None]:
    """Those that the event changes, by evening."""
    if record.topic == f"{TOPIC}evening_added":
        data = orjson.loads(record.body)
        return {data["evening"]: SeriesLink(record.stream, data["private"])}
    if record.topic == f"{TOPIC}made_public":
        return dict.fromkeys(orjson.loads(record.body)["evenings"], SeriesLink(record.stream, private=False))
    return {orjson.loads(record.body)["evening"]: None} if record.topic == f"{TOPIC}evening_removed" else {}


async def link_of(store: EventStore, evening: str) -> SeriesLink | None:
    row = await store.get(EVENINGS, evening)
    return SeriesLink(*orjson.loads(row)) if row else None
