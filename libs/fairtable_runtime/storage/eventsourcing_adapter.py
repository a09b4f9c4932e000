"""Every use of the private parts of `eventsourcing`. Its version is bounded, and a contract test holds these.

The test also holds the layout of its tables, which both recorders write with their own SQL.
"""

import sqlite3
from pathlib import Path

from eventsourcing import sqlite
from eventsourcing.persistence import Tracking


def synced_datastore(file: Path) -> sqlite.SQLiteDatastore:
    datastore = sqlite.SQLiteDatastore(str(file), originator_id_type="text")
    datastore.pool = _SyncedPool(db_name=file.absolute().as_uri())
    return datastore


def synced_connection(file: Path) -> sqlite.SQLiteConnection:
    """One that belongs to no pool."""
    connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return _synced(sqlite.SQLiteConnection(connection, None))


def insert_position(recorder: sqlite.SQLiteProcessRecorder, cursor: sqlite.SQLiteCursor, position: Tracking) -> None:
    """In the cursor's transaction. Raises `IntegrityError` unless the position is beyond the stored one."""
    recorder._insert_tracking(cursor, position)


class _SyncedPool(sqlite.SQLiteConnectionPool):
    def _create_connection(self) -> sqlite.SQLiteConnection:
        return _synced(super()._create_connection())


def _synced(connection: sqlite.SQLiteConnection) -> sqlite.SQLiteConnection:
    # Some builds of SQLite do not sync a WAL commit unless asked, and macOS syncs only to the drive's cache.
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA fullfsync=ON")
    return connection
