"""Which of a game's engines a new match goes to. Its id names that engine, so it stays there for good."""

import hashlib
import secrets
from collections.abc import Sequence

from fairtable_domain.match_ids import game_of
from fairtable_runtime.rpc import Retryable


def engine_for(open_engines: Sequence[str], game: str, key: str = "") -> str:
    """A key gives the same engine each time, unless a shard that has been added since takes it."""
    if not (engines := [engine for engine in open_engines if game_of(engine) == game]):
        raise Retryable("unavailable", "no engine of this game takes new matches just now")
    key = key or secrets.token_hex(8)
    return max(engines, key=lambda engine: hashlib.sha256(f"{engine} {key}".encode()).digest())
