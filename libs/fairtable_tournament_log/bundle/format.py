"""What stands where in a bundle, and how large it may be."""

from collections.abc import Sequence
from typing import Any

import orjson

FORMAT = 1
LARGEST_BUNDLE = 4 * 1024**3
LARGEST_LOG = 64 * 1024**2
MOST_EVENTS_A_RECORD = 100_000

Line = dict[str, Any]


def header(tournament: str) -> bytes:
    return orjson.dumps({"bundle": FORMAT, "tournament": tournament}) + b"\n"


def is_header(line: Line) -> bool:
    return "bundle" in line and "prev" not in line


def match_ids_in(type: str, data: Line) -> Sequence[str]:
    """The matches that a log event brings into the tournament."""
    if type == "published":
        return list(data["matches"])
    return [data["next"]] if type in ("table_replaced", "replay_opened") else []
