"""A store's content, whichever database holds it."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import orjson

from fairtable_runtime.storage.recorder import table_of

TABLES = {
    "stored_events": ("notification_id", "originator_id", "originator_version", "topic", "state"),
    "shelves": ("shelf", "key", "value"),
    "erasable": ("shelf", "key", "value"),
    "files": ("shelf", "key", "value"),
    "tracking": ("application_name", "notification_id"),
}
ERASABLE_TABLES = ("erasable", "files")
"""An earlier release made neither."""
CONTENT = dict.fromkeys(TABLES, "true") | {"tracking": "application_name <> '__migration__'"}
"""The library notes its own tables' version among the positions, and each new store has that note already."""
_ENDING_IN_BYTES = ("stored_events", "shelves")

Row = tuple[str, tuple[Any, ...]]
"""A table and its columns. Tables come in the order above, and rows in that of their keys' bytes."""
Snapshot = Mapping[str, Callable[[], Iterator[Row]]]
"""Every store by name, as it was at one instant. Each can be read more than once."""


def line_of(row: Row) -> bytes:
    table, values = row
    # In a backup an erasable row is an index row like any other. Its name tells where it belongs.
    table = "shelves" if table in ERASABLE_TABLES else table
    if table in _ENDING_IN_BYTES:
        values = (*values[:-1], b64encode(values[-1]).decode())
    return orjson.dumps([table, *values], option=orjson.OPT_APPEND_NEWLINE)


def row_in(line: bytes) -> Row:
    table, *values = orjson.loads(line)
    if table in _ENDING_IN_BYTES:
        values[-1] = b64decode(values[-1])
    return table_of(values[0]) if table == "shelves" else table, tuple(values)


def fingerprint(rows: Iterable[Row]) -> str:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(line_of(row))
    return digest.hexdigest()
