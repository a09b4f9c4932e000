"""Claims what the platform needs to itself: its data folder and its ports."""

import errno
import fcntl
import os
import random
import socket
import sys
import time
from pathlib import Path
from typing import IO

from fairtable_cli.failure import Failure

# Below the range that outgoing connections draw from, so a port is still free when its service restarts.
_INNER_PORTS = range(20_000, 32_000)
LET_GO_SECONDS = 20
_claims: list[socket.socket] = []


class FolderInUse(Failure):
    pass


def lock_folder(data: Path) -> IO[str]:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data / "lock").open("a+")
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Failure(f"{data} cannot be the data folder: {why}") from None
    # The processes of a platform that was just killed take a moment to let go, and longer on a busy machine.
    began = time.monotonic()
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            lock.seek(0)
            pid = lock.read().strip()
            if time.monotonic() - began > (LET_GO_SECONDS if _is_gone(pid) else 1):
                holder = f"another fairtable (process {pid})"
                lock.close()
                raise FolderInUse(
                    f"the data folder {data} is already in use by {holder}; stop it, or choose another with --data"
                ) from None
            time.sleep(0.05)
    lock.truncate(0)
    print(os.getpid(), file=lock, flush=True)
    return lock


def _is_gone(pid: str) -> bool:
    try:
        os.kill(int(pid), 0)
    except (OSError, ValueError) as error:
        return isinstance(error, ProcessLookupError)
    return False


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Failure(f"{port} is not a port; choose one from 1 to 65535", 2)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"port {port} is already in use; choose another with --port") from None
        raise Failure(f"cannot listen on {host} port {port}: {error.strerror}") from None


def free_inner_ports(count: int) -> list[int]:
    ports: list[int] = []
    for port in random.sample(_INNER_PORTS, 1000):
        claim = socket.socket()
        try:
            claim.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
            continue
        if sys.platform == "linux":
            # There a server can still listen on it, while another platform's search passes it over.
            claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            _claims.append(claim)
        else:
            claim.close()
        ports.append(port)
        if len(ports) == count:
            return ports
    raise Failure(f"no free ports from {_INNER_PORTS.start} to {_INNER_PORTS.stop} for the services")
