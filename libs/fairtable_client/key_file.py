"""A device's key on disk: its 32-byte seed in hex, which only its owner can read."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from fairtable_client.errors import ClientError
from fairtable_record import PlayerKey

KEY_FILE = "player.key"
"""Its name in a folder of receipts."""


def key_in(file: Path) -> PlayerKey:
    """Makes the key if there is no such file."""
    if not file.exists():
        _create(file)
    try:
        with file.open(encoding="utf-8-sig") as kept:
            seed = bytes.fromhex(kept.read(1000))
    except ValueError:
        seed = b""
    if len(seed) != 32:
        raise ClientError(f"{file} is not a player's key of 64 hex digits in UTF-8; delete it to be given a new key")
    return PlayerKey(seed)


def _create(file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=file.parent) as draft:
        draft.write(f"{os.urandom(32).hex()}\n")
        draft.flush()
        os.fsync(draft.fileno())
        # A link never replaces a file, so two programs that start together end with the same key.
        with suppress(FileExistsError):
            os.link(draft.name, file)
