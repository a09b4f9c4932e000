"""Finds a real nats-server: on PATH, in our cache, or in the operating system's package, without root."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.settings import CommandSettings


def installed_nats_server() -> Path | None:
    """Not the copy in our cache, which gets no fixes and which other users cannot read."""
    # Debian installs it where an ordinary user's PATH does not look.
    found = shutil.which("nats-server") or shutil.which("/usr/sbin/nats-server")
    return Path(found) if found else None


def find_nats_server() -> Path:
    if found := installed_nats_server():
        return found
    cached = CommandSettings.from_environment().cache / "nats-server"
    if cached.exists() or (shutil.which("apt-get") and shutil.which("dpkg") and _fetch(cached)):
        return cached
    raise Failure(f"nats-server 2.9.10 or later is needed; install it with `{_install_command()}`")


def _fetch(target: Path) -> bool:
    print("Fetching nats-server from the operating system's packages…", file=sys.stderr, flush=True)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as name:
            folder = Path(name)
            if not _ran(folder, "apt-get", "download", "nats-server"):
                # The machine's package lists are missing or old, and only root may renew those.
                (folder / "lists" / "partial").mkdir(parents=True)
                own_lists = ("-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}")
                _ran(folder, "apt-get", *own_lists, "update")
                _ran(folder, "apt-get", *own_lists, "download", "nats-server")
            for package in folder.glob("*.deb"):
                _ran(folder, "dpkg", "-x", package.name, "unpacked")
            for program in folder.glob("unpacked/**/*bin/nats-server"):
                program.replace(target)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return target.exists()


def _ran(folder: Path, *command: str) -> bool:
    return subprocess.run(command, cwd=folder, capture_output=True, timeout=180).returncode == 0


def _install_command() -> str:
    if shutil.which("apt-get"):
        return "sudo apt-get install nats-server"
    if sys.platform == "darwin" or shutil.which("brew"):
        return "brew install nats-server"
    return "conda install -c conda-forge nats-server"
