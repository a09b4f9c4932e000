"""`fairtable move`: a stopped data folder's stores go into PostgreSQL, exactly as they are."""

import argparse

from fairtable_cli.backups import postgres, sqlite
from fairtable_cli.backups.data_folder import add_data_argument, attempting
from fairtable_cli.backups.rows import Snapshot, fingerprint
from fairtable_cli.failure import Failure
from fairtable_cli.output.format import counted
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.locks_and_ports import FolderInUse, lock_folder
from fairtable_runtime.secret_files import write_durably
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import MOVED, StoreLocations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.epilog = "Stop the platform first, and name an empty database in FAIRTABLE_STORE."


def run(arguments: argparse.Namespace) -> int:
    data = arguments.data
    if (data / MOVED).exists():
        raise Failure(f"the stores of {data} are already in PostgreSQL")
    files, database = StoreLocations(data), StoreLocations.from_settings(SiteSettings.from_environment(data=data))
    if not database.url:
        raise Failure("name the database in FAIRTABLE_STORE, as postgresql://USER:PASSWORD@HOST/DB", 2)
    if not files.names():
        raise Failure(f"{data} is not a data folder: it has no stores; name one with --data", 2)
    try:
        with attempting("move the stores"), lock_folder(data), sqlite.snapshot(files) as snapshot:
            # A move that was cut short after its commit lacks only the marker.
            if not _holds(database, snapshot):
                postgres.must_be_empty(database)
                postgres.fill(database, snapshot)
            write_durably(data / MOVED, b"")
    except FolderInUse:
        raise Failure(f"the platform is running on {data}; stop it first") from None
    say(
        f"{counted(len(snapshot), 'store')} moved into PostgreSQL, and read back the same. Keep FAIRTABLE_STORE set.",
        f"The keys stay in {data / 'keys'}. The files in {data / 'stores'} are no longer used.",
        "Delete them: they hold email addresses and chat, which closing an account no longer erases there.",
    )
    return 0


def _holds(database: StoreLocations, snapshot: Snapshot) -> bool:
    with postgres.snapshot(database) as there:
        return all(name in there and fingerprint(there[name]()) == fingerprint(snapshot[name]()) for name in snapshot)
