"""Caddy as the Kubernetes manifests set it up, before a stand-in for the gateways' Service."""

import asyncio
import os
import subprocess
from contextlib import contextmanager, suppress

import aiohttp
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from tests.support.platform import until
from tests.system.deploy.compose import REPOSITORY


class GatewayService:
    """One address. A new connection goes to the pod that is ready, and an old one stays with its pod."""

    def __init__(self):
        self.ready, self._pods = "old", {}

    async def answer(self, request):
        pod = self._pods.setdefault(request.transport, self.ready)
        return web.Response(text=pod, status=503 if request.path == "/readyz" and pod != self.ready else 200)


@contextmanager
def caddy(folder, gateways):
    """Gives the site's URL."""
    deployment = next(yaml.safe_load_all((REPOSITORY / "deploy/kubernetes/proxy.yml").read_text()))
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    settings = {setting["name"]: setting["value"] for setting in container["env"]}
    settings |= {"FAIRTABLE_GATEWAYS": gateways, "FAIRTABLE_CERTIFICATE": "internal", "PATH": os.environ["PATH"]}
    settings |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    config = (REPOSITORY / "deploy/proxy/Caddyfile").read_text().replace("0.0.0.0", "127.0.0.1")
    ports = dict(zip(("8080", "8081", "8443"), free_inner_ports(3), strict=True))
    for usual, free in ports.items():
        config = config.replace(f"{usual}\n", f"{free}\n").replace(f":{usual} ", f":{free} ")
    (folder / "Caddyfile").write_text(config.replace("admin off", "admin off\n\tskip_install_trust"))
    with subprocess.Popen(["caddy", "run", "--config", folder / "Caddyfile"], env=settings) as process:
        try:
            yield f"https://localhost:{ports['8443']}"
        finally:
            process.kill()


async def test_a_draining_gateway_closes_nothing_and_gets_no_more_requests(tmp_path):
    service = GatewayService()
    async with RawTestServer(service.answer) as pods, aiohttp.ClientSession() as visitor:
        with caddy(tmp_path, f"127.0.0.1:{pods.port}") as site:

            async def visit():
                with suppress(aiohttp.ClientError):
                    async with visitor.post(site, ssl=False) as reply:
                        return reply.status, await reply.text()

            await until(visit)
            assert await visit() == (200, "old")
            service.ready, answers = "new", set()
            # For longer than a health check would take to find the old pod.
            for _ in range(15):
                answers.add(await visit())
                await asyncio.sleep(0.1)
                if answers - {(200, "old"), (200, "new")}:
                    break
    assert answers == {(200, "new")}
