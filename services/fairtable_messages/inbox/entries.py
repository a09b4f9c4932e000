"""A notice as one player's inbox keeps it. Each event holds a whole entry, so its index rows follow from it alone."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from fairtable_api.inbox import MOST_NOTICES, Notice, NoticeState
from fairtable_runtime.storage import EventRecord, IndexRow

ENTRIES, STANDING, DUE, DROPPED, HEADS = "notices", "standing_notices", "due_notices", "dropped_notices", "inboxes"
UNREAD = "unread_notices"
RAISED, CHANGED, REMOVED, CLOSED = "notice_raised", "notice_changed", "notice_removed", "inbox_closed"
CLOSED_HEAD = b"closed"
"""In `HEADS`, in place of the version of the inbox's last event."""
_TURNS = ("your_turn", "little_time")


class Entry(BaseModel, frozen=True):
    player: str
    notice: Notice
    stale_after: int
    waits_until: int = 0
    number: int = 0
    """Its place in the inbox. It has none while it waits."""
    state: NoticeState = "current"
    read: bool = False

    @property
    def key(self) -> str:
        return key_of(self.player, self.notice.id)

    def state_at(self, time: int) -> NoticeState:
        return "stale" if self.state == "current" and time >= self.stale_after else self.state

    def holds_at(self, time: int) -> bool:
        return bool(self.number) and self.state_at(time) == "current"

    def changed(self, **fields: object) -> "Entry":
        return self.model_copy(update=fields)


def kept(entries: Iterable[Entry], at: int) -> list[Entry]:
    """Those that an inbox has room for, the newest first. Past turns go first, and what still holds goes last."""

    def worth(entry: Entry) -> tuple[bool, bool, int]:
        pressing = entry.holds_at(at) and (not entry.read or entry.notice.kind in _TURNS)
        return pressing, entry.notice.kind not in _TURNS, entry.number

    shown = sorted((entry for entry in entries if entry.number), key=worth, reverse=True)
    return sorted(shown[:MOST_NOTICES], key=lambda entry: -entry.number)


def key_of(player: str, id: str) -> str:
    return f"{player} {id}"


def stream_of(player: str) -> str:
    return f"inbox {player}"


def index(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == CLOSED:
        yield IndexRow(HEADS, record.body.decode(), CLOSED_HEAD)
    elif record.topic in (RAISED, CHANGED, REMOVED):
        entry, kept = Entry.model_validate_json(record.body), record.topic != REMOVED
        yield IndexRow(HEADS, entry.player, b"%d" % record.version)
        yield IndexRow(ENTRIES, entry.key, record.body if kept else None)
        standing = kept and entry.state == "current"
        yield IndexRow(STANDING, f"{entry.notice.id} {entry.player}", entry.key.encode() if standing else None)
        if entry.number:
            yield IndexRow(UNREAD, entry.key, record.body if standing and not entry.read else None)
        if entry.waits_until:
            waiting = kept and not entry.number
            yield IndexRow(DUE, f"{entry.waits_until:015} {entry.key}", entry.key.encode() if waiting else None)
        if entry.number and not kept:
            yield IndexRow(DROPPED, entry.key, b"")
