import asyncio
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fairtable_cli.backups.data_folder import database_of
from fairtable_cli.backups.rows import line_of, row_in
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow, scrubber
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres.connection import connect
from fairtable_runtime.storage.recorder import ERASABLE
from tests.support.platform import open_store, until
from tests.support.stores import StoreAccess

LINES = ERASABLE + "lines"


@pytest.fixture
async def store(stores, monkeypatch):
    for wait in ("EVERY_SECONDS", "MOST_REST_SECONDS"):
        monkeypatch.setattr(scrubber, wait, 0.02)
    opened = EventStore(open_store(stores, "messages"), lambda entry: [IndexRow("last", entry.stream, entry.body)])
    tasks = [asyncio.create_task(opened.run()), asyncio.create_task(scrubber.scrub(opened))]
    yield opened
    for task in tasks:
        task.cancel()


def sql(stores, statement):
    access = StoreAccess()
    access.data, access.environment = stores.data, {"FAIRTABLE_STORE": stores.url}
    return access.sql("messages", statement)


def secrets_in_files(stores):
    """SQLite's file and its journal; or PostgreSQL's table, its index and the table of its long values."""
    if not stores.url:
        content = b"".join(map(Path.read_bytes, stores.data.glob("stores/*")))
    else:
        with connect(stores.url, "messages") as database, database.transaction():
            database.execute("LOCK erasable IN ACCESS SHARE MODE; CHECKPOINT")
            files = database.execute(
                "SELECT pg_read_binary_file(pg_relation_filepath(oid)) AS content FROM pg_class"
                " WHERE relname ~ '^erasable' OR oid = (SELECT reltoastrelid FROM pg_class WHERE relname = 'erasable')"
            )
            content = b"".join(file["content"] for file in files)
    return {int(number) for number in re.findall(rb"secret(\d{5})", content)}


async def test_erased_rows_leave_the_files_even_where_they_had_moved_between_pages(store, stores):
    dice = random.Random(1)
    rows = [
        IndexRow(LINES, f"{dice.randrange(200):03} {n:05}", b"secret%05d" % n + b"x" * dice.randrange(200))
        for n in range(6000)
    ]
    await store.commit([], erasable=rows)
    await until(lambda: len(secrets_in_files(stores)) == len(rows))
    await store.commit([], erasable=[row._replace(value=None) for row in rows[::2]])
    await until(lambda: secrets_in_files(stores) == set(range(1, len(rows), 2)), 20)
    assert await store.scan(LINES) == sorted(row[1:] for row in rows[1::2])


async def test_a_backup_that_is_being_read_holds_up_the_scrub_but_no_write(store, stores, tmp_path):
    await store.commit([], erasable=[IndexRow(LINES, "a", b"secret00001")])
    with database_of(stores).snapshot(stores) as snapshot:
        await store.commit([], erasable=[IndexRow(LINES, "a", b"secret00002")])
        assert not await store.rewrite_erasable()
        await store.commit([EventRecord("a", 1, "t", b"")])
        backup = list(map(line_of, snapshot["messages"]()))
    await until(lambda: secrets_in_files(stores) == {2}, 20)

    restored = StoreLocations(tmp_path / "restored")
    database_of(restored).fill(restored, {"messages": lambda: map(row_in, backup)})
    assert await EventStore(restored.open("messages")).scan(LINES) == [("a", b"secret00001")]


@pytest.mark.parametrize("damage", ["UPDATE shelves SET value = {bytes:ff00}", "DELETE FROM shelves"])
async def test_a_rebuild_of_damaged_indexes_keeps_the_erasable_rows(store, stores, damage):
    await store.commit([EventRecord("a", 1, "t", b"derived")], erasable=[IndexRow(LINES, "a", b"the only copy")])
    sql(stores, damage)
    await store.reindex()
    assert (await store.get("last", "a"), await store.get(LINES, "a")) == (b"derived", b"the only copy")


async def test_an_error_of_the_database_is_logged_without_the_row(store, stores, caplog):
    with pytest.raises(Retryable):
        if stores.url:
            sql(stores, "ALTER TABLE erasable ADD CHECK (length(value) < 3)")
            await store.commit([], erasable=[IndexRow(LINES, "secret", b"secret")])
        else:
            with closing(sqlite3.connect(stores.file("messages"))) as database, database:
                database.execute("INSERT INTO erasable VALUES (?, 'secret' || CAST(x'ff' AS TEXT), x'')", [LINES])
            await store.scan(LINES)
    assert "failed" in caplog.text and "secret" not in caplog.text
