"""A look into a platform's stores, behind its services' backs."""

import re
import sqlite3
from contextlib import closing

from fairtable_runtime.storage.entries import unpacked
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres.connection import connect, schema_of


class StoreAccess:
    """For a platform that has a `data` folder and an `environment`."""

    @property
    def stores(self):
        return StoreLocations(self.data, self.environment.get("FAIRTABLE_STORE", ""))

    def sql(self, store, statement):
        """Behind the service's back. `{bytes:ff}` is a literal, and `{position}` an event's place in the log."""
        if not self.stores.url:
            with closing(sqlite3.connect(self.stores.file(store))) as database, database:
                return database.execute(
                    re.sub(r"\{bytes:(\w*)}", r"x'\1'", statement).format(position="rowid")
                ).fetchall()
        with connect(self.stores.url, store) as database:
            done = database.execute(re.sub(r"\{bytes:(\w*)}", r"'\\x\1'", statement).format(position="notification_id"))
            return [tuple(row.values()) for row in done] if done.description else []

    def stored_bytes(self):
        """All that someone with the data folder and the database could read."""
        files = b"".join(file.read_bytes() for file in self.data.rglob("*") if file.is_file())
        tables = [
            self.sql(store, f"SELECT * FROM {table}")
            for store in self.stores.names()
            for table in ("stored_events", "shelves", "erasable", "files")
        ]
        # A search of compressed events would find nothing.
        tables += [
            [(unpacked(state).SerializeToString(),) for (state,) in self.sql(store, "SELECT state FROM stored_events")]
            for store in self.stores.names()
        ]
        return files + b"".join(
            v if isinstance(v, bytes) else str(v).encode() for rows in tables for row in rows for v in row
        )

    def lose_store(self, store):
        for file in self.data.glob(f"stores/{store}.*"):
            file.unlink()
        if self.stores.url:
            self.sql(store, f"DROP SCHEMA {schema_of(store)} CASCADE")
