"""Finds the programs that are not Python's. `python -m tests.support.programs NAME...` installs those that are missing.

Only root can install the system's packages. What comes from elsewhere goes into the virtual environment.
"""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

PREFIX = Path(sys.prefix, "programs")
OLDEST_NODE = (20, 19)


def extend_path():
    """As the Makefile does, for a pytest that is run by hand."""
    os.environ["PATH"] = os.pathsep.join([str(PREFIX / "bin"), os.environ["PATH"]])


def find_chromium():
    """None means Playwright's own copy."""
    # The shell is the same engine without a window's trimmings, and takes half the time.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def postgres_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def find_pgbouncer():
    # Debian installs it where an ordinary user's PATH does not look.
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def find_libfaketime():
    """The build for programs with threads, to be named in LD_PRELOAD."""
    folders = [
        *Path("/usr/lib").glob("*/faketime"),
        "/usr/lib/faketime",
        "/usr/local/lib/faketime",
        PREFIX / "lib/faketime",
    ]
    return next((found for folder in folders if (found := Path(folder, "libfaketimeMT.so.1")).exists()), None)


def _has_node():
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.check_output(["node", "--print", "process.versions.node"], text=True)
    return tuple(map(int, version.split(".")[:2])) >= OLDEST_NODE


def _ran(*command):
    return subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False).returncode == 0


def _from_apt(*packages):
    if os.geteuid() or not shutil.which("apt-get"):
        return False
    return _ran("apt-get", "update", "-qq") and _ran("apt-get", "install", "-qq", "--no-install-recommends", *packages)


def _from_conda_forge(package):
    if not shutil.which("micromamba"):
        return False
    verb = "install" if (PREFIX / "conda-meta").exists() else "create"
    return _ran("micromamba", verb, "--quiet", "--yes", "--prefix", PREFIX, "--channel", "conda-forge", package)


def _node_from_pypi():
    lock = Path(__file__).parents[2] / "locks" / "node.txt"
    if installed := _ran(sys.executable, "-m", "pip", "install", "--quiet", "--require-hashes", "-r", lock):
        (PREFIX / "bin").mkdir(parents=True, exist_ok=True)
        for name in ("node", "npm"):
            (PREFIX / "bin" / name).symlink_to(Path(sys.executable).with_name(name))
    return installed


# How to tell that each is there, and the ways to get it, best first.
PROGRAMS = {
    # Debian 12's is too old.
    "node": (_has_node, partial(_from_conda_forge, "nodejs=24"), _node_from_pypi),
    "chromium": (
        find_chromium,
        partial(_from_apt, "chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"),
        partial(_ran, sys.executable, "-m", "playwright", "install", "chromium", "--only-shell"),
    ),
    "postgresql": (postgres_programs, partial(_from_apt, "postgresql"), partial(_from_conda_forge, "postgresql")),
    "pgbouncer": (find_pgbouncer, partial(_from_apt, "pgbouncer")),
    # Debian's package also starts a web server.
    "caddy": (partial(shutil.which, "caddy"), partial(_from_conda_forge, "caddy"), partial(_from_apt, "caddy")),
    # For `systemd-analyze` and `systemd-sysusers`. It need not be running.
    "systemd": (partial(shutil.which, "systemd-analyze"), partial(_from_apt, "systemd")),
    "libfaketime": (find_libfaketime, partial(_from_apt, "libfaketime"), partial(_from_conda_forge, "libfaketime")),
}

if __name__ == "__main__":
    extend_path()
    for wanted in sys.argv[1:]:
        if not any(step() for step in PROGRAMS[wanted]):
            sys.exit(f"{wanted} is missing. Put it on PATH, or micromamba, which installs it without root.")
