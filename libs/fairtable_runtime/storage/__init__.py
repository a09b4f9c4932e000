"""The event store, on SQLite or PostgreSQL. A service needs only the names below."""

from eventsourcing.persistence import Tracking

from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

__all__ = ["LAST_KEY", "EventRecord", "EventStore", "IndexRow", "Tracking"]
