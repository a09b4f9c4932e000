"""The PostgreSQL side of a store."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError, OperationalError, StoredEvent, Tracking
from eventsourcing.postgres import ConnectionPool, PostgresDatastore, PostgresProcessRecorder
from psycopg.sql import SQL

from fairtable_runtime.storage.postgres.connection import configure, first_line, parameters, schema_of
from fairtable_runtime.storage.recorder import (
    ERASABLE,
    FILES,
    REBUILT,
    CommitOutcomeUnknown,
    IndexRow,
    StoredEventIndexer,
    table_of,
)

_PAGE = 500
_FENCED = "FT001"
# In the database an index is called a shelf.
_INDEX_TABLE = """CREATE TABLE IF NOT EXISTS shelves (
    shelf text COLLATE "C", key text COLLATE "C", value bytea NOT NULL, PRIMARY KEY (shelf, key))"""
_FILES_TABLE = _INDEX_TABLE.replace("shelves", "files")
# The planner's statistics would keep samples of the rows.
_ERASABLE_TABLE = """DO $$ BEGIN
    IF to_regclass('erasable') IS NULL THEN
        CREATE TABLE erasable (
            shelf text COLLATE "C", key text COLLATE "C", value bytea NOT NULL, PRIMARY KEY (shelf, key));
        ALTER TABLE erasable ALTER key SET STATISTICS 0, ALTER value SET STATISTICS 0;
    END IF;
END $$"""
_INDEX_ROWS = f"""CREATE OR REPLACE PROCEDURE shelve(names text[], keys text[], contents bytea[]) LANGUAGE plpgsql AS $$
BEGIN
    FOR n IN 1 .. cardinality(names) LOOP
        IF starts_with(names[n], '{ERASABLE}') THEN
            DELETE FROM erasable WHERE shelf = names[n] COLLATE "C" AND key = keys[n] COLLATE "C";
            INSERT INTO erasable SELECT names[n], keys[n], contents[n] WHERE contents[n] IS NOT NULL;
        ELSIF starts_with(names[n], '{FILES}') THEN
            DELETE FROM files WHERE shelf = names[n] COLLATE "C" AND key = keys[n] COLLATE "C";
            INSERT INTO files SELECT names[n], keys[n], contents[n] WHERE contents[n] IS NOT NULL;
        ELSIF contents[n] IS NULL THEN
            DELETE FROM shelves WHERE shelf = names[n] COLLATE "C" AND key = keys[n] COLLATE "C";
        ELSE
            INSERT INTO shelves VALUES (names[n], keys[n], contents[n])
                ON CONFLICT (shelf, key) DO UPDATE SET value = excluded.value;
        END IF;
    END LOOP;
END $$"""
# One statement, so a writer that is paused holds no lock. Positions are counted here, since a sequence leaves gaps.
_APPEND = f"""CREATE OR REPLACE FUNCTION append(
    holder bigint, streams text[], versions bigint[], topics text[], states bytea[],
    names text[], keys text[], contents bytea[], marks text[], reached bigint[]
) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    last bigint;
BEGIN
    PERFORM FROM lease WHERE epoch = holder FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE 'another process has taken this store over' USING ERRCODE = '{_FENCED}';
    END IF;
    SELECT coalesce(max(notification_id), 0) INTO last FROM stored_events;
    INSERT INTO stored_events SELECT s, v, t, b, last + n
        FROM unnest(streams, versions, topics, states) WITH ORDINALITY AS given (s, v, t, b, n);
    CALL shelve(names, keys, contents);
    FOR n IN 1 .. cardinality(marks) LOOP
        INSERT INTO tracking AS t VALUES (marks[n], reached[n]) ON CONFLICT (application_name)
            DO UPDATE SET notification_id = reached[n] WHERE t.notification_id < reached[n];
        IF NOT FOUND THEN
            RAISE unique_violation USING MESSAGE = marks[n] || ' has passed that position';
        END IF;
    END LOOP;
    RETURN last + cardinality(streams);
