"""`fairtable server`: a site on one Debian or Ubuntu server, under systemd and behind Caddy."""

import argparse
import os
from pathlib import Path

from fairtable_cli.backups.data_folder import attempting
from fairtable_cli.server import backups, setup, upgrade
from fairtable_cli.server.machine import Machine

ACTS = {
    "setup": "write the units, Caddy's file and a nightly backup, and start the site",
    "backup": "make a backup now",
    "restore": "replace the site's data with a backup",
    "upgrade": "back the site up, and change to a new release",
    "rollback": "go back to the release and the data from before the last upgrade",
    "remove": "undo the set-up, and keep the data",
}
_ROOT = "a folder to use in place of /, to try the command out"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--root", type=Path, default=Path("/"), metavar="DIR", help=_ROOT)
    subcommands = parser.add_subparsers(dest="act", metavar="ACT", required=True)
    acts = {name: subcommands.add_parser(name, help=summary, description=summary) for name, summary in ACTS.items()}
    acts["setup"].add_argument(
        "domain", nargs="?", metavar="DOMAIN", help="such as play.example.org; default: as before"
    )
    acts["setup"].add_argument("--port", type=int, metavar="N", help="on loopback; default: as before, or 8000")
    acts["setup"].add_argument("--dry-run", action="store_true", help="show each file, and change nothing")
    acts["backup"].add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="a new one, for your own copy")
    acts["restore"].add_argument("folder", type=Path, metavar="BACKUP")
    acts["restore"].add_argument("--keys", type=Path, metavar="FILE", help="/api/v1/keys as it last was")
    acts["upgrade"].add_argument("source", metavar="SOURCE", help="as pip takes it: git+URL, a folder or a wheel")
    for name in ("restore", "rollback"):
        acts[name].add_argument("--yes", action="store_true", help="accept that all since the backup is lost")
    for act in acts.values():
        act.add_argument("--root", type=Path, default=argparse.SUPPRESS, metavar="DIR", help=_ROOT)


def run(arguments: argparse.Namespace) -> int:
    machine = Machine(arguments.root)
    # Caddy's user and the site's must be able to read what root writes here.
    umask = os.umask(0o022)
    try:
        with attempting(f"finish `server {arguments.act}`"):
            _act(machine, arguments)
    finally:
        os.umask(umask)
    return 0


def _act(machine: Machine, arguments: argparse.Namespace) -> None:
    match arguments.act:
        case "setup":
            setup.set_up(machine, arguments.domain, arguments.port, arguments.dry_run)
        case "backup":
            backups.back_up(machine, arguments.folder)
        case "restore":
            backups.restore(machine, arguments.folder, arguments.keys, arguments.yes)
        case "upgrade":
            upgrade.upgrade(machine, arguments.source)
        case "rollback":
            upgrade.roll_back(machine, arguments.yes)
        case "remove":
            setup.remove(machine)
