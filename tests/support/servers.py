"""PostgreSQL and NATS for tests: from testcontainers where Docker answers, and otherwise from local programs."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psycopg

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from fairtable_cli.supervisor.nats_server import find_nats_server
from tests.support.programs import postgres_programs

POSTGRES_IMAGE, NATS_IMAGE = "postgres:17-alpine", "nats:2.15-alpine"


@cache
def docker_answers():
    with suppress(OSError, subprocess.TimeoutExpired):
        return subprocess.run(["docker", "info"], capture_output=True, timeout=20, check=False).returncode == 0
    return False


def as_postgres():
    """For `subprocess`: the server refuses to run as root."""
    return {"user": "nobody", "extra_groups": [], "cwd": "/"} if os.geteuid() == 0 else {}


class Postgres:
    def __init__(self, url):
        self.url = url

    def new_database(self, like=None):
        name, template = f"test_{secrets.token_hex(6)}", like.rpartition("/")[2] if like else "template1"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url.rpartition('/')[0]}/{name}"


@contextmanager
def postgres():
    password = secrets.token_hex(12)
    if docker_answers():
        from testcontainers.postgres import PostgresContainer

        container = PostgresContainer(POSTGRES_IMAGE, password=password, driver=None)
        with container.with_command("postgres -c max_connections=300"):
            yield Postgres(container.get_connection_url())
        return
    programs, (port,) = postgres_programs(), free_inner_ports(1)
    assert programs, "these tests need Docker, or PostgreSQL's programs: `make test-system` installs them"
    with tempfile.TemporaryDirectory(prefix="fairtable-postgres-") as name:
        folder = Path(name)
        (folder / "password").write_text(password)
        for path in (folder, folder / "password") if as_postgres() else ():
            shutil.chown(path, "nobody")
        making = ["-D", folder / "data", "-U", "tester", "-A", "scram-sha-256", "--pwfile", folder / "password"]
        subprocess.run(
            [programs / "initdb", *making, "-E", "UTF8", "-N"], capture_output=True, check=True, **as_postgres()
        )
        serving = ["-D", folder / "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-N", "300"]
        with subprocess.Popen([programs / "postgres", *serving], stderr=subprocess.DEVNULL, **as_postgres()) as server:
            try:
                url = f"postgresql://tester:{password}@127.0.0.1:{port}/postgres"
                wait_for(lambda: psycopg.connect(url).close())
                yield Postgres(url)
            finally:
                server.send_signal(signal.SIGQUIT)


@contextmanager
def nats(folder, authorization, **limits):
    """Gives the server's URL."""
    folder.mkdir()
    config = folder / "nats.conf"
    if docker_answers():
        from testcontainers.core.container import DockerContainer

        config.write_text(json.dumps({"jetstream": limits, "authorization": authorization}))
        container = DockerContainer(NATS_IMAGE).with_volume_mapping(str(config), "/nats.conf").with_exposed_ports(4222)
        with container.with_command("--config /nats.conf"):
            yield f"nats://{container.get_container_host_ip()}:{container.get_exposed_port(4222)}"
        return
    (port,) = free_inner_ports(1)
    settings = {
        "listen": f"127.0.0.1:{port}",
        "jetstream": {"store_dir": str(folder), **limits},
        "authorization": authorization,
    }
    config.write_text(json.dumps(settings))
    with subprocess.Popen([find_nats_server(), "--config", config], stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: socket.create_connection(("127.0.0.1", port)).close())
            yield f"nats://127.0.0.1:{port}"
        finally:
            server.kill()


def wait_for(connect, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        try:
            return connect()
        except (OSError, psycopg.OperationalError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
