"""A real PgBouncer before a test's database."""

import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from tests.support.programs import find_pgbouncer
from tests.support.servers import as_postgres, wait_for


@contextmanager
def pgbouncer(url, **settings):
    """Gives the URL of the same database through it."""
    database, (port,), program = urlsplit(url), free_inner_ports(1), find_pgbouncer()
    assert program, "these tests need PgBouncer: `make test-system` installs it"
    # Not pytest's folder, which its user cannot enter.
    with tempfile.TemporaryDirectory(prefix="fairtable-pgbouncer-") as name:
        (folder := Path(name)).chmod(0o755)
        (folder / "users").write_text(f'"{database.username}" "{database.password}"\n')
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        settings |= {"auth_type": "scram-sha-256", "auth_file": folder / "users"}
        lines = ["[databases]", f"* = host={database.hostname} port={database.port}", "[pgbouncer]"]
        (folder / "config").write_text("\n".join([*lines, *(f"{key} = {value}" for key, value in settings.items())]))
        with subprocess.Popen([program, "--quiet", folder / "config"], **as_postgres()) as server:
            try:
                wait_for(lambda: socket.create_connection(("127.0.0.1", port)).close())
                yield database._replace(netloc=f"{database.username}:{database.password}@127.0.0.1:{port}").geturl()
            finally:
                server.kill()
