"""A match id tells its game and shard, so anyone can find its engine: `GAME-0-` and 24 hex digits.

A game's name may hold hyphens and digits, so ids and engines' names are read from the right.
"""

import hashlib
import re
import secrets

from fairtable_domain.errors import no_such_match

_MATCH_ID = re.compile(r"([a-z0-9_-]+-[0-9]+)-[0-9a-f]{24}")


def engine_name(game: str, shard: int = 0) -> str:
    return f"engine-{game}-{shard}"


def game_of(engine: str) -> str:
    return engine.removeprefix("engine-").rpartition("-")[0]


def engine_of(match: str) -> str:
    if found := _MATCH_ID.fullmatch(match):
        return f"engine-{found[1]}"
    raise no_such_match()


def new_match_id(engine: str) -> str:
    """Unguessable, because a private match's id is its invitation."""
    return f"{engine.removeprefix('engine-')}-{secrets.token_hex(12)}"


def successor_id(match: str) -> str:
    """Always the same, so that a crash cannot leave a match with two successors."""
    return match[:-24] + hashlib.sha256(f"after {match}".encode()).hexdigest()[:24]
