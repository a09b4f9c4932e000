"""The right to write one store. Standbys wait for it, and each new holder's epoch shuts out the last."""

import asyncio
import logging
import threading
import time
from functools import partial

import psycopg
from psycopg.sql import SQL, Identifier

from fairtable_runtime.storage.postgres.connection import Connection, connect, exit_if_permanent, first_line, schema_of
from fairtable_runtime.storage.recorder import FORMAT, CommitOutcomeUnknown, check_format

LEASE_SECONDS = 5
"""By a standby's own count, since the database's clock may jump."""
RENEW_EVERY, POLL_EVERY = 1, 0.25
SLOW_SECONDS, REMIND_EVERY = 15, 60
_STANDING_BY = "standing by: another process holds this store"

# `epoch` is a key, so that a takeover waits for a write that is under way and a renewal does not.
_TABLE = """CREATE TABLE IF NOT EXISTS lease (
    sole boolean PRIMARY KEY DEFAULT true CHECK (sole), format integer NOT NULL,
    epoch bigint UNIQUE NOT NULL DEFAULT 0, backend integer, expires timestamptz NOT NULL DEFAULT '-infinity')"""
_HOLD = f"backend = pg_backend_pid(), expires = clock_timestamp() + interval '{LEASE_SECONDS} s'"
# A pooler keeps the server's process when its client goes. It then clears the name, or gives the process to another.
CONNECTED = """EXISTS (SELECT FROM pg_stat_activity
    WHERE pid = backend AND pid <> pg_backend_pid() AND application_name = %(name)s::name)"""
# A holder that has died has lost its connection, and need not be waited out.
_TAKE = f"""UPDATE lease SET epoch = epoch + 1, format = {FORMAT}, {_HOLD}
    WHERE expires::text = %(stale)s OR (%(once)s AND expires < clock_timestamp()) OR NOT {CONNECTED}
    RETURNING epoch"""

log = logging.getLogger(__name__)


class Lease:
    def __init__(self, url: str, name: str, role: str = "") -> None:
        self.url, self.name, self.epoch, self._role = url, name, 0, role
        self._connection: Connection | None = None
        self._prepared = self._lost = False
        self._released = threading.Event()
        self._renewals, self._loop_seen = 0, time.monotonic()
        self._expiry_seen, self._expiry_seen_at = "", 0.0
        self._logged, self._logged_at = "", 0.0

    def take(self, once: bool = True) -> bool:
        """One try. Raises `psycopg.Error` if the database cannot be used.

        Whoever tries only `once` cannot watch for renewals, and so goes by the database's clock.
        """
        try:
            connection = self._connected()
            if not self._prepared:
                self._prepare(connection)
            if found := connection.execute("SELECT format, expires::text FROM lease").fetchone():
                check_format(found["format"], f"the store {schema_of(self.name)}")
                if found["expires"] != self._expiry_seen:
                    self._expiry_seen, self._expiry_seen_at = found["expires"], time.monotonic()
            stale = self._expiry_seen if time.monotonic() - self._expiry_seen_at >= LEASE_SECONDS else ""
            if taken := connection.execute(_TAKE, {"stale": stale, "once": once, "name": self.name}).fetchone():
                self.epoch = taken["epoch"]
                threading.Thread(target=self._renew, name="lease", daemon=True).start()
            return taken is not None
        except psycopg.Error:
            # The holder could not renew meanwhile either.
            self._expiry_seen = ""
            self._disconnect()
            raise

    async def acquire(self, stopping: asyncio.Event) -> bool:
        """False if told to stop first."""
        while not stopping.is_set():
            began = time.monotonic()
            attempt = asyncio.get_running_loop().run_in_executor(None, partial(self.take, once=False))
            while not (await asyncio.wait([attempt], timeout=1))[0]:
                if time.monotonic() - began > SLOW_SECONDS:
                    self._log("waiting for PostgreSQL: no answer; a lock or a synchronous standby may hold it up")
            try:
                if attempt.result():
                    return True
                self._log(_STANDING_BY)
            except psycopg.Error as error:
                exit_if_permanent(error)
                self._log(f"waiting for PostgreSQL: {first_line(error)}")
            await asyncio.sleep(POLL_EVERY)
        return False

    def _log(self, message: str) -> None:
        """A standby waits by design. Any other wait is repeated, so that the end of the log always explains it."""
        if message != self._logged or (message != _STANDING_BY and time.monotonic() - self._logged_at > REMIND_EVERY):
            self._logged, self._logged_at = message, time.monotonic()
            log.warning("%s", message)

    async def watch(self) -> None:
        """Ends once the lease may be another's. It counts its own ticks, so a pause alone is no reason."""
        renewals, silent = self._renewals, 0.0
        while not self._lost and silent < LEASE_SECONDS:
            await asyncio.sleep(POLL_EVERY)
            # The lease runs in real time, also when a test hurries the loop's timers.
            tick, self._loop_seen = min(POLL_EVERY, time.monotonic() - self._loop_seen), time.monotonic()
            renewals, silent = self._renewals, 0 if renewals != self._renewals else silent + tick
        raise CommitOutcomeUnknown(
            "another process has taken this store over" if self._lost else "PostgreSQL is not answering"
        )

    def release(self) -> None:
        """The thread that renews it closes the connection, which frees the lease."""
        self._released.set()

    def _renew(self) -> None:
        self._loop_seen = time.monotonic()
        while not (self._lost or self._released.wait(RENEW_EVERY)):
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
        self._connection = self._connection or connect(self.url, self.name, self._role)
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
