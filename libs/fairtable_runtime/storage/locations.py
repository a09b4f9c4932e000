"""Where a platform's stores are: files in its data folder, or schemas in PostgreSQL, whose driver loads only then."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.recorder import Recorder
from fairtable_runtime.storage.sqlite import SqliteRecorder

if TYPE_CHECKING:
    from fairtable_runtime.storage.postgres.lease import Lease

MOVED = "moved-to-postgresql"
"""A file in the data folder, so that forgetting the setting cannot start an old or empty platform."""
UNFINISHED = "unfinished-restore"


class StoresUnreachable(SystemExit):
    """Unless it is caught, the command ends with its message."""


@dataclass(frozen=True, slots=True)
class StoreLocations:
    data: Path
    url: str = field(default="", repr=False)
    role: str = ""
    """In PostgreSQL, to act as instead of the URL's user."""

    @classmethod
    def from_settings(cls, site: SiteSettings) -> StoreLocations:
        if (site.data / UNFINISHED).exists():
            raise SystemExit(f"a restore into {site.data} has not finished; if it was cut short, run it again")
        if not (stores := cls.for_restore(site)).url and (site.data / MOVED).exists():
            raise SystemExit(f"the stores of {site.data} are in PostgreSQL; set FAIRTABLE_STORE")
        return stores

    @classmethod
    def for_restore(cls, site: SiteSettings) -> StoreLocations:
        """Whatever the folder says of itself."""
        url = site.secret("store")
        if url and not url.startswith(("postgresql://", "postgres://")):
            raise SystemExit("FAIRTABLE_STORE must begin with postgresql://; leave it unset for SQLite")
        return cls(site.data, url)

    def file(self, name: str) -> Path:
        return self.data / "stores" / f"{name}.sqlite"

    def names(self) -> list[str]:
        """Of those that exist."""
        if not self.url:
            return sorted(file.stem for file in (self.data / "stores").glob("*.sqlite"))
        import psycopg

        from fairtable_runtime.storage.postgres.connection import connect, exit_if_permanent, first_line, stores_having

        try:
            with connect(self.url, "operator") as connection:
                return stores_having(connection, "stored_events")
        except psycopg.OperationalError as error:
            exit_if_permanent(error)
            raise StoresUnreachable(f"PostgreSQL cannot be used: {first_line(error)}") from None

    def lease(self, name: str) -> Lease | None:
        """A data folder needs none: it is locked as a whole."""
        if not self.url:
            return None
        from fairtable_runtime.storage.postgres.lease import Lease

        return Lease(self.url, name, self.role)

    def open(self, name: str, lease: Lease | None = None) -> Recorder:
        if not self.url:
            return SqliteRecorder(self.file(name))
        from fairtable_runtime.storage.postgres.recorder import PostgresRecorder

        return PostgresRecorder(self.url, name, lease.epoch if lease else None, self.role)
