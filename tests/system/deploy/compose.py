"""Starts what the cluster's Compose file describes as local processes.

Three things change: each container's name becomes a loopback address of its own, each mount becomes a copy in a
folder of its own, and programs come from this machine instead of from an image.
"""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import yaml

from fairtable_cli.supervisor.nats_server import find_nats_server
from tests.support.platform import FAIRTABLE
from tests.support.programs import postgres_programs
from tests.support.servers import as_postgres

REPOSITORY = Path(__file__).parents[3]

# What PostgreSQL's image does with a new volume.
_ENTRYPOINT = """#!/bin/sh -e
initdb -U postgres -E UTF8 -N --pwfile "$POSTGRES_PASSWORD_FILE"
pg_ctl -w -o "-h '' -k $TMPDIR" start
createdb -h "$TMPDIR" -U postgres "$POSTGRES_DB"
psql -h "$TMPDIR" -U postgres -v ON_ERROR_STOP=1 -f "$TMPDIR/../docker-entrypoint-initdb.d/init.sql" "$POSTGRES_DB"
pg_ctl -w stop
exec "$@" -k "$TMPDIR"
"""


def described(file, **settings):
    text = (REPOSITORY / "deploy/compose" / file).read_text()
    text = re.sub(r"\$\{(\w+)(?::-([^}]*)|:\?[^}]*)?}", lambda found: settings.get(found[1], found[2] or ""), text)
    return yaml.safe_load(text)


def services(file="cluster/compose.yml", **settings):
    return described(file, **settings)["services"]


class Stack:
    def __init__(self, folder, **settings):
        self.folder, self.processes = folder, {}
        network = f"127.{random.SystemRandom().randrange(1, 255)}.{os.getpid() % 256}"
        self.address = {name: f"{network}.{number}" for number, name in enumerate(services(), 2)}
        self.services = services(FAIRTABLE_SITE=self.address["proxy"], FAIRTABLE_EDGE="127.0.0.0/8", **settings)
        self._answering = {name: [address] for name, address in self.address.items()}
        for name, service in self.services.items():
            for joined in service["networks"].values() if isinstance(service["networks"], dict) else ():
                for alias in joined.get("aliases", ()):
                    self._answering.setdefault(alias, []).append(self.address[name])
        self.secrets, programs = folder / "secrets", folder / "bin"
        programs.mkdir()
        (programs / "docker-entrypoint.sh").write_text(_ENTRYPOINT)
        (programs / "docker-entrypoint.sh").chmod(0o755)
        (programs / "nats-server").symlink_to(find_nats_server())
        (programs / "caddy").symlink_to(shutil.which("caddy"))
        self._path = f"{programs}:{Path(sys.executable).parent}:{postgres_programs()}:{os.environ['PATH']}"
        nodes = [address for name, address in self.address.items() if name.startswith("nats-")]
        hosts = ["--site", self.address["proxy"], "--postgres", self.address["postgres"], "--nats", *nodes]
        subprocess.run([*FAIRTABLE, "secrets", self.secrets, *hosts], check=True, capture_output=True)

    def start(self, name):
        self._mount(name)
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                [self._local(name, word) for word in self.services[name]["command"]],
                env=self.environment(name),
                stdout=log,
                stderr=log,
                start_new_session=True,
                **{"cwd": "/"} | (as_postgres() if name == "postgres" else {}),
            )

    def run(self, name, *words):
        """As `docker compose run`."""
        self._mount(name)
        command = [*self.services[name]["entrypoint"], *(self._local(name, word) for word in words)]
        return subprocess.run(command, env=self.environment(name), capture_output=True, text=True, timeout=90)

    def healthy(self, name):
        assert self.processes[name].poll() is None, self.log(name)
        words = self.services[name]["healthcheck"]["test"][1:]
        check = [word.replace("127.0.0.1", self.address[name]) for word in words]
        return subprocess.run(check, env=self.environment(name), capture_output=True).returncode == 0

    def environment(self, name):
        service = self.services[name]
        lines = [line for file in service.get("env_file", ()) for line in (REPOSITORY / file).read_text().split()]
        given = dict(line.split("=", 1) for line in lines) | service["environment"]
        image = {"PATH": self._path, "HOME": "/tmp", "TMPDIR": "/tmp", "GRPC_VERBOSITY": "ERROR"}
        return {key: self._local(name, value or "") for key, value in (image | given).items()} | {"PATH": self._path}

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def kill(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            # PostgreSQL must be let free its shared memory.
            os.killpg(process.pid, signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
        process.wait()

    def stop(self):
        for name in list(self.processes):
            self.kill(name)

    def _mount(self, name):
        if (root := self.folder / name).exists():
            return
        (root / "tmp").mkdir(parents=True)
        writable = [root / "tmp"]
        for mount in self.services[name]["volumes"]:
            source, target = mount.split(":")[:2]
            origin = (self.folder if source.startswith("./secrets") else REPOSITORY) / source
            (copy := root / target[1:]).parent.mkdir(parents=True, exist_ok=True)
            if not source.startswith(("./secrets", "./deploy")):
                copy.mkdir(mode=0o700)
                writable.append(copy)
            elif origin.is_file():
                shutil.copy(origin, copy)
            else:
                shutil.copytree(origin, copy)
        for file in root.glob("config/*"):
            file.write_text(self._local(name, file.read_text()))
        for path in writable if name == "postgres" and as_postgres() else ():
            shutil.chown(path, as_postgres()["user"])

    def _local(self, name, text):
        def addresses(found):
            return "|".join(f"{address}:{found[2]}" for address in self._answering.get(found[1], [found[1]]))

        text = re.sub(r"(?<![\w./])(?=/(config|secrets|data|tmp|var|backups)\b)", str(self.folder / name), text)
        return re.sub(r"([a-z][\w-]*):(\d{4})", addresses, text).replace("0.0.0.0", self.address[name])
