"""The small Compose site's own commands, settings and Caddyfile, as local processes with a folder for the volume."""

import os
import random
import re
import ssl
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from fairtable_record import verify
from tests.support.people import People, play_out
from tests.support.platform import until
from tests.system.deploy.compose import REPOSITORY, described, services


class SmallSite:
    def __init__(self, folder):
        self.folder, self.volume, self._processes = folder, folder / "site", []
        self.address = f"127.{random.SystemRandom().randrange(1, 255)}.{os.getpid() % 256}.2"
        self._services = services("compose.yml", FAIRTABLE_DOMAIN=self.address)
        # Loopback stands in for Docker's network.
        self._services["fairtable"]["environment"]["FAIRTABLE_PROXIES"] += ",127.0.0.0/8"
        self.volume.mkdir()
        (folder / "config").mkdir()
        (folder / "config/Caddyfile").write_text(self._local((REPOSITORY / "deploy/compose/Caddyfile").read_text()))

    def start(self):
        for name, service in self._services.items():
            with (self.folder / f"{name}.log").open("a") as log:
                command = [self._local(word) for word in service["command"]]
                self._processes.append(subprocess.Popen(command, stdout=log, stderr=log, **self._inside(name)))

    def run(self, *command):
        """As `docker compose exec fairtable`."""
        return subprocess.run(command, capture_output=True, text=True, timeout=90, **self._inside("fairtable"))

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def stop(self):
        while self._processes:
            (process := self._processes.pop()).terminate()
            process.wait(30)

    def _inside(self, name):
        given = {key: self._local(value or "") for key, value in self._services[name]["environment"].items()}
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        return {"cwd": self.volume, "env": os.environ | given | {"PATH": path}}

    def _local(self, text):
        text = re.sub(r"^(?=/(config|site|tmp)\b)", str(self.folder), text)
        return re.sub(r"(?<![\d.])0\.0\.0\.0", self.address, text).replace("fairtable:8000", f"{self.address}:8000")


@pytest.fixture
def site(tmp_path):
    site = SmallSite(tmp_path)
    try:
        site.start()
        yield site
    finally:
        site.stop()
        print(site.log("fairtable"), site.log("caddy"))


async def answers(people):
    with suppress(aiohttp.ClientError):
        return (await people.http("GET", "/readyz")).status == 200


async def test_it_logs_the_first_admins_link_plays_over_https_and_is_backed_up(site, monkeypatch):
    await until(lambda: f"https://{site.address}/setup#" in site.log("fairtable"), 120)
    authority = site.volume / "proxy/caddy/pki/authorities/local/root.crt"
    await until(authority.exists)
    trust = ssl.create_default_context(cafile=authority)
    monkeypatch.setattr(aiohttp, "TCPConnector", partial(aiohttp.TCPConnector, ssl=trust))
    async with People(f"https://{site.address}:8443") as people:
        await until(lambda: answers(people))
        # The cookie is secure only if the proxy is believed.
        admitted = await people.http("POST", "guests", body={"name": "Orange", "cookie": True})
        assert "Secure" in admitted.headers["Set-Cookie"]
        async with people.session.get(f"http://{site.address}:8080/account", allow_redirects=False) as plain:
            assert plain.headers["Location"] == f"https://{site.address}/account"

        match, players = await people.table(spectator_delay=0)
        assert (await play_out(match, players)).complete
        assert verify(await players[0].record(match), await players[0].host_key()).fault is None

    backup = site.run("fairtable", "backup", "backups", "--keep", "7")
    assert backup.returncode == 0, backup.stderr
    assert list(site.volume.glob("backups/*/stores/engine-boop-0.jsonl.gz"))
    assert "Traceback" not in site.log("fairtable")


@pytest.mark.parametrize("file", ["compose.yml", "cluster/compose.yml"])
def test_whatever_takes_visitors_has_ipv6(file):
    (proxy,) = (service for service in services(file).values() if "443:8443" in service.get("ports", ()))
    networks = described(file)["networks"]
    assert any(networks[name].get("enable_ipv6") for name in proxy["networks"])
