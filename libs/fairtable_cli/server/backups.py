"""A server's backups on demand, and restoring one in place."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field

from fairtable_cli.backups import dated, last_backup
from fairtable_cli.backups.manifest import Backup
from fairtable_cli.failure import Failure
from fairtable_cli.output.format import moment
from fairtable_cli.output.printing import say
from fairtable_cli.server.machine import SITE, Account, Machine, give
from fairtable_cli.server.setup import start_site
from fairtable_cli.supervisor import RUNNING_FILE
from fairtable_runtime.environment import Settings

KEPT = 3
"""Of each kind but the nightly one."""


class SudoSettings(Settings):
    uid: int = Field(default=0, validation_alias="SUDO_UID")
    gid: int = Field(default=0, validation_alias="SUDO_GID")


def take_backup(machine: Machine, kind: str) -> Path:
    machine.fairtable("backup", machine.backups / kind, "--keep", str(KEPT))
    if not (made := last_backup.read(machine.data)) or made.folder.parent != machine.backups / kind:
        raise Failure(f"the backup could not be noted in {machine.data}; see that its disk is not full")
    return made.folder


def back_up(machine: Machine, copy: Path | None) -> None:
    machine.must_be_set_up()
    if copy and copy.exists() and (not copy.is_dir() or any(copy.iterdir())):
        raise Failure(f"{copy} is not an empty folder; give each backup a new one")
    say(f"The backup is in {(made := take_backup(machine, 'manual'))}.")
    if copy:
        shutil.copytree(made, copy, symlinks=True, dirs_exist_ok=True)
        caller = SudoSettings.from_environment()
        give(copy.absolute(), Account(caller.uid, caller.gid))
        say(f"A copy that belongs to you is in {copy}.")
    say("It holds the signing key, every hand in play, email addresses and chat. Keep it secret, on another machine.")


def restore(machine: Machine, backup: Path, keys: Path | None, confirmed: bool) -> None:
    machine.must_be_set_up()
    must_be_confirmed(backup, confirmed)
    with one_at_a_time(machine), site_stopped(machine):
        replace_data(machine, backup, keys)
    start_site(machine)


def must_be_confirmed(backup: Path, confirmed: bool) -> None:
    since = moment(Backup(backup).at)
    if not confirmed:
        raise Failure(f"this loses every move, result and account since {since}; add --yes to go ahead", 2)


def replace_data(machine: Machine, backup: Path, keys: Path | None = None) -> None:
    """Of a stopped site. Its folder is set aside only once the new one is whole."""
    work = machine.home / "restoring"
    shutil.rmtree(work, ignore_errors=True)
    try:
        # The site's user may not be able to read them where they are.
        work.mkdir(mode=0o700)
        shutil.copytree(backup, work / "backup", symlinks=True)
        # The new key must own every key that the site has used since the backup.
        known = machine.data / "keys/successions.json"
        if keys:
            known = shutil.copyfile(keys, work / "keys.json")
        machine.give_to_site(work)
        said = machine.fairtable(
            "restore", work / "backup", "--data", work / "data", *(("--keys", known) if known.exists() else ())
        )
        if machine.data.exists():
            aside = machine.data.rename(machine.home / f"replaced-{datetime.now(UTC):{dated.NAME}}")
            say(f"The data as it was is in {aside}. Delete it when all is well, and never start it again.")
        (work / "data").rename(machine.data)
    finally:
        shutil.rmtree(work, ignore_errors=True)
    say(*(line for line in said.splitlines() if not line.startswith("Start the platform")), "Publish the new key.")


@contextmanager
def site_stopped(machine: Machine) -> Iterator[None]:
    """If the work fails, the site is started again as it was."""
    if not machine.has_systemd and (machine.data / RUNNING_FILE).exists():
        raise Failure("the site is running, and not under systemd; stop it first")
    machine.systemctl("stop", SITE)
    try:
        yield
    except BaseException:
        machine.systemctl("start", "--no-block", SITE)
        raise


@contextmanager
def one_at_a_time(machine: Machine) -> Iterator[None]:
    folder = os.open(machine.home, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure("another upgrade or restore is under way; wait for it to end") from None
        yield
    finally:
        os.close(folder)