END $$"""
_BACKUPS = """SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'operator' AND backend_xmin IS NOT NULL"""
_ROWS = "%b::text[], %b::text[], %b::bytea[]"
_CALL = f"SELECT append(%s, %b::text[], %b::bigint[], %b::text[], %b::bytea[], {_ROWS}, %b::text[], %b::bigint[])"


class PostgresRecorder(PostgresProcessRecorder):
    def __init__(self, url: str, name: str, epoch: int | None, role: str = "") -> None:
        """With no `epoch`, from a lease, it can only read."""
        datastore = PostgresDatastore("", "", "", "", "", schema=schema_of(name), originator_id_type="text")
        # A holder that is paused while it prepares its tables would keep their locks from its standby.
        idle = "" if epoch is None else "10s"
        datastore.pool = ConnectionPool(
            kwargs=partial(parameters, url),
            configure=partial(configure, url=url, name=name, role=role, idle_in_transaction_session_timeout=idle),
            min_size=1,
            max_size=3,
            open=False,
            timeout=3,
            num_workers=1,
        )
        super().__init__(datastore, tracking_table_name="tracking")
        self._epoch = epoch
        if epoch is not None:
            self.sql_create_statements += [
                SQL(statement).format()
                for statement in (_INDEX_TABLE, _ERASABLE_TABLE, _FILES_TABLE, _INDEX_ROWS, _APPEND)
            ]
            self.create_table()

    def close(self) -> None:
        self.datastore.close()

    def write(self, events: Sequence[StoredEvent], rows: Sequence[IndexRow], positions: Sequence[Tracking]) -> int:
        given = [
            *_columns(((e.originator_id, e.originator_version, e.topic, e.state) for e in events), 4),
            *_columns(rows, 3),
            *_columns(((position.application_name, position.notification_id) for position in positions), 2),
        ]
        with self.datastore.get_connection() as connection:
            try:
                (written,) = connection.execute(_CALL, [self._epoch, *given], prepare=True).fetchall()
            except psycopg.Error as error:
                if isinstance(error, psycopg.IntegrityError | psycopg.DataError):
                    raise IntegrityError(first_line(error)) from None
                # Only a plain error from the server says that the transaction was rolled back.
                if error.diag.severity_nonlocalized != "ERROR" or error.sqlstate == _FENCED:
                    raise CommitOutcomeUnknown(first_line(error)) from None
                raise OperationalError(first_line(error)) from None
        return int(written["append"]) if events else 0

    def reindex(self, index: StoredEventIndexer, topics: Collection[str], positions: Collection[str]) -> int:
        count = reached = 0
        with self.datastore.transaction(commit=True) as cursor:
            if topics:
                # The last positions would be given out again, and this log's consumers have passed them.
                cursor.execute(
                    "INSERT INTO stored_events SELECT %(mark)s, last, %(mark)s, '', last + 1"
                    " FROM (SELECT coalesce(max(notification_id), 0) AS last FROM stored_events) AS log",
                    {"mark": REBUILT},
                )
                cursor.execute("DELETE FROM stored_events WHERE topic = ANY(%s)", [list(topics)])
            cursor.execute("DELETE FROM tracking WHERE application_name = ANY(%s)", [list(positions)])
            cursor.execute("DROP TABLE shelves")
            cursor.execute(_INDEX_TABLE)
            query = "SELECT * FROM stored_events WHERE notification_id > %s AND topic <> %s ORDER BY 5 LIMIT %s"
            while page := cursor.execute(query, [reached, REBUILT, _PAGE]).fetchall():
                count, reached = count + len(page), page[-1]["notification_id"]
                rows = (row for found in page for row in index(StoredEvent(*list(found.values())[:4])))
                cursor.execute(f"CALL shelve({_ROWS})", _columns(rows, 3))
        return count

    def rewrite_erasable(self) -> bool:
        with self.datastore.get_connection() as connection:
            # What a backup can still see would be copied to the new file.
            if connection.execute(_BACKUPS).rowcount:
                return False
            try:
                # Every other statement on the table queues behind this one while it waits for its lock.
                connection.execute("SET lock_timeout = '2s'")
                connection.execute("VACUUM FULL erasable")
            except psycopg.errors.LockNotAvailable:
                return False
            finally:
                connection.execute("RESET lock_timeout")
        return True

    def empty_journal(self) -> bool:
        """The write-ahead log is the whole server's, which reuses it in its own time."""
        return True

    def get_many(self, index_name: str, keys: Sequence[str]) -> dict[str, bytes]:
        return dict(self._rows("key = ANY(%s)", index_name, list(keys)))

    def scan(self, index_name: str, low: str, high: str, limit: int, desc: bool) -> list[tuple[str, bytes]]:
        wanted = f"key BETWEEN %s AND %s ORDER BY key {'DESC' if desc else 'ASC'} LIMIT %s"
        return self._rows(wanted, index_name, low, high, None if limit < 0 else limit)

    def _rows(self, wanted: str, index_name: str, *values: Any) -> list[tuple[str, bytes]]:
        with self.datastore.get_connection() as connection:
            found = connection.execute(
                f"SELECT key, value FROM {table_of(index_name)} WHERE shelf = %s AND {wanted}",
                [index_name, *values],
                binary=True,
            )
            return [(row["key"], row["value"]) for row in found]


def _columns(rows: Iterable[Sequence[Any]], count: int) -> list[list[Any]]:
    return [list(column) for column in zip(*rows, strict=True)] or [[] for _ in range(count)]
