"""What stands where in a bundle, and how large it may be."""

from collections.abc import Sequence
from typing import Any

import orjson

FORMATS = (1, 2)
"""A bundle's format is the version of its log's rules, so a verifier that knows only the first declines the second."""
LARGEST_BUNDLE = 256 * 1024**3
LARGEST_LOG = 256 * 1024**2
LONGEST_LOG_LINE = 256 * 1024
"""A pairing names every entrant several times."""
MOST_EVENTS_A_RECORD = 100_000

_BRING_A_MATCH = ("table_replaced", "replay_opened", "forfeited", "board_reopened", "table_closed", "table_called")

Line = dict[str, Any]


def header(tournament: str, format: int = 1) -> bytes:
    return orjson.dumps({"bundle": format, "tournament": tournament}) + b"\n"


def is_header(line: Line) -> bool:
    return "bundle" in line and "prev" not in line


def match_ids_in(type: str, data: Line) -> Sequence[str]:
    """The matches that a log event brings into the tournament."""
    if type == "published":
        return [match for match in data["matches"] if match]
    return [data["next"]] if type in _BRING_A_MATCH and data.get("next") is not None else []
