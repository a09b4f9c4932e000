"""Stores out of PostgreSQL, and into it. Each schema is left to the role of its kind of service."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import groupby

import psycopg
from psycopg.rows import tuple_row
from psycopg.sql import SQL, Identifier

from fairtable_cli.backups.rows import CONTENT, ERASABLE_TABLES, TABLES, Row, Snapshot, fingerprint
from fairtable_cli.failure import Failure
from fairtable_runtime.rpc.service_auth import kind_of
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres.connection import Connection, connect, first_line, schema_of, stores_having
from fairtable_runtime.storage.postgres.lease import CONNECTED
from fairtable_runtime.storage.recorder import check_format

_ORDER = {
    "stored_events": "1",
    "shelves": "1, 2",
    "erasable": "1, 2",
    "files": "1, 2",
    "tracking": 'application_name COLLATE "C"',
}


@contextmanager
def snapshot(stores: StoreLocations) -> Iterator[Snapshot]:
    with _connected(stores) as connection, connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        names = stores_having(connection, "stored_events")
        for name in names:
            for lease in connection.execute(SQL("SELECT format FROM {}").format(_table(name, "lease"))):
                check_format(lease["format"], f"the store {schema_of(name)}")
        yield {name: partial(_rows, connection, name) for name in names}


def must_be_stopped(stores: StoreLocations) -> None:
    held = SQL(f"SELECT FROM {{}} WHERE expires > clock_timestamp() AND {CONNECTED}")
    with _connected(stores) as connection:
        names = stores_having(connection, "lease")
        asked = {name: connection.execute(held.format(_table(name, "lease")), {"name": name}) for name in names}
        if running := [name for name, found in asked.items() if found.rowcount]:
            raise Failure(f"the platform is running ({', '.join(running)}); stop every service first")


def must_be_empty(stores: StoreLocations) -> None:
    with _connected(stores) as connection:
        _check_empty(connection)
    must_be_stopped(stores)


def fill(stores: StoreLocations, source: Snapshot) -> None:
    """All the rows in one transaction, which reads them back before it commits."""
    with _connected(stores) as connection, ExitStack() as leases:
        epochs = {name: leases.enter_context(_prepared(connection, stores, name)) for name in source}
        with connection.transaction():
            for name, epoch in epochs.items():
                # As a service's write does: nobody can take the store over until this is done.
                hold = SQL("SELECT FROM {} WHERE epoch = %s FOR KEY SHARE").format(_table(name, "lease"))
                if not connection.execute(hold, [epoch]).rowcount:
                    raise Failure(f"{name} has started; stop every service first")
            _check_empty(connection)
            for name, rows in source.items():
                for table, run in groupby(rows(), lambda row: row[0]):
                    order = SQL("COPY {} ({}) FROM STDIN").format(_table(name, table), _columns(table))
                    with connection.cursor().copy(order) as copy:
                        for _, values in run:
                            copy.write_row(values)
                if fingerprint(_rows(connection, name)) != fingerprint(rows()):
                    raise Failure(f"{name} does not read back from PostgreSQL as it was written; nothing was kept")


def share_new_tables(stores: StoreLocations) -> None:
    """A rebuild makes tables as the operator, and each service must still be able to use its own."""
    with _connected(stores) as connection:
        for name in stores_having(connection, "stored_events"):
            grant = SQL("ALTER DEFAULT PRIVILEGES IN SCHEMA {} GRANT ALL ON TABLES TO {}")
            connection.execute(grant.format(Identifier(schema_of(name)), Identifier(_owner(connection, name))))


@contextmanager
def _prepared(connection: Connection, stores: StoreLocations, name: str) -> Iterator[int]:
    """Makes the empty store just as its service would, and holds its lease. Gives the lease's epoch."""
    as_owner = StoreLocations(stores.data, stores.url, _owner(connection, name))
    if not (lease := as_owner.lease(name)) or not lease.take():
        raise Failure(f"{name} is running; stop every service first")
    try:
        as_owner.open(name, lease).close()
        yield lease.epoch
    finally:
        lease.release()


def _owner(connection: Connection, name: str) -> str:
    """Of the store's schema, which is made if it is missing."""
    schema, kind = schema_of(name), schema_of(kind_of(name))
    query = "SELECT pg_get_userbyid(nspowner) AS role FROM pg_namespace WHERE nspname = %s"
    if not connection.execute(query, [schema]).rowcount:
        ours = connection.execute("SELECT FROM pg_roles WHERE rolname = %s AND pg_has_role(oid, 'MEMBER')", [kind])
        role = Identifier(kind) if ours.rowcount else SQL("CURRENT_USER")
        connection.execute(SQL("CREATE SCHEMA {} AUTHORIZATION {}").format(Identifier(schema), role))
    return str(connection.execute(query, [schema]).fetchall()[0]["role"])


def _check_empty(connection: Connection) -> None:
    for table in TABLES:
        for name in stores_having(connection, table):
            if connection.execute(SQL("SELECT FROM {} LIMIT 1").format(_content(name, table))).rowcount:
                raise Failure(
                    f"the database is not empty: it holds the store {name}; name a new one in FAIRTABLE_STORE"
                )


def _rows(connection: Connection, name: str) -> Iterator[Row]:
    for table, order in _ORDER.items():
        if table in ERASABLE_TABLES and name not in stores_having(connection, table):
            continue
        with connection.cursor("rows", binary=True, row_factory=tuple_row) as cursor:
            cursor.itersize = 50 if table == "files" else 2000
            cursor.execute(
                SQL("SELECT {} FROM {} ORDER BY {}").format(_columns(table), _content(name, table), SQL(order))
            )
            yield from ((table, values) for values in cursor)


def _table(name: str, table: str) -> Identifier:
    return Identifier(schema_of(name), table)


def _content(name: str, table: str) -> psycopg.sql.Composed:
    return SQL("{} WHERE {}").format(_table(name, table), SQL(CONTENT[table]))


def _columns(table: str) -> psycopg.sql.Composed:
    return SQL(", ").join(map(Identifier, TABLES[table]))


@contextmanager
def _connected(stores: StoreLocations) -> Iterator[Connection]:
    try:
        with connect(stores.url, "operator") as connection:
            yield connection
    except psycopg.Error as error:
        raise Failure(f"PostgreSQL cannot be used: {first_line(error)}") from None
