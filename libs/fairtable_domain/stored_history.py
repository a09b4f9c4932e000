"""Replays a record that came from the host's own store."""

from collections.abc import Iterator

import orjson

from fairtable_record import Event, Match
from fairtable_record.referee import advance


def stored_history(record: bytes) -> Iterator[Match]:
    """The match after each event. The engine has checked the players' signatures, which cost more than the rules."""
    match = None
    for line in map(orjson.loads, record.splitlines()):
        if "prev" in line:
            match = advance(match, Event(**line), trusted=True)
            yield match
