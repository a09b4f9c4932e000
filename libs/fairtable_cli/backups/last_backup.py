"""A note in the data folder of when it was last backed up, for `fairtable status`."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fairtable_runtime.secret_files import write_durably

FILE = "last-backup.json"


class LastBackup(NamedTuple):
    at: int
    """By the machine's clock, in milliseconds."""
    folder: Path


def note(data: Path, backup: Path) -> None:
    """If it can: a cluster's operator has no data folder to write to."""
    with suppress(OSError):
        write_durably(
            data / FILE, json.dumps({"at": int(time.time() * 1000), "folder": str(backup.absolute())}).encode()
        )


def read(data: Path) -> LastBackup | None:
    try:
        noted = json.loads((data / FILE).read_bytes())
        return LastBackup(int(noted["at"]), Path(noted["folder"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None
