"""Where a server keeps things, and how programs are run on it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dotenv import dotenv_values

from fairtable_cli.failure import Failure

USER = "fairtable"
SITE, BACKUP, TIMER = "fairtable.service", "fairtable-backup.service", "fairtable-backup.timer"
SEE_THE_LOG = "`sudo journalctl -e -u fairtable` says why"
COMMAND_SECONDS = 3600
"""Enough for a large backup, or for pip on a slow line."""


class Account(NamedTuple):
    uid: int
    gid: int


NOBODY = Account(65534, 65534)


class Machine:
    def __init__(self, root: Path) -> None:
        self.root = root = root.absolute()
        self.program = Path(sys.prefix)
        self.launcher = root / "usr/local/bin/fairtable"
        self.units = root / "etc/systemd/system"
        self.user_file = root / "etc/sysusers.d/fairtable.conf"
        self.caddyfile = root / "etc/caddy/Caddyfile"
        self.proxy_file = root / "etc/fairtable/Caddyfile"
        self.defaults = root / "etc/fairtable/defaults.env"
        self.settings = root / "etc/fairtable/settings.env"
        self.home = root / "var/lib/fairtable"
        self.data = self.home / "data"
        self.cache = root / "var/cache/fairtable"
        self.backups = root / "var/backups/fairtable"

    @property
    def has_systemd(self) -> bool:
        return (self.root / "run/systemd/system").is_dir()

    def must_be_root(self) -> None:
        if not self.root.is_dir():
            raise Failure(f"there is no folder {self.root}; make it first, or give another to --root", 2)
        if not os.access(self.root, os.W_OK):
            raise Failure("only root may do this; put `sudo` before the command", 2)

    def must_be_set_up(self) -> None:
        self.must_be_root()
        if not self.defaults.exists():
            raise Failure("no site is set up on this server; `fairtable server setup DOMAIN` does that", 2)

    def account(self) -> Account:
        """The site's user, or one with as few rights while there is none."""
        file = self.root / "etc/passwd"
        rows = [line.split(":") for line in file.read_text().splitlines()] if file.exists() else []
        return next((Account(int(row[2]), int(row[3])) for row in rows if row[0] == USER), NOBODY)

    def environment(self) -> dict[str, str]:
        """As the units have it."""
        found = dotenv_values(self.defaults, interpolate=False) | dotenv_values(self.settings, interpolate=False)
        return {name: value for name, value in found.items() if value is not None}

    def as_site(self) -> dict[str, Any]:
        """The options with which `subprocess` runs a program as the site's user."""
        uid, gid = self.account()
        return {"user": uid, "group": gid, "extra_groups": [], "umask": 0o077} if os.geteuid() == 0 else {}

    def fairtable(self, *words: str | Path) -> str:
        """Runs the command as the site's user, with the site's settings."""
        return run([*command_in(self.program), *words], env=self.environment(), cwd=self.home, **self.as_site())

    def systemctl(self, *words: str, cure: str = "") -> None:
        if self.has_systemd:
            try:
                run([self.root / "usr/bin/systemctl", *words])
            except Failure as failure:
                raise Failure(f"`systemctl {' '.join(words)}` failed; {cure or failure}") from None

    def give_to_site(self, folder: Path) -> None:
        give(folder, self.account())


def command_in(program: Path) -> list[str]:
    return [str(program / "bin/python"), "-P", "-m", "fairtable_cli"]


def give(folder: Path, owner: Account) -> None:
    if os.geteuid() == 0:
        run(["chown", "-R", f"+{owner.uid}:+{owner.gid}", folder])


def run(command: Sequence[str | Path], **options: Any) -> str:
    """What it printed. If it fails, the last line of its complaint is the `Failure`."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=COMMAND_SECONDS, **options
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"`{shlex.join(map(str, command))}` had not ended after {COMMAND_SECONDS} s") from None
    if done.returncode:
        complaint = done.stderr.strip().rpartition("\n")[2].removeprefix("fairtable: ")
        raise Failure(complaint or f"`{shlex.join(map(str, command))}` exited with {done.returncode}")
    return str(done.stdout)
