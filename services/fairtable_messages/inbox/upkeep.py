"""Shows each waiting notice when its time comes, and drops what an inbox has no room for."""

import asyncio
from contextlib import suppress

from fairtable_messages.inbox import entries
from fairtable_messages.inbox.inbox import RETRY_SECONDS, Inbox
from fairtable_messages.inbox.producers import Producers
from fairtable_runtime.asyncutil import now
from fairtable_runtime.retries import attempt
from fairtable_runtime.storage import LAST_KEY, EventStore

SHOWN_AT_ONCE, TIDIED_AT_ONCE = 1000, 20
LONGEST_SLEEP = 30
"""Site time can be moved meanwhile."""


class Upkeep:
    """The store keeps the waiting notices in order of time. So any number of them cost one sleep, and no memory."""

    def __init__(self, store: EventStore, inbox: Inbox, producers: Producers) -> None:
        self._store, self._inbox, self._producers = store, inbox, producers

    async def run(self) -> None:
        while True:
            with attempt("show the notices that are due"):
                while True:
                    await self._step()
            await asyncio.sleep(RETRY_SECONDS)

    async def _step(self) -> None:
        self._inbox.has_work.clear()
        first = await self._store.scan(entries.DUE, limit=1)
        seconds = (int(first[0][0].partition(" ")[0]) - now()) / 1000 if first else LONGEST_SLEEP
        if seconds <= 0:
            due = now()
            # The move may have been made while this service was away.
            await self._producers.catch_up()
            await self.show_due(due)
        elif self._inbox.crowded:
            await self._tidy()
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(seconds, LONGEST_SLEEP)):
                    await self._inbox.has_work.wait()

    async def show_due(self, at: int) -> None:
        async with self._inbox.editing() as edit:
            rows = await self._store.scan(entries.DUE, high=f"{at:015}{LAST_KEY}", limit=SHOWN_AT_ONCE)
            await edit.load(keys := [key.decode() for _, key in rows])
            for entry in filter(None, map(edit.get, keys)):
                if entry.stale_after > edit.at:
                    edit.show(entry.changed(notice=entry.notice.model_copy(update={"at": edit.at})))
                else:
                    edit.remove(entry)

    async def _tidy(self) -> None:
        crowded = self._inbox.crowded
        async with self._inbox.editing() as edit:
            for _ in range(min(len(crowded), TIDIED_AT_ONCE)):
                held = await edit.inbox_of(crowded.pop())
                kept = {entry.key for entry in entries.kept(held, edit.at)}
                for entry in held:
                    if entry.number and entry.key not in kept:
                        edit.remove(entry)
