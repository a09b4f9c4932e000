"""The changes to inboxes that one commit makes."""

from collections.abc import Iterable, Iterator, Sequence

from fairtable_domain.notices import Change, NewNotice, Withdrawal
from fairtable_messages.inbox import entries
from fairtable_messages.inbox.entries import Entry, key_of, stream_of
from fairtable_record.players import is_bot
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore


async def entries_of(store: EventStore, player: str, index_name: str = entries.ENTRIES) -> list[Entry]:
    rows = await store.scan(index_name, key_of(player, ""), key_of(player, LAST_KEY))
    return [Entry.model_validate_json(value) for _, value in rows]


class InboxEdit:
    def __init__(self, store: EventStore) -> None:
        self._store, self.at = store, now()
        self._stored: dict[str, Entry | None] = {}
        self._edited: dict[str, Entry | None] = {}
        self._dropped: set[str] = set()
        self._shown: set[str] = set()
        self._closing: set[str] = set()
        self.crowded: set[str] = set()
        self.changed_players: set[str] = set()
        self.other_records: list[EventRecord] = []

    @property
    def schedules(self) -> bool:
        return any(entry and not entry.number and key not in self._shown for key, entry in self._edited.items())

    async def load(self, keys: Iterable[str]) -> None:
        """In one read, which spares a round a read for each of its players."""
        if new := [key for key in keys if key not in self._stored]:
            found = await self._store.get_many(entries.ENTRIES, new)
            self._stored |= {key: Entry.model_validate_json(found[key]) if key in found else None for key in new}
            if absent := [key for key in new if key not in found]:
                self._dropped |= (await self._store.get_many(entries.DROPPED, absent)).keys()

    async def load_for(self, changes: Iterable[Change]) -> None:
        ids = ((change.id if isinstance(change, Withdrawal) else change.notice.id, change) for change in changes)
        keys = (key_of(player, id) for id, change in ids if not id.endswith("/") for player in change.players)
        await self.load(keys)

    def get(self, key: str) -> Entry | None:
        """One that has been loaded."""
        return self._edited[key] if key in self._edited else self._stored[key]

    async def inbox_of(self, player: str) -> list[Entry]:
        stored = {entry.key: entry for entry in await entries_of(self._store, player)}
        self._stored |= stored
        own = key_of(player, "")
        return self._present(stored.keys() | {key for key in self._edited if key.startswith(own)})

    async def standing(self, id: str) -> list[Entry]:
        """Everyone's entries with that id, or under it if it ends with `/`, that have not been withdrawn."""
        start = id if id.endswith("/") else f"{id} "
        keys = {key.decode() for _, key in await self._store.scan(entries.STANDING, start, start + LAST_KEY)}
        await self.load(keys)
        keys |= {key for key, entry in self._edited.items() if entry and f"{entry.notice.id} ".startswith(start)}
        return [entry for entry in self._present(keys) if entry.state == "current"]

    def _present(self, keys: Iterable[str]) -> list[Entry]:
        return [entry for key in keys if (entry := self.get(key))]

    async def apply(self, changes: Sequence[Change]) -> None:
        await self.load_for(changes)
        for change in changes:
            if isinstance(change, NewNotice):
                self._raise(change)
            else:
                for entry in await self._named_by(change):
                    self.withdraw(entry, change.done)

    async def _named_by(self, withdrawal: Withdrawal) -> list[Entry]:
        id, players = withdrawal.id, set(withdrawal.players)
        if players and not id.endswith("/"):
            return self._present(key_of(player, id) for player in players)
        return [entry for entry in await self.standing(id) if not players or entry.player in players]

    def _raise(self, new: NewNotice) -> None:
        for player in new.players:
            key = key_of(player, new.notice.id)
            if not player or is_bot(player) or key in self._dropped:
                continue
            if (earlier := self.get(key)) and (earlier.number or key in self._shown):
                if earlier.state != "done":
                    notice = new.notice.model_copy(update={"at": earlier.notice.at})
                    self.put(earlier.changed(notice=notice, stale_after=new.stale_after, state="current"))
            elif new.stale_after <= max(self.at, new.not_before):
                self._edited[key] = None
            elif new.not_before >= self.at:
                self.put(
                    Entry(player=player, notice=new.notice, stale_after=new.stale_after, waits_until=new.not_before)
                )
            else:
                self.show(Entry(player=player, notice=new.notice, stale_after=new.stale_after))

    def withdraw(self, entry: Entry, done: bool = False) -> None:
        if not entry.number and entry.key not in self._shown:
            self.remove(entry)
        elif entry.state == "current":
            self.put(entry.changed(state="done" if done else "stale"))

    def show(self, entry: Entry) -> None:
        """It goes to the top of its inbox."""
        self.put(entry)
        self._shown.add(entry.key)

    def put(self, entry: Entry) -> None:
        self._edited[entry.key] = entry

    def remove(self, entry: Entry) -> None:
        self._edited[entry.key] = None

    def close(self, player: str) -> None:
        self._closing.add(player)

    async def records(self, tidy_every: int) -> list[EventRecord]:
        events = list(self._events())
        players = {entry.player for _, entry in events} | self._closing
        heads = await self._store.get_many(entries.HEADS, list(players)) if players else {}
        versions = {p: int(heads.get(p, 0)) for p in players if heads.get(p) != entries.CLOSED_HEAD}
        records = []
        for topic, entry in events:
            if (player := entry.player) in versions:
                version = versions[player] = versions[player] + 1
                if topic != entries.REMOVED and entry.key in self._shown:
                    entry = entry.changed(number=version)
                if entry.number:
                    self.changed_players.add(player)
                if version % tidy_every == 0:
                    self.crowded.add(player)
                body = entry.model_dump_json(exclude_defaults=True).encode()
                records.append(EventRecord(stream_of(player), version, topic, body))
        for player in self._closing & versions.keys():
            records.append(EventRecord(stream_of(player), versions[player] + 1, entries.CLOSED, player.encode()))
        return records + self.other_records

    def _events(self) -> Iterator[tuple[str, Entry]]:
        for key, after in self._edited.items():
            before = self._stored[key]
            if before and (not after or before.waits_until != after.waits_until):
                yield entries.REMOVED, before
            if after and key in self._shown:
                # One that has a number already comes from a guest's inbox, and was delivered from there.
                yield entries.CHANGED if after.number else entries.RAISED, after
            elif after and after != before:
                yield entries.CHANGED, after
