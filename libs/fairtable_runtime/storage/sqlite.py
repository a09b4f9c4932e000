"""The SQLite side of a store."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing, nullcontext
from functools import cached_property
from pathlib import Path

from eventsourcing.persistence import IntegrityError, OperationalError, StoredEvent, Tracking
from eventsourcing.sqlite import SQLiteConnection, SQLiteCursor, SQLiteProcessRecorder

from fairtable_runtime.storage.eventsourcing_adapter import insert_position, synced_connection, synced_datastore
from fairtable_runtime.storage.recorder import FORMAT, REBUILT, IndexRow, StoredEventIndexer, check_format, table_of

_ROWS = 200
# In the database an index is called a shelf.
_TABLE = "CREATE TABLE IF NOT EXISTS {} (shelf TEXT, key TEXT, value BLOB, PRIMARY KEY (shelf, key)) WITHOUT ROWID"
_INDEX_TABLE = _TABLE.format("shelves")
# Without row ids, each step of a search would read a whole file.
_FILES_TABLE = _TABLE.format("files").removesuffix(" WITHOUT ROWID")
_ZERO_WHAT_IS_FREED = "PRAGMA secure_delete=ON"


class SqliteRecorder(SQLiteProcessRecorder):
    def __init__(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        super().__init__(synced_datastore(file))
        try:
            with self.datastore.transaction(commit=False) as cursor:
                cursor.execute("PRAGMA user_version")
                found = cursor.fetchone()[0]
        except sqlite3.DatabaseError as error:
            raise SystemExit(f"{file} cannot be opened: {error}") from None
        check_format(found, file)
        self.create_table()
        self._file = file

    @cached_property
    def _writer(self) -> SQLiteConnection:
        """The pool's connections take turns and keep one statement each, so each would start every write cold."""
        return synced_connection(self._file)

    def close(self) -> None:
        self._writer.close()
        self.datastore.close()

    def construct_create_table_statements(self) -> list[str]:
        return [
            *super().construct_create_table_statements(),
            _INDEX_TABLE,
            _TABLE.format("erasable"),
            _FILES_TABLE,
            f"PRAGMA user_version={FORMAT}",
        ]

    def write(self, events: Sequence[StoredEvent], rows: Sequence[IndexRow], positions: Sequence[Tracking]) -> int:
        # Each statement makes this thread queue for the interpreter again, and one alone is its own transaction.
        alone = len(events) <= _ROWS and not rows and not positions
        try:
            # A commit that failed may have left its transaction open, and a lone statement must not join that.
            self._writer.rollback()
            with nullcontext(self._writer.cursor()) if alone else self._writer.transaction(commit=True) as cursor:
                for start in range(0, len(events), _ROWS):
                    some = events[start : start + _ROWS]
                    values = [v for e in some for v in (e.originator_id, e.originator_version, e.topic, e.state)]
                    cursor.execute(self.insert_events_statement + ",(?,?,?,?)" * (len(some) - 1), values)
                end: int = cursor.lastrowid if events else 0
                _write_index_rows(cursor, rows)
                for position in positions:
                    insert_position(self, cursor, position)
        except sqlite3.Error as error:
            raise (IntegrityError if isinstance(error, sqlite3.IntegrityError) else OperationalError)(error) from error
        return end

    def reindex(self, index: StoredEventIndexer, topics: Collection[str], positions: Collection[str]) -> int:
        events, count, reached = self.events_table_name, 0, 0
        with self.datastore.transaction(commit=True) as cursor:
            if topics:
                # SQLite would give the last positions out again, and this log's consumers have passed them.
                cursor.execute(
                    f"INSERT INTO {events} SELECT ?1, ifnull(max(rowid), 0), ?1, x'' FROM {events}", [REBUILT]
                )
                cursor.execute(f"DELETE FROM {events} WHERE topic IN ({','.join('?' * len(topics))})", list(topics))
            for name in positions:
                cursor.execute("DELETE FROM tracking WHERE application_name=?", [name])
            cursor.execute("DROP TABLE shelves")
            cursor.execute(_INDEX_TABLE)
            while True:
                cursor.execute(
                    f"SELECT rowid, originator_id, originator_version, topic, state FROM {events}"
                    " WHERE rowid>? AND topic<>? ORDER BY rowid LIMIT ?",
                    (reached, REBUILT, _ROWS),
                )
                if not (page := cursor.fetchall()):
                    return count
                for found in page:
                    _write_index_rows(cursor, index(StoredEvent(*found[1:])))
                count, reached = count + len(page), page[-1][0]

    def rewrite_erasable(self) -> bool:
        # Zeroing misses the copy that a row leaves behind when it moves to another page: about one row in 500.
        if not self.empty_journal():
            return False
        with self._writer.transaction(commit=True) as cursor:
            cursor.execute(_ZERO_WHAT_IS_FREED)
            cursor.execute(_TABLE.format("rewritten"))
            cursor.execute("INSERT INTO rewritten SELECT * FROM erasable")
            cursor.execute("DROP TABLE erasable")
            cursor.execute("ALTER TABLE rewritten RENAME TO erasable")
        return True

    def empty_journal(self) -> bool:
        try:
            self._writer.rollback()
            # Writes wait while this waits for readers, and a backup may read for minutes.
            with closing(sqlite3.connect(self._file, timeout=0.05)) as connection:
                connection.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
                busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            raise OperationalError(error) from error
        return not busy

    def get_many(self, index_name: str, keys: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        with self.datastore.transaction(commit=False) as cursor:
            for start in range(0, len(keys), _ROWS):
                some = keys[start : start + _ROWS]
                placeholders = ",".join("?" * len(some))
                cursor.execute(
                    f"SELECT key, value FROM {table_of(index_name)} WHERE shelf=? AND key IN ({placeholders})",
                    [index_name, *some],
                )
                found |= {row[0]: row[1] for row in cursor.fetchall()}
        return found

    def scan(self, index_name: str, low: str, high: str, limit: int, desc: bool) -> list[tuple[str, bytes]]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(
                f"SELECT key, value FROM {table_of(index_name)} WHERE shelf=? AND key BETWEEN ? AND ?"
                f" ORDER BY key {'DESC' if desc else 'ASC'} LIMIT ?",
                (index_name, low, high, limit),
            )
            return [(key, value) for key, value in cursor.fetchall()]


def _write_index_rows(cursor: SQLiteCursor, rows: Iterable[IndexRow]) -> None:
    for row in rows:
        if (table := table_of(row.index_name)) != "shelves":
            cursor.execute(_ZERO_WHAT_IS_FREED)
        if row.value is None:
            cursor.execute(f"DELETE FROM {table} WHERE shelf=? AND key=?", row[:2])
        else:
            cursor.execute(f"INSERT OR REPLACE INTO {table} VALUES (?,?,?)", row)
