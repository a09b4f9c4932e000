"""What a store needs of its database: an `eventsourcing` process recorder, with indexes in the same transaction."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from eventsourcing.persistence import Notification, StoredEvent, Tracking

FORMAT = 2
"""Of the tables and of the events in them. Raise it with any change that an older release could misread."""
REBUILT = "rebuilt"
ERASABLE = "erasable "
"""Begins the name of an index whose rows follow from no event, so that they can be erased."""
FILES = "files "
"""The same, for large values. They are kept out of the erasable table, which is rewritten whole after each change."""


class IndexRow(NamedTuple):
    """A row of a derived index. A value of None takes the row away."""

    index_name: str
    key: str
    value: bytes | None


def table_of(index_name: str) -> str:
    """Erasable rows are the only copy, so they lie apart from the table that a rebuild drops."""
    return "erasable" if index_name.startswith(ERASABLE) else "files" if index_name.startswith(FILES) else "shelves"


class CommitOutcomeUnknown(Exception):
    """A write may or may not have been made, or the store has another owner now."""


StoredEventIndexer = Callable[[StoredEvent], Iterable[IndexRow]]


class Recorder(Protocol):
    def write(self, events: Sequence[StoredEvent], rows: Sequence[IndexRow], positions: Sequence[Tracking]) -> int:
        """One synced transaction. Gives the log's new end, or 0 if there was no event."""

    def reindex(self, index: StoredEventIndexer, topics: Collection[str], positions: Collection[str]) -> int:
        """One transaction: forgets those topics and positions, and indexes the other events. Gives their number."""

    def rewrite_erasable(self) -> bool:
        """Copies the erasable rows to fresh pages, and gives up the old ones. False while a backup reads them."""

    def empty_journal(self) -> bool:
        """As far as the database lets us. False while a backup reads from it."""

    def get_many(self, index_name: str, keys: Sequence[str]) -> dict[str, bytes]: ...

    def scan(self, index_name: str, low: str, high: str, limit: int, desc: bool) -> list[tuple[str, bytes]]: ...

    def select_events(
        self, originator_id: str, *, gt: int | None, lte: int | None, desc: bool, limit: int | None
    ) -> Sequence[StoredEvent]: ...

    def select_notifications(self, start: int | None, limit: int) -> Sequence[Notification]: ...

    def max_notification_id(self) -> int | None: ...

    def max_tracking_id(self, application_name: str) -> int | None: ...

    def close(self) -> None: ...


def check_format(found: int, what: object) -> None:
    if found > FORMAT:
        raise SystemExit(f"{what} was written by a newer fairtable (format {found}); upgrade to open it")
