"""How every connection is made."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

Connection = psycopg.Connection[DictRow]

_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}


def schema_of(store: str) -> str:
    return "fairtable_" + re.sub("[^a-z0-9]", "_", store)


def options(url: str, name: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # Its message could repeat the password.
        raise SystemExit("FAIRTABLE_STORE cannot be read; it looks like postgresql://USER:PASSWORD@HOST/DB") from None
    # Whatever the server's default, nothing is acknowledged before it is synced.
    settings = f"{given.get('options', '')} -c synchronous_commit=on -c search_path={schema_of(name)}"
    return _TIMEOUTS | given | {"options": settings, "application_name": name, "row_factory": dict_row}


def connect(url: str, name: str) -> Connection:
    connection: Connection = psycopg.connect(autocommit=True, **options(url, name))
    return connection


def stores_having(connection: Connection, table: str) -> list[str]:
    query = "SELECT schemaname FROM pg_tables WHERE tablename = %s AND starts_with(schemaname, 'fairtable_')"
    schemas = (row["schemaname"] for row in connection.execute(query, [table]))
    return sorted(schema.removeprefix("fairtable_").replace("_", "-") for schema in schemas)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
