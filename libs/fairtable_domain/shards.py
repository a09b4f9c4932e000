"""Which of a game's engines a new match goes to. Its id names that engine, so it stays there for good."""

import hashlib
import os
import secrets
from functools import cache

from fairtable_domain.match_ids import game_of
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.settings import peers_in_environment


def engine_for(game: str, key: str = "") -> str:
    """A key gives the same engine each time, unless a shard that has been added since takes it."""
    if not (engines := _open_engines(game)):
        raise ApiError("unavailable", "no engine of this game takes new matches just now")
    key = key or secrets.token_hex(8)
    return max(engines, key=lambda engine: hashlib.sha256(f"{engine} {key}".encode()).digest())


@cache
def _open_engines(game: str) -> list[str]:
    closed = os.environ.get("FAIRTABLE_CLOSED_SHARDS", "").replace(",", " ").split()
    engines = (name for name in peers_in_environment() if name.startswith("engine-"))
    return [engine for engine in engines if game_of(engine) == game and engine not in closed]
