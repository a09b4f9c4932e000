"""A run has a network, processes and mounts of its own, so it can reach nothing else and leave nothing behind."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

_PACKAGES = {"ip": "iproute2", "nft": "nftables", "unshare": "util-linux", "setpriv": "util-linux"}
# When the first process of the namespace ends, the kernel ends all the others and drops their network and mounts.
_UNSHARE = ["unshare", "--net", "--ipc", "--pid", "--mount-proc", "--kill-child"]
_INSIDE = "CHAOS_INSIDE"
_runs: list[subprocess.Popen[bytes]] = []


def postgres_programs() -> Path | None:
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def libfaketime() -> Path | None:
    folders = (
        Path("/usr/lib"),
        *Path("/usr/lib").glob("*-linux-*"),
        Path("/usr/lib64"),
        Path("/usr/local/lib"),
        Path(sys.prefix, "programs/lib"),
    )
    return next((file for folder in folders for file in folder.glob("*faketime/libfaketimeMT.so.1")), None)


def obstacle() -> str | None:
    """Why it cannot run here. On Debian, missing programs are installed first."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "it needs Linux and root, to make network namespaces"
    if _missing() and shutil.which("apt-get"):
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", *_missing()]):
            subprocess.run(["apt-get", "-qq", *command], env=quietly, stdout=sys.stderr, timeout=600, check=False)
    if missing := _missing():
        return f"it needs these packages: {', '.join(missing)}"
    trial = "ip link add name trial type bridge && nft add table ip trial && unshare --time true"
    tried = subprocess.run([*_UNSHARE, "sh", "-c", trial], capture_output=True, text=True, timeout=60, check=False)
    return f"it needs namespaces, bridges and nftables: {tried.stderr.strip()}" if tried.returncode else None


def inside() -> bool:
    return os.environ.get(_INSIDE) == "1" and os.getppid() == 1 and [n for _, n in socket.if_nameindex()] == ["lo"]


def run_inside(arguments: list[str], seconds: float) -> int:
    """Runs this command again in the namespaces. Even `kill -9` of this process ends it."""
    if _INSIDE in os.environ:
        raise SystemExit("chaos cannot run here: its network namespace is not empty")
    # No setting may lead a service to anything outside the cluster.
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("FAIRTABLE_", "OTEL_", "PG"))}
    # The shell stays as the first process, which must reap orphans.
    command = ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-u", "-m", "tools.chaos", *arguments]
    with subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *_UNSHARE, *command], env=kept | {_INSIDE: "1"}) as run:
        _runs.append(run)
        try:
            return run.wait(seconds)
        except subprocess.TimeoutExpired:
            print(f"{arguments[0]} was not finished after {seconds:.0f} s")
            return 1
        finally:
            run.kill()


def end_all() -> None:
    for run in _runs:
        run.kill()


def _missing() -> list[str]:
    lacking = {package for program, package in _PACKAGES.items() if not shutil.which(program)}
    others = {"postgresql": postgres_programs(), "libfaketime": libfaketime()}
    return sorted(lacking | {package for package, found in others.items() if not found})
