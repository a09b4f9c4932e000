"""What the commands that work on a platform's stores have in common."""

import argparse
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from eventsourcing.persistence import PersistenceError

from fairtable_cli.backups import sqlite
from fairtable_cli.failure import Failure
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import StoreLocations


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    usual = SiteSettings.from_environment().data
    parser.add_argument("--data", type=Path, default=usual, metavar="DIR", help="default: FAIRTABLE_DATA, or ./data")


def database_of(stores: StoreLocations) -> ModuleType:
    """The module with its `snapshot` and `fill`. PostgreSQL's driver is loaded only if it is needed."""
    if not stores.url:
        return sqlite
    from fairtable_cli.backups import postgres

    return postgres


def must_be_stopped(stores: StoreLocations) -> None:
    """The folder's lock says nothing of services on other machines."""
    if stores.url:
        database_of(stores).must_be_stopped(stores)


@contextmanager
def attempting(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot {what}: {error.strerror}" + (f" ({error.filename})" if error.filename else "")) from None
    except (sqlite3.Error, PersistenceError) as error:
        raise Failure(f"cannot {what}: {error}") from None
