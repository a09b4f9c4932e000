"""The right to write one store. Standbys wait for it, and each new holder's epoch shuts out the last."""

import asyncio
import logging
import threading
import time

import psycopg
from psycopg.sql import SQL, Identifier

from fairtable_runtime.storage.postgres.connection import Connection, connect, first_line, schema_of
from fairtable_runtime.storage.recorder import FORMAT, CommitOutcomeUnknown, check_format

LEASE_SECONDS = 5
"""By the database's clock."""
RENEW_EVERY, POLL_EVERY = 1, 0.25

# `epoch` is a key, so that a takeover waits for a write that is under way and a renewal does not.
_TABLE = """CREATE TABLE IF NOT EXISTS lease (
    sole boolean PRIMARY KEY DEFAULT true CHECK (sole), format integer NOT NULL,
    epoch bigint UNIQUE NOT NULL DEFAULT 0, backend integer, expires timestamptz NOT NULL DEFAULT '-infinity')"""
_HOLD = f"backend = pg_backend_pid(), expires = clock_timestamp() + interval '{LEASE_SECONDS} s'"
# A holder that has died has lost its connection, and need not be waited out.
_TAKE = f"""UPDATE lease SET epoch = epoch + 1, {_HOLD}
    WHERE expires < clock_timestamp() OR NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = backend)
    RETURNING epoch"""

log = logging.getLogger(__name__)


class Lease:
    def __init__(self, url: str, name: str) -> None:
        self.url, self.name, self.epoch = url, name, 0
        self._connection: Connection | None = None
        self._prepared = self._lost = self._released = False
        self._renewals, self._loop_seen = 0, time.monotonic()

    def take(self) -> bool:
        """One try. Raises `psycopg.Error` if the database cannot be used."""
        try:
            connection = self._connected()
            if not self._prepared:
                self._prepare(connection)
            if found := connection.execute("SELECT format FROM lease").fetchone():
                check_format(found["format"], f"the store {schema_of(self.name)}")
            if taken := connection.execute(_TAKE).fetchone():
                self.epoch = taken["epoch"]
                threading.Thread(target=self._renew, name="lease", daemon=True).start()
            return taken is not None
        except psycopg.Error:
            self._disconnect()
            raise

    async def acquire(self, stopping: asyncio.Event) -> bool:
        """False if told to stop first."""
        logged = ""
        while not stopping.is_set():
            try:
                if await asyncio.to_thread(self.take):
                    return True
                message = "standing by: another process holds this store"
            except psycopg.Error as error:
                message = f"waiting for PostgreSQL: {first_line(error)}"
            if message != logged:
                log.warning("%s", logged := message)
            await asyncio.sleep(POLL_EVERY)
        return False

    async def watch(self) -> None:
        """Ends once the lease may be another's. It counts its own ticks, so a pause alone is no reason."""
        renewals, silent = self._renewals, 0.0
        while not self._lost and silent < LEASE_SECONDS:
            await asyncio.sleep(POLL_EVERY)
            # The lease runs by the database's clock, also when a test hurries the loop's timers.
            tick, self._loop_seen = min(POLL_EVERY, time.monotonic() - self._loop_seen), time.monotonic()
            renewals, silent = self._renewals, 0 if renewals != self._renewals else silent + tick
        raise CommitOutcomeUnknown(
            "another process has taken this store over" if self._lost else "PostgreSQL is not answering"
        )

    def release(self) -> None:
        """The next renewal closes the connection instead, which frees the lease."""
        self._released = True

    def _renew(self) -> None:
        self._loop_seen = time.monotonic()
        while not (self._lost or self._released):
            time.sleep(RENEW_EVERY)
            # A service that has hung must not keep its standby out. One that is starting is given long.
            if time.monotonic() - self._loop_seen > 12 * LEASE_SECONDS:
                continue
            try:
                held = self._connected().execute(f"UPDATE lease SET {_HOLD} WHERE epoch = %s", [self.epoch]).rowcount
                self._renewals, self._lost = self._renewals + held, not held
            except psycopg.Error:
                self._disconnect()
        self._disconnect()

    def _prepare(self, connection: Connection) -> None:
        schema = schema_of(self.name)
        with connection.transaction():
            connection.execute("SET LOCAL idle_in_transaction_session_timeout = 5000")
            connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [schema])
            if not connection.execute("SELECT FROM pg_namespace WHERE nspname = %s", [schema]).rowcount:
                connection.execute(SQL("CREATE SCHEMA {}").format(Identifier(schema)))
            connection.execute(_TABLE)
            connection.execute("INSERT INTO lease (format) SELECT %s WHERE NOT EXISTS (SELECT FROM lease)", [FORMAT])
        self._prepared = True

    def _connected(self) -> Connection:
        self._connection = self._connection or connect(self.url, self.name)
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
