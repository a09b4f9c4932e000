"""The unit's own command and settings, behind the real Caddy with the file that the set-up wrote."""

import asyncio
import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import aiohttp

from fairtable_cli.checks.address import check_address
from fairtable_cli.server.machine import BACKUP, SITE
from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from fairtable_record import verify
from tests.support.mail import MailServer
from tests.support.people import People, play_out
from tests.support.platform import until
from tests.system.server.scratch import OTHER_SITE

# Caddy's own authority signs, and stays out of this machine's trust store. The last site is the one in Debian's file.
CADDYFILE = """{
	admin off
	local_certs
	skip_install_trust
	default_bind 127.0.0.1
	http_port %d
	https_port %d
}
%s:%d {
	respond welcome
}
"""


@contextmanager
def running(command, log, **options):
    with log.open("w") as written, subprocess.Popen(command, stdout=written, stderr=written, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.wait(30)
            print(log.read_text()[-3000:])


async def answers(people):
    with suppress(aiohttp.ClientError):
        return (await people.http("GET", "/readyz?all=true")).status == 200


async def status_when_well(sudo):
    """A service that has just started may not have reached the others yet."""
    status, said = await sudo("status")
    print(said)
    return None if status else said


async def play_a_match(people):
    # The cookie is secure only if the proxy is believed, and the page's origin passes only if Host is kept.
    admitted = await people.http("POST", "guests", body={"name": "Orange", "cookie": True})
    assert "Secure" in admitted.headers["Set-Cookie"]
    match, players = await people.table(spectator_delay=0)
    async with people.session.ws_connect(f"{people.url}/api/v1/matches/{match}/ws", origin=people.url) as stream:
        assert (await stream.receive_json(timeout=30))["type"] == "frame"
    feed = people.feed(match)
    async with asyncio.timeout(60):
        await anext(feed)
        made = await players[0].act(match, 0, "kc3")
        while (await anext(feed))[0] < made.event.seq:
            pass
    await feed.aclose()
    assert (await play_out(match, players)).complete
    assert verify(await players[0].record(match), (await people.http("GET", "key")).body["key"]).fault is None


async def become_the_first_admin(people, said):
    secret = re.search(rf"^{people.url}/setup#(.+)", said, re.MULTILINE)[1]
    account = {"username": "volunteer", "password": "three kittens in a row", "invitation": secret}
    assert (reply := await people.http("POST", "accounts", body=account)).status == 201, reply


async def test_a_match_is_played_over_https_and_the_host_looks_after_the_site(server, fairtable, tmp_path, monkeypatch):
    http, https = free_inner_ports(2)
    url, sudo = f"https://localhost:{https}", partial(asyncio.to_thread, server.sudo)
    server.caddyfile.write_text(CADDYFILE % (http, https, OTHER_SITE, http))
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"
    status, said = await fairtable(*server.setup, "localhost")
    assert status == 0, said
    assert "sudo systemctl start fairtable" in (await sudo("status"))[1]

    async with MailServer() as mail:
        own = mail.environment | {"FAIRTABLE_SITE_URL": url, "SSL_CERT_FILE": authority, "FAIRTABLE_NICE": 1}
        server.settings.write_text("".join(f"{name}='{value}'\n" for name, value in own.items()))
        with ExitStack() as held:
            systemd = held.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
            systemd.bind(f"\0fairtable-{https}")
            systemd.settimeout(240)
            as_unit = {"cwd": server.home, "env": server.environment() | {"NOTIFY_SOCKET": f"@fairtable-{https}"}}
            held.enter_context(running(server.command_of(SITE), tmp_path / "site.log", **as_unit))
            assert await asyncio.to_thread(systemd.recv, 100) == b"READY=1"

            status, said = await sudo("status", "--json", "--checks")
            troubles = {name: found for name, found in json.loads(said)["checks"].items() if not found["ok"]}
            assert (status, troubles.keys()) == (1, {"address", "backup"}), said
            assert "systemctl start caddy" in troubles["address"]["cure"]

            folders = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
            caddy = ["caddy", "run", "--config", server.caddyfile]
            held.enter_context(running(caddy, tmp_path / "caddy.log", env=os.environ | folders))
            await until(lambda: authority.exists() and "END CERTIFICATE" in authority.read_text())
            trust = ssl.create_default_context(cafile=authority)
            monkeypatch.setattr(aiohttp, "TCPConnector", partial(aiohttp.TCPConnector, ssl=trust))
            async with People(url) as people:
                await until(lambda: answers(people))
                await play_a_match(people)
                await become_the_first_admin(people, (await fairtable(*server.setup))[1])
                assert "admin link" not in (await fairtable(*server.setup))[1]
                plain = partial(people.session.get, f"http://127.0.0.1:{http}/", allow_redirects=False)
                async with plain(headers={"Host": "blog.example.org"}) as reply:
                    assert await reply.text() == "blog"
                async with plain(headers={"Host": "localhost"}) as reply:
                    assert reply.headers["Location"].startswith("https://localhost")

            await asyncio.to_thread(subprocess.run, server.command_of(BACKUP), check=True, **as_unit)
            said = await until(partial(status_when_well, sudo))
            for words in (f"{url} leads here", "good until", "0 sent", "GB are free", f"in {server.backups}/daily/"):
                assert words in said
            assert (await sudo("backup", tmp_path / "copy"))[0] == 0
            assert (tmp_path / "copy/manifest.json").exists()
            assert "volunteer" in (await sudo("admin", "list"))[1]

            # This process does not trust Caddy's authority.
            untrusted = await asyncio.to_thread(check_address, url, f"http://127.0.0.1:{server.port}")
            assert "not trusted" in untrusted["certificate"].detail and untrusted["address"].cure
    assert "Traceback" not in (tmp_path / "site.log").read_text()
