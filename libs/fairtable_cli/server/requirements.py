"""What a server must have before anything is written to it."""

import re
import shutil
import sys
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.server.machine import Machine, run
from fairtable_cli.supervisor.locks_and_ports import listen
from fairtable_cli.supervisor.nats_server import installed_nats_server

INSTALL_IN_OPT = (
    "install fairtable with the system's Python:"
    " `sudo /usr/bin/python3 -m venv /opt/fairtable`, then `sudo /opt/fairtable/bin/pip install git+URL`"
)
_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_PLAIN_PATH = re.compile(r"[\w./+-]+")
_HIDDEN_BY_THE_UNIT = ("home", "root", "run/user", "tmp", "var/tmp")


def checked_domain(written: str) -> str:
    """In ASCII. An address pasted from a browser will do."""
    name = written.strip().lower().removeprefix("https://").removeprefix("http://").removesuffix("/").removesuffix(".")
    try:
        domain = name.encode("idna").decode()
        # Python's IDNA is older than browsers', and would turn "ß" into another name.
        exact = name.isascii() or domain.encode().decode("idna") == name
    except UnicodeError:
        domain, exact = "", False
    named = re.fullmatch(rf"({_LABEL}\.)+(?=[a-z]){_LABEL}|localhost", domain)
    if not (named and exact) or len(domain) > 253:
        raise Failure(
            f"{written!r} is not a domain; give a name that leads to this server, such as play.example.org,"
            " with no port or path. An IP address will not do",
            2,
        )
    return domain


def what_is_missing(machine: Machine) -> list[str]:
    programs = {
        "caddy": shutil.which("caddy"),
        "nats-server": installed_nats_server(),
        "systemd": shutil.which("systemd-sysusers"),
    }
    found = []
    if absent := [package for package, program in programs.items() if not program]:
        found.append(f"this server lacks {' and '.join(absent)}; run `sudo apt-get install {' '.join(absent)}`")
    if odd := [path for path in (machine.root, machine.program) if not _PLAIN_PATH.fullmatch(str(path))]:
        found.append(f"the path {odd[0]} has a space or a sign that a unit cannot hold; {INSTALL_IN_OPT}")
    if sys.prefix == sys.base_prefix:
        found.append(f"fairtable is not in a virtual environment of its own, which upgrades need; {INSTALL_IN_OPT}")
    elif why := why_site_cannot_run(machine, machine.program):
        found.append(f"{why}; {INSTALL_IN_OPT}")
    if (nats := installed_nats_server()) and (why := _why_out_of_reach(machine, [nats], [nats, "--version"])):
        found.append(f"{why}; run `sudo apt-get install nats-server`, or move it to /usr/local/bin")
    return found


def why_site_cannot_run(machine: Machine, program: Path) -> str | None:
    python = program / "bin/python"
    trial: list[str | Path] = [python, "-P", "-c", "import fairtable_cli.commands.up, fairtable_cli.server.launcher"]
    return _why_out_of_reach(machine, [python, Path(__file__).parent], trial)


def port_must_be_free(port: int) -> None:
    if not 1024 <= port <= 65535:
        raise Failure(f"the site's user cannot listen on port {port}; choose one from 1024 to 65535", 2)
    listen("127.0.0.1", port).close()


def _why_out_of_reach(machine: Machine, paths: list[Path], trial: list[str | Path]) -> str | None:
    for path in (*paths, *(path.resolve() for path in paths)):
        if any(path.is_relative_to(machine.root / hidden) for hidden in _HIDDEN_BY_THE_UNIT):
            return f"the site's user cannot read {path}, because home and temporary folders are hidden from it"
    try:
        run(trial, env={}, cwd="/", **machine.as_site())
    except OSError as error:
        return f"the site's user cannot run {paths[0].resolve()}: {error.strerror}"
    except Failure as failure:
        return f"the site's user cannot run {paths[0]}: {failure}"
    return None
