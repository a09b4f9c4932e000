"""Stores out of SQLite files, and into them."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path

from fairtable_cli.backups.rows import CONTENT, ERASABLE_TABLES, TABLES, Row, Snapshot
from fairtable_cli.failure import Failure
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.recorder import check_format
from fairtable_runtime.storage.sqlite import SqliteRecorder

MAX_LOCK_SECONDS, TRIES = 0.5, 30

_COLUMNS = {table: ", ".join(columns) for table, columns in TABLES.items()}
_COLUMNS["stored_events"] = _COLUMNS["stored_events"].replace("notification_id", "rowid")
_ORDER = {"stored_events": "1", "shelves": "1, 2", "erasable": "1, 2", "files": "1, 2", "tracking": "1"}


@contextmanager
def snapshot(stores: StoreLocations) -> Iterator[Snapshot]:
    files = {name: stores.file(name) for name in stores.names()}
    with ExitStack() as held:
        readers = {name: held.enter_context(_connected(file, 5)) for name, file in files.items()}
        for name, reader in readers.items():
            check_format(reader.execute("PRAGMA user_version").fetchone()[0], files[name])
        with _writers_blocked(list(files.values())):
            for reader in readers.values():
                reader.execute("BEGIN")
                reader.execute("SELECT 1 FROM tracking LIMIT 1").fetchall()
        yield {name: partial(_rows, reader) for name, reader in readers.items()}


def fill(stores: StoreLocations, source: Snapshot) -> None:
    for name, rows in source.items():
        SqliteRecorder(stores.file(name)).close()
        with _connected(stores.file(name), 5) as database:
            database.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; BEGIN")
            for table, run in groupby(rows(), lambda row: row[0]):
                marks = ", ".join("?" * len(TABLES[table]))
                database.executemany(f"INSERT INTO {table} ({_COLUMNS[table]}) VALUES ({marks})", (v for _, v in run))
            database.execute("COMMIT")


@contextmanager
def _writers_blocked(files: list[Path]) -> Iterator[None]:
    with ExitStack() as held:
        locks = [held.enter_context(_connected(file, 0)) for file in files]
        for _ in range(TRIES):
            # Players wait meanwhile, so one slow store is no reason to keep the others for long.
            waiting, deadline = locks, time.monotonic() + MAX_LOCK_SECONDS
            while (waiting := [lock for lock in waiting if not _taken(lock)]) and time.monotonic() < deadline:
                time.sleep(0.0005)
            if not waiting:
                yield
                return
            for lock in locks:
                lock.rollback()
            time.sleep(MAX_LOCK_SECONDS)
        raise Failure("a store is never free of writes; if it is being rebuilt, try again afterwards")


def _taken(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
    return lock.in_transaction


def _rows(reader: sqlite3.Connection) -> Iterator[Row]:
    for table, columns in _COLUMNS.items():
        if table in ERASABLE_TABLES and not reader.execute(f"PRAGMA table_info({table})").fetchall():
            continue
        for values in reader.execute(f"SELECT {columns} FROM {table} WHERE {CONTENT[table]} ORDER BY {_ORDER[table]}"):
            yield table, values


def _connected(file: Path, timeout: float) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", timeout, isolation_level=None, uri=True))
