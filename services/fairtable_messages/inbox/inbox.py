"""Every player's notices. The other parts of the service need only this."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from fairtable_api.inbox import Notice
from fairtable_domain.notices import DAY, Change, NewNotice, Withdrawal
from fairtable_messages.inbox import entries
from fairtable_messages.inbox.edit import InboxEdit
from fairtable_messages.inbox.entries import Entry, key_of
from fairtable_messages.inbox.names import NoticeNames
from fairtable_runtime.asyncutil import now
from fairtable_runtime.change_feed import ChangeFeed
from fairtable_runtime.retries import attempt
from fairtable_runtime.storage import EventStore, Tracking

TIDY_EVERY = 40
"""After this many events an inbox is looked at for notices to drop."""
RETRY_SECONDS = 1
DIRECTOR_MESSAGE_LASTS_MS = 7 * DAY


class Raised(NamedTuple):
    player: str
    notice: Notice
    stale_after: int


Follower = Callable[[Sequence[Raised], Tracking], Awaitable[None]]
"""Commits the position together with its effect. If it raises an `ApiError`, it is given the notices again."""


class Inbox:
    def __init__(self, store: EventStore, names: NoticeNames) -> None:
        self._store, self._names = store, names
        self._writing = asyncio.Lock()
        self.changes = ChangeFeed()
        """The players whose inboxes have changed."""
        self.crowded: set[str] = set()
        self.has_work = asyncio.Event()
        """Set when a notice begins to wait, or an inbox may be too full."""

    @asynccontextmanager
    async def editing(self, position: Tracking | None = None) -> AsyncIterator[InboxEdit]:
        async with self._writing:
            yield (edit := InboxEdit(self._store))
            if (records := await edit.records(TIDY_EVERY)) or position:
                await self._store.commit(records, position)
            self.changes.add(edit.changed_players)
            self.crowded |= edit.crowded
            if edit.schedules or edit.crowded:
                self.has_work.set()

    async def apply(self, changes: Sequence[Change]) -> None:
        async with self.editing() as edit:
            await edit.apply(changes)

    async def add(self, players: Sequence[str], notice: Notice, stale_after: int, not_before: int = 0) -> None:
        await self.apply([NewNotice(players, notice, stale_after, not_before)])

    async def withdraw(self, id: str, players: Sequence[str] = (), done: bool = False) -> None:
        await self.apply([Withdrawal(id, players, done)])

    async def tell_of_director_message(self, players: Sequence[str], conversation: str, notice: Notice) -> None:
        """Whoever has an unread notice of that conversation gets no second. `notice.id` names the message in it.

        It must begin with `conversation`, which is `director_message/TOURNAMENT/ENTRANT/`. `withdraw` takes that too.
        """
        async with self.editing() as edit:
            told = {e.player for e in await edit.standing(conversation) if e.holds_at(edit.at) and not e.read}
            untold = [player for player in players if player not in told]
            await edit.apply([NewNotice(untold, notice, edit.at + DIRECTOR_MESSAGE_LASTS_MS)])

    async def current(self, player: str, id: str) -> Notice | None:
        """With its latest details, unless it no longer holds."""
        stored = await self._store.get(entries.ENTRIES, key_of(player, id))
        entry = Entry.model_validate_json(stored) if stored else None
        return self._names.renamed(entry.notice) if entry and entry.holds_at(now()) else None

    async def follow(self, name: str, follower: Follower) -> None:
        """A task that hands over each new notice once, also across a crash. Its position is stored under `name`."""
        position = 0
        while True:
            with attempt(f"hand notices to {name}"):
                position = max(position, await self._store.position(name))
                while True:
                    if position >= self._store.end:
                        await self._store.appended.wait()
                    page = await self._store.page_after(position)
                    raised = (Entry.model_validate_json(e.body) for e in page.values() if e.topic == entries.RAISED)
                    reached = max(page, default=self._store.end)
                    holding = (entry for entry in raised if entry.holds_at(now()))
                    if fresh := [Raised(e.player, self._names.renamed(e.notice), e.stale_after) for e in holding]:
                        await follower(fresh, Tracking(name, reached))
                    position = reached
            await asyncio.sleep(RETRY_SECONDS)
