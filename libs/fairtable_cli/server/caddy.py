"""Adds the site to Caddy's own file by one `import` line, and leaves the rest of that file alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.server.files import File
from fairtable_cli.server.machine import Machine, run


def import_line(machine: Machine) -> str:
    return f"import {machine.proxy_file}"


def is_imported(machine: Machine) -> bool:
    return import_line(machine).encode() in map(bytes.strip, _read(machine.caddyfile).splitlines())


def add_site(machine: Machine, site: File, domain: str) -> None:
    """If Caddy would not take it, both files are left as they were."""
    with _undone_on_failure(site.path), _undone_on_failure(machine.caddyfile):
        site.write()
        if not is_imported(machine):
            before = _read(machine.caddyfile)
            gap = b"\n" if before and not before.endswith(b"\n") else b""
            machine.caddyfile.parent.mkdir(parents=True, exist_ok=True)
            machine.caddyfile.write_bytes(before + gap + f"{import_line(machine)}\n".encode())
        try:
            served = _hosts(machine.caddyfile).count(domain)
        except Failure as failure:
            if "ambiguous site definition" not in str(failure) or domain not in str(failure):
                raise Failure(
                    f"Caddy cannot read {machine.caddyfile} with the site added, so nothing was changed."
                    f" Each site in that file needs its braces. Caddy says: {failure}"
                ) from None
            served = 2
        if served > 1:
            raise Failure(f"Caddy already serves {domain}; choose another name, or take it out of {machine.caddyfile}")


def remove_site(machine: Machine) -> None:
    lines = machine.caddyfile.read_bytes().splitlines(keepends=True)
    machine.caddyfile.write_bytes(b"".join(line for line in lines if line.strip() != import_line(machine).encode()))


def _hosts(caddyfile: Path) -> list[str]:
    # Not `caddy validate`, which would open the other sites' logs as root, and leave them closed to Caddy.
    config = json.loads(run(["caddy", "adapt", "--adapter", "caddyfile", "--config", caddyfile]))
    servers = config.get("apps", {}).get("http", {}).get("servers", {}).values()
    matchers = [each for server in servers for route in server.get("routes", ()) for each in route.get("match", ())]
    return [host.lower() for matcher in matchers for host in matcher.get("host", ())]


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


@contextmanager
def _undone_on_failure(file: Path) -> Iterator[None]:
    before = file.read_bytes() if file.exists() else None
    try:
        yield
    except BaseException:
        if before is None:
            file.unlink(missing_ok=True)
        else:
            file.write_bytes(before)
        raise
