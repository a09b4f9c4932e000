"""`fairtable rotate-key`: a new signing key, vouched for by the old one, which is then destroyed."""

import argparse
from pathlib import Path

from fairtable_cli.backups.data_folder import add_data_argument, must_be_stopped
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.locks_and_ports import FolderInUse, lock_folder
from fairtable_record.keys import MAX_SUCCESSIONS
from fairtable_runtime import signing_keys
from fairtable_runtime.asyncutil import now
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.site_time.clock import site_clock
from fairtable_runtime.storage.locations import StoreLocations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    data: Path = arguments.data
    site = SiteSettings.from_environment(data=data)
    if site.signing_key:
        raise Failure("a key in a variable cannot be replaced; put it in a file, and set FAIRTABLE_SIGNING_KEY_FILE")
    try:
        if not signing_keys.key_file(site).is_file():
            raise Failure(f"{data} holds no signing key; name the platform's data folder with --data")
        with lock_folder(data):
            must_be_stopped(StoreLocations.from_settings(site))
            if len(signing_keys.successions(site)) >= MAX_SUCCESSIONS:
                raise Failure(f"the key has been changed {MAX_SUCCESSIONS} times, which is the most")
            site_clock.load(data)
            succession = signing_keys.rotate(site, now())
    except FolderInUse:
        raise Failure(f"the platform is running on {data}; stop it first, and start it again afterwards") from None
    except OSError as error:
        raise Failure(f"cannot change the key in {data}: {error.strerror}") from None
    say(
        f"Old key  {succession.old}",
        f"New key  {succession.new}",
        "The old secret is destroyed here, but not in your backups. Make a new backup, and publish the new key.",
    )
    return 0
