"""An inbox as its player sees it."""

from collections.abc import Sequence

from fairtable_api.inbox import MOST_NOTICES, InboxNotice, InboxPage, InboxSummary, NoticeKind
from fairtable_messages.inbox import entries
from fairtable_messages.inbox.edit import entries_of
from fairtable_messages.inbox.entries import Entry
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.inbox.names import NoticeNames
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventStore

MOST_IN_THE_BANNER = 5
_CALLS: tuple[NoticeKind, ...] = ("table_ready", "bye", "your_turn", "challenge", "event_cancelled")
"""The banner hears of these, and of cases, from the services that cause them. So it does while this one is away."""


class InboxReading:
    def __init__(self, store: EventStore, inbox: Inbox, names: NoticeNames) -> None:
        self._store, self._inbox, self._names = store, inbox, names

    async def page(self, player: str, before: int = 0, limit: int = MOST_NOTICES) -> InboxPage:
        kept = entries.kept(await entries_of(self._store, player), at := now())
        rest = [entry for entry in kept if not before or entry.number < before]
        return InboxPage(
            notices=await self._shown(rest[:limit], at),
            unread=sum(entry.holds_at(at) and not entry.read for entry in kept),
            next=rest[limit - 1].number if len(rest) > limit else None,
        )

    async def summary(self, player: str) -> InboxSummary:
        held, at = await entries_of(self._store, player, entries.UNREAD), now()
        unread = entries.kept((entry for entry in held if entry.holds_at(at)), at)
        banner = [entry for entry in unread if entry.notice.kind not in _CALLS and not entry.notice.case]
        return InboxSummary(
            unread=len(unread),
            newest=unread[0].number if unread else 0,
            until=min((entry.stale_after for entry in unread), default=None),
            banner=await self._shown(banner[:MOST_IN_THE_BANNER], at),
        )

    async def _shown(self, some: Sequence[Entry], at: int) -> list[InboxNotice]:
        notices = await self._names.present([entry.notice for entry in some])
        return [
            InboxNotice(**dict(notice), number=entry.number, state=entry.state_at(at), read=entry.read)
            for entry, notice in zip(some, notices, strict=True)
        ]

    async def mark_read(self, player: str, ids: Sequence[str], upto: int) -> None:
        async with self._inbox.editing() as edit:
            for entry in await edit.inbox_of(player):
                if entry.number and (entry.number <= upto or entry.notice.id in ids):
                    edit.put(entry.changed(read=True))

    async def export(self, player: str) -> InboxPage:
        return await self.page(player)

    async def erase(self, player: str) -> None:
        async with self._inbox.editing() as edit:
            for entry in await edit.inbox_of(player):
                edit.remove(entry)
            edit.close(player)
