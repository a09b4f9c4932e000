"""The test hosts: a namespace each, on one bridge that is linked to nothing else."""

import itertools
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_SUBNET = "10.77.0"
SCRATCH = Path("/run/chaos")


class Network:
    def __init__(self) -> None:
        # Only this run sees the mount, and with it the names of the namespaces and all the data.
        _run("mount", "-t", "tmpfs", "-o", "mode=755", "chaos", "/run")
        SCRATCH.mkdir(mode=0o755)
        # libfaketime names its files there by process id, and two runs have the same ids.
        _run("mount", "-t", "tmpfs", "chaos", "/dev/shm")
        _ip(
            "link set lo up",
            "link add name bridge0 type bridge",
            f"addr add {_SUBNET}.1/24 dev bridge0",
            "link set bridge0 up",
        )
        self.addresses = {"players": f"{_SUBNET}.1"}
        self._cuts = itertools.count()

    def add(self, host: str) -> str:
        number = len(self.addresses) + 1
        address = self.addresses[host] = f"{_SUBNET}.{number}"
        _ip(
            f"netns add {host}",
            f"link add name port{number} type veth peer name eth0 netns {host}",
            f"link set port{number} master bridge0 up",
        )
        _ip("link set lo up", f"addr add {address}/24 dev eth0", "link set eth0 up", host=host)
        # Each has been up for its own time, so that no service can lean on another's monotonic clock.
        (uptime := _uptime_file(host)).touch()
        _run("unshare", f"--time={uptime}", f"--boottime={number * 10_007}", f"--monotonic={number * 10_007}", "true")
        return address

    @contextmanager
    def cut(self, host: str, others: Iterable[str]) -> Iterator[None]:
        """Packets between them vanish, and neither end is told."""
        table, far = f"cut{next(self._cuts)}", ", ".join(self.addresses[other] for other in others)
        rules = f"""table ip {table} {{
            chain arriving {{ type filter hook input priority 0; ip saddr {{ {far} }} drop; }}
            chain leaving {{ type filter hook output priority 0; ip daddr {{ {far} }} drop; }}
        }}"""
        _run(*on(host), "nft", "-f", "-", text=rules)
        try:
            yield
        finally:
            _run(*on(host), "nft", "delete", "table", "ip", table)


def on(host: str) -> list[str]:
    return [] if host == "players" else ["nsenter", f"--net=/run/netns/{host}"]


def with_uptime_of(host: str) -> list[str]:
    return ["nsenter", f"--time={_uptime_file(host)}"]


def _uptime_file(host: str) -> Path:
    return SCRATCH / f"{host}.uptime"


def _ip(*lines: str, host: str = "players") -> None:
    _run(*on(host), "ip", "-batch", "-", text="\n".join(lines) + "\n")


def _run(*command: str, text: str = "") -> None:
    subprocess.run(command, input=text, text=True, check=True, timeout=60)
