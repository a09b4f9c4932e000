"""`fairtable restore`: a platform from a backup, with a new key that declares what may be lost."""

import argparse
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from fairtable_cli.backups.data_folder import add_data_argument, attempting, database_of
from fairtable_cli.backups.manifest import Backup
from fairtable_cli.backups.rows import Row
from fairtable_cli.failure import Failure
from fairtable_cli.output.format import moment
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import successions_in
from fairtable_cli.supervisor.locks_and_ports import lock_folder
from fairtable_record import HostKey, Succession, linked_keys, read_successions
from fairtable_record.keys import MAX_LOST_SUCCESSIONS, MAX_SUCCESSIONS, Restoration, all_successions
from fairtable_runtime import signing_keys
from fairtable_runtime.asyncutil import now
from fairtable_runtime.secret_files import sync, write_durably
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import MOVED, UNFINISHED, StoreLocations

RESTORES = "restores.json"
"""Left beside a backup's manifest, so that its next restore can own the keys of the earlier ones."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="BACKUP", help="a folder that `fairtable backup` wrote")
    add_data_argument(parser)
    parser.add_argument("--keys", type=Path, metavar="FILE", help="/api/v1/keys as it last was, if the key has changed")
    parser.epilog = "The data folder must be new or empty, and so must the database if FAIRTABLE_STORE names one."


def run(arguments: argparse.Namespace) -> int:
    folder, data = arguments.folder, arguments.data
    site = SiteSettings.from_environment(data=data)
    with attempting("restore"):
        backup, stores = Backup(folder), StoreLocations.for_restore(site)
        _must_be_empty(stores)
        old, new_seed = HostKey(bytes.fromhex(backup.keys["signing.key"].decode())), secrets.token_bytes(32)
        if len(line := read_successions(backup.keys["successions.json"])) >= MAX_SUCCESSIONS:
            raise Failure(f"the key has been changed {MAX_SUCCESSIONS} times, which is the most")
        forsaken = _lost_successions(
            old.public, line, [folder / RESTORES] if (folder / RESTORES).exists() else [], arguments.keys
        )
        declared = Restoration.declared(old, HostKey(new_seed), max(now(), backup.at), backup.at, forsaken)
        keys = {
            "signing.key": new_seed.hex().encode() + b"\n",
            "successions.json": signing_keys.listed([*line, declared]),
        }
        with lock_folder(data):
            _must_be_empty(stores)
            _fill_data_folder(stores, backup, keys, declared)
    say(
        f"Restored as of {moment(backup.at)}. Whatever happened later is lost, and the platform will declare that.",
        f"Old key  {declared.old}",
        f"New key  {declared.new}",
    )
    try:
        write_durably(folder / RESTORES, signing_keys.listed([*forsaken, declared.bare]))
    except OSError:
        say(f"{folder} cannot be written to. If you restore it again, add --keys with a copy of /api/v1/keys.")
    if site.signing_key or site.signing_key_file or site.successions_file:
        say(f"Give the services signing.key and successions.json from {data / 'keys'}, in place of the old ones.")
    say("Start the platform, make a new backup, and publish the new key.")
    return 0


def _must_be_empty(stores: StoreLocations) -> None:
    data = stores.data
    found = {file.name for file in data.iterdir()} - {"lock", "lost+found"} if data.is_dir() else set()
    if found and UNFINISHED not in found:
        raise Failure(f"{data} is not empty; name a new data folder with --data")
    if stores.url:
        database_of(stores).must_be_empty(stores)


def _lost_successions(key: str, line: Sequence[Succession], notes: list[Path], given: Path | None) -> list[Succession]:
    """The changes of key that the backup does not know of."""
    known = {link.new for link in all_successions(line)}
    listed = [link.bare for file in (*notes, given) if file for link in all_successions(successions_in(file))]
    ours = linked_keys(key, [*line, *listed])
    if foreign := next((link for link in listed if link.new not in ours), None):
        raise Failure(f"the key {foreign.new} is another host's; give --keys a list of this one's")
    return sorted({link for link in listed if link.new not in known}, key=lambda link: link.at)[-MAX_LOST_SUCCESSIONS:]


def _fill_data_folder(stores: StoreLocations, backup: Backup, keys: dict[str, bytes], declared: Restoration) -> None:
    data = stores.data
    (data / UNFINISHED).touch()
    sync(data, data.absolute().parent)
    (data / MOVED).unlink(missing_ok=True)
    for part in ("keys", "stores"):
        shutil.rmtree(data / part, ignore_errors=True)
        (data / part).mkdir(mode=0o700)
    for name, content in (backup.keys | keys).items():
        write_durably(data / "keys" / name, content)
    database_of(stores).fill(stores, {name: partial(_marked, rows, declared) for name, rows in backup.stores.items()})
    if stores.url:
        write_durably(data / MOVED, b"")
    sync(data / "stores", data)
    (data / UNFINISHED).unlink()
    sync(data)


def _marked(rows: Callable[[], Iterator[Row]], declared: Restoration) -> Iterator[Row]:
    marks = {}
    for table, values in rows():
        if table == "tracking":
            marks[values[0]] = values[1]
        else:
            yield table, values
    yield from (("tracking", mark) for mark in sorted((marks | {signing_keys.RESTORED: declared.at}).items()))
