"""`fairtable rebuild`: has each service of a stopped platform make its derived tables again."""

import argparse
import subprocess
import sys
from pathlib import Path

from fairtable_cli.backups.data_folder import add_data_argument, database_of, must_be_stopped
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.locks_and_ports import lock_folder
from fairtable_cli.supervisor.process import child_environment
from fairtable_cli.supervisor.supervisor import SERVICES
from fairtable_domain.match_ids import engine_name
from fairtable_rules import games
from fairtable_runtime.rpc.service_auth import issue_credentials
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import StoreLocations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.epilog = "Stop the platform first. It is safe to interrupt, and to run again."


def run(arguments: argparse.Namespace) -> int:
    data = arguments.data.absolute()
    stores = StoreLocations.from_settings(site := SiteSettings.from_environment(data=data))
    must_be_stopped(stores)
    if not (stored := stores.names()):
        raise Failure(f"{data} is not a data folder: it has no stores; name one with --data", 2)
    names = sorted({*stored, *map(engine_name, games()), *SERVICES} - {"gateway"})
    with lock_folder(data) as lock:
        if stores.url:
            database_of(stores).share_new_tables(stores)
        if not (site.secret("pass_") and site.secret("callers")):
            issue_credentials(data / "keys")
        failed = [name for name in stored if not _rebuilt(name, names, data, lock.fileno())]
    if failed:
        raise Failure(f"{', '.join(failed)} could not be rebuilt; the lines above say why")
    say("Rebuilt. Start the platform with `fairtable up`.")
    return 0


def _rebuilt(name: str, names: list[str], data: Path, lock: int) -> bool:
    # A service is wired as usual, but neither listens nor calls.
    nowhere = "unix:nowhere"
    peers = ",".join(f"{peer}={nowhere}" for peer in names)
    settings = {"REBUILD": "1", "NAME": name, "DATA": str(data), "LISTEN": nowhere, "NATS": nowhere, "PEERS": peers}
    command = [sys.executable, "-P", "-m", f"fairtable_{name.partition('-')[0]}", name]
    # It holds the lock too, so no platform can start beside it if this command is killed.
    return subprocess.run(command, env=child_environment(**settings), pass_fds=(lock,), check=False).returncode == 0
