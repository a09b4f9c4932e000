"""A backup on disk. Its manifest is written last, so one that was cut short has none."""

import gzip
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import orjson

from fairtable_cli.backups.rows import Row, Snapshot, line_of, row_in
from fairtable_cli.failure import Failure
from fairtable_runtime.secret_files import sync, write_durably
from fairtable_runtime.storage.recorder import FORMAT

MANIFEST, LAYOUT = "manifest.json", 1
_FILE = re.compile(r"keys/\w[\w.-]*|stores/\w[\w-]*\.jsonl\.gz")


def write_backup(folder: Path, at: int, stores: Snapshot, keys: Mapping[str, bytes]) -> None:
    for part in ("keys", "stores"):
        (folder / part).mkdir(mode=0o700)
    for name, rows in stores.items():
        _write_rows(folder / "stores" / f"{name}.jsonl.gz", rows())
    for name, content in keys.items():
        write_durably(folder / "keys" / name, content)
    sync(folder / "stores", folder, folder.absolute().parent)
    files = {file.relative_to(folder).as_posix(): _checksum(file) for file in sorted(folder.glob("*/*"))}
    manifest = {"backup": LAYOUT, "format": FORMAT, "release": version("fairtable"), "at": at, "files": files}
    write_durably(folder / MANIFEST, orjson.dumps(manifest | {"sha256": _digest(manifest)}, option=orjson.OPT_INDENT_2))


class Backup:
    """One that is whole, and that this release can read."""

    def __init__(self, folder: Path) -> None:
        manifest = _manifest_in(folder)
        for name, checksum in manifest["files"].items():
            if not _FILE.fullmatch(name) or not (folder / name).is_file():
                raise Failure(f"the backup is damaged: {folder / name} is missing")
            if _checksum(folder / name) != checksum:
                raise Failure(f"the backup is damaged: {folder / name} does not have its checksum")
        files = [folder / name for name in manifest["files"]]
        self.at: int = manifest["at"]
        self.keys = {file.name: file.read_bytes() for file in files if file.parent.name == "keys"}
        self.stores: Snapshot = {
            f.name.partition(".")[0]: partial(_rows_in, f) for f in files if f.parent.name == "stores"
        }


def _manifest_in(folder: Path) -> dict[str, Any]:
    if not (file := folder / MANIFEST).is_file():
        raise Failure(f"{folder} has no {MANIFEST}: it is no backup, or one that was cut short")
    try:
        manifest = dict(orjson.loads(file.read_bytes()))
        if manifest["backup"] > LAYOUT or manifest["format"] > FORMAT:
            raise Failure(
                f"{folder} was written by a newer fairtable ({manifest.get('release')}); upgrade to restore it"
            )
        if manifest.pop("sha256") == _digest(manifest):
            return manifest
    except (ValueError, TypeError, KeyError):
        pass
    raise Failure(f"the backup is damaged: {file} is not as it was written")


def _write_rows(file: Path, rows: Iterable[Row]) -> None:
    written: IO[bytes]
    with open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as written:
        with gzip.open(written, "wb", compresslevel=3) as compressed:
            compressed.writelines(map(line_of, rows))
        written.flush()
        os.fsync(written.fileno())


def _rows_in(file: Path) -> Iterator[Row]:
    with gzip.open(file) as lines:
        yield from map(row_in, lines)


def _checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _digest(manifest: dict[str, Any]) -> str:
    return hashlib.sha256(orjson.dumps(manifest, option=orjson.OPT_SORT_KEYS)).hexdigest()
