"""A folder of backups that are named by their time, of which only the newest are kept."""

import fcntl
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fairtable_cli.backups.manifest import MANIFEST

NAME = "%Y-%m-%dT%H%M%SZ"
_NAMED = re.compile(r"\d{4}-\d\d-\d\dT\d{6}Z")


@contextmanager
def next_in(folder: Path, keep: int) -> Iterator[Path]:
    """Where to write one. The oldest are deleted only once it is whole."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        earlier = sorted(path for path in folder.iterdir() if _NAMED.fullmatch(path.name))
        whole = [path for path in earlier if (path / MANIFEST).exists()]
        for cut_short in set(earlier) - set(whole):
            shutil.rmtree(cut_short)
        at = datetime.now(UTC)
        while (new := folder / f"{at:{NAME}}").exists():
            at += timedelta(seconds=1)
        yield new
        for old in whole[::-1][keep - 1 :]:
            shutil.rmtree(old)
