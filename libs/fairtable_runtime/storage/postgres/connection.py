"""How every connection is made: to PostgreSQL itself, or through a pooler that gives it a session of its own."""

import re
import selectors
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

Connection = psycopg.Connection[DictRow]

ANSWER_SECONDS = 3
_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}
_SET = "SELECT set_config(name, value, false) FROM unnest(%s::text[], %s::text[]) AS settings (name, value)"
# libpq gives no code for a failure to connect. One in other words, or another language, is waited on and logged.
_REFUSALS = re.compile(
    r'authentication failed|no password supplied|(role|database|file) ".*" does not exist|no such (user|database)'
    r"|permission denied|pg_hba\.conf|unsupported startup parameter|certificate verify failed|does not match host name"
)

_last_hosts: dict[str, str] = {}
"""By URL: which of its hosts took the last connection."""


class SharedSession(psycopg.OperationalError):
    """Another client's `search_path` would lead a write to another store, and a lease could not show its holder."""


def schema_of(store: str) -> str:
    """A game's name may hold both - and _, but never two in a row. So `stores_having` can tell them apart again."""
    return "fairtable_" + re.sub("[^a-z0-9]", "_", store.replace("_", "__") if store.startswith("engine-") else store)


def parameters(url: str) -> dict[str, Any]:
    try:
        given: dict[str, Any] = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # Its message could repeat the password.
        raise SystemExit("FAIRTABLE_STORE cannot be read; it looks like postgresql://USER:PASSWORD@HOST/DB") from None
    # Hosts are tried in turn, and a former primary whose machine is gone would cost every connection a timeout.
    if (last := _last_hosts.get(url)) in (hosts := given.get("host", "").split(",")):
        first = hosts.index(last)
        for key in given.keys() & {"host", "hostaddr", "port"}:
            values = given[key].split(",")
            given[key] = ",".join(values[first:] + values[:first])
    return _TIMEOUTS | given | {"autocommit": True, "row_factory": dict_row}


def connect(url: str, name: str, role: str = "") -> Connection:
    connection: Connection = psycopg.connect(**parameters(url))
    configure(connection, url, name, role=role)
    return connection


def configure(connection: Connection, url: str, name: str, **further: str) -> None:
    """By a statement, since PgBouncer refuses settings at start-up. Closes the connection if it cannot be used."""
    # Whatever the server's default, nothing is acknowledged before it is synced.
    settings = {"synchronous_commit": "on", "search_path": schema_of(name), "application_name": name}
    settings |= {key: value for key, value in further.items() if value}
    _last_hosts[url] = connection.info.host
    try:
        # A pooler makes up the process id that it gives at start-up.
        if _server_process(connection) != connection.info.backend_pid:
            _check_own_session(connection, url)
        connection.execute(_SET, [list(settings), list(settings.values())])
    except psycopg.Error:
        connection.close()
        raise


def _check_own_session(connection: Connection, url: str) -> None:
    """A pooler does not say its mode. In any other than session mode, two clients soon share or change a process."""
    with psycopg.connect(**parameters(url)) as other:
        turns = [connection, connection, other, other] * 3
        seen = {(client, _server_process(client)) for client in turns}
    if len(seen) != 2 or len({process for _, process in seen}) != 2:
        raise SharedSession("its pooler shares sessions between clients, and fairtable needs pool_mode = session")


def _server_process(connection: Connection) -> int:
    """With a deadline, which `execute` lacks: a pooler with no room accepts a client, and then keeps it waiting."""
    connection.pgconn.send_query(b"SELECT pg_backend_pid()")
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        while connection.pgconn.is_busy():
            if not selector.select(ANSWER_SECONDS):
                connection.close()
                raise psycopg.OperationalError("a new connection gets no answer; a pooler's pool_size may be too small")
            connection.pgconn.consume_input()
    result, *_ = iter(connection.pgconn.get_result, None)
    if result.status != psycopg.pq.ExecStatus.TUPLES_OK:
        raise psycopg.OperationalError(result.get_error_message())
    return int(result.get_value(0, 0) or 0)


def exit_if_permanent(error: psycopg.Error) -> None:
    """Trying again cannot cure a wrong setting, and only a new process reads the settings again."""
    if isinstance(error, SharedSession | psycopg.errors.InsufficientPrivilege) or _REFUSALS.search(first_line(error)):
        raise SystemExit(f"PostgreSQL cannot be used: {first_line(error)}; correct that, or FAIRTABLE_STORE") from None


def stores_having(connection: Connection, table: str) -> list[str]:
    query = "SELECT schemaname FROM pg_tables WHERE tablename = %s AND starts_with(schemaname, 'fairtable_')"
    schemas = (row["schemaname"] for row in connection.execute(query, [table]))
    return sorted(schema.removeprefix("fairtable_").replace("_", "-").replace("--", "_") for schema in schemas)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
