"""The secrets, PostgreSQL and NATS, set up with TLS from `fairtable secrets` and the files in deploy/."""

import shutil
import subprocess
import sys
from pathlib import Path

from fairtable_cli.supervisor.nats_server import find_nats_server
from tools.chaos.isolation import postgres_programs
from tools.chaos.machine import Machine
from tools.chaos.network import SCRATCH

NATS, NATS_MONITOR, POSTGRES = 4222, 8222, 5432
SECRETS, _DEPLOY = SCRATCH / "secrets", Path(__file__).parents[2] / "deploy"
POSTGRES_FILES = SCRATCH / "postgres"
# PostgreSQL refuses to run as root.
_AS_NOBODY = ["setpriv", "--reuid", "nobody", "--regid", "65534", "--clear-groups", "env", "--chdir", "/"]


def make_secrets(databases: list[Machine], nats: list[Machine]) -> None:
    hosts = ["--postgres", ",".join(each.address for each in databases), "--nats", *(node.address for node in nats)]
    _run(sys.executable, "-m", "fairtable_cli", "secrets", str(SECRETS), *hosts)


def secret_settings(kind: str) -> dict[str, str]:
    """Only its own kind's, as the Compose cluster mounts them."""
    folder = SECRETS / kind
    files = {"PASS": "pass", "CALLERS": "callers.json", "STORE": "store", "SIGNING_KEY": "signing.key"}
    own = {f"FAIRTABLE_{name}_FILE": str(folder / file) for name, file in files.items() if (folder / file).exists()}
    tls = (_DEPLOY / "tls-on.env").read_text().replace("/secrets", str(folder))
    return own | dict(line.split("=", 1) for line in tls.splitlines())


def postgres_password() -> str:
    return (SECRETS / "postgres" / "password").read_text().strip()


def postgres_data(machine: Machine) -> Path:
    return POSTGRES_FILES / machine.host


def set_up_postgres(databases: list[Machine]) -> None:
    """Only the first is given any data."""
    folder, programs = POSTGRES_FILES, postgres_programs()
    shutil.copytree(SECRETS / "postgres", folder)
    rules = (_DEPLOY / "postgres" / "tls-on.conf").read_text()
    (folder / "tls-on.conf").write_text(f"{rules}hostssl replication replicator all scram-sha-256\n")
    for path in (folder, *folder.iterdir()):
        shutil.chown(path, "nobody")
        path.chmod(0o700 if path.is_dir() else 0o600)
    server, data = f"{programs}/postgres", f"-D{postgres_data(databases[0])}"
    _run(
        *_AS_NOBODY, f"{programs}/initdb", data, "-Upostgres", "-Areject", "-EUTF8", "-N", f"--pwfile={folder}/password"
    )
    for database, sql in (("postgres", "CREATE DATABASE fairtable"), ("fairtable", (folder / "init.sql").read_text())):
        _run(
            *_AS_NOBODY,
            server,
            "--single",
            "-j",
            data,
            "-cexit_on_error=on",
            "-clog_checkpoints=off",
            database,
            text=sql,
        )
    settings = {
        "unix_socket_directories": "",
        "max_connections": 400,
        "dynamic_shared_memory_type": "mmap",
        "hba_file": folder / "tls-on.conf",
        "ssl": "on",
        "ssl_cert_file": folder / "tls.crt",
        "ssl_key_file": folder / "tls.key",
    }
    for machine in databases:
        machine.as_user = _AS_NOBODY
        machine.command = [server, f"-D{postgres_data(machine)}", f"-h{machine.address}"]
        machine.command += (f"-c{name}={value}" for name, value in settings.items())


def copy_postgres(source: str, standby: Machine) -> None:
    _run(*_AS_NOBODY, f"{postgres_programs()}/pg_basebackup", "-d", source, f"-D{postgres_data(standby)}", "-Rcfast")


def set_up_nats(node: Machine) -> None:
    folder = SCRATCH / f"{node.host}-files"
    shutil.copytree(SECRETS / "nats", folder / "secrets")
    (folder / "config").mkdir()
    for file in (_DEPLOY / "nats").iterdir():
        text = file.read_text().replace('"/secrets', f'"{folder}/secrets').replace('"/data', f'"{SCRATCH / node.host}')
        (folder / "config" / file.name).write_text(text)
    node.environment["NATS_NAME"] = node.host
    node.command = [str(find_nats_server()), "--config", str(folder / "config" / "tls-on.conf")]


def _run(*command: str, text: str = "") -> None:
    subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=True, timeout=120)
