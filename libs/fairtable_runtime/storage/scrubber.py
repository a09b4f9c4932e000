"""Clears the bytes of erased rows out of a database's files. Only a service that has erasable rows runs it."""

import asyncio
import logging
import time

from eventsourcing.persistence import PersistenceError

from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.health import without_content

EVERY_SECONDS = 1
REST_FACTOR, LEAST_REST_SECONDS, MOST_REST_SECONDS = 1000, 5, 600
"""A rewrite uses the disk that engines sync to, so it is followed by a rest this many times as long."""

log = logging.getLogger(__name__)


async def scrub(store: EventStore) -> None:
    # An earlier process may have ended between an erasure and its scrub.
    emptied = rewritten = -1
    rewrite_at, failure = monotonic(), ""
    while True:
        if emptied == rewritten == store.erasable_writes:
            await store.erasable_written.wait()
        await asyncio.sleep(EVERY_SECONDS)
        writes, began = store.erasable_writes, time.monotonic()
        try:
            if rewritten != writes and monotonic() >= rewrite_at and await store.rewrite_erasable():
                rest = REST_FACTOR * (time.monotonic() - began)
                rewritten, emptied = writes, -1
                rewrite_at = monotonic() + min(max(rest, LEAST_REST_SECONDS), MOST_REST_SECONDS)
            if emptied != writes and await store.empty_journal():
                emptied, failure = writes, ""
        except PersistenceError as error:
            rewrite_at = monotonic() + MOST_REST_SECONDS
            if failure != (failure := without_content(error)):
                log.error("erased rows may still be in the store's files: %s", failure)
