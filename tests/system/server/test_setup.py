"""`fairtable server setup`, with the real Caddy and systemd's own checker."""

import os
import shutil
import socket
import subprocess

import pytest

from fairtable_cli.server import requirements
from fairtable_cli.server.machine import BACKUP, SITE, TIMER
from tests.system.server.scratch import OTHER_SITE


@pytest.fixture
def quickly(monkeypatch):
    """Without the second that it takes to try the installation."""
    monkeypatch.setattr(requirements, "why_site_cannot_run", lambda *_: None)


def analyze(*words):
    done = subprocess.run(["systemd-analyze", *words], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


async def test_it_shows_writes_repeats_and_undoes(server, fairtable, quickly):
    untouched = server.files()
    status, said = await fairtable(*server.setup, "play.example.org", "--dry-run")
    assert (status, "    play.example.org {" in said, server.files()) == (0, True, untouched)

    status, said = await fairtable(*server.setup, "https://Play.Example.org/")
    assert (status, "The site runs at https://play.example.org" in said) == (0, True), said
    assert [file for file in server.files().keys() - untouched if str(file) not in said and file.name[0] != "."] == []
    assert server.caddyfile.read_text() == f"{OTHER_SITE}import {server.proxy_file}\n"
    assert server.settings.stat().st_mode & 0o077 == 0
    assert server.told() == [
        "daemon-reload",
        f"enable {SITE} {TIMER} caddy",
        f"restart {SITE}",
        f"start {BACKUP}",
        f"start {TIMER}",
        "reload-or-restart caddy",
    ]

    server.settings.write_text("FAIRTABLE_NICE=3\n")
    written = server.files()
    status, said = await fairtable("server", "setup", "--root", server.root)
    assert (status, "Wrote" in said, server.files()) == (0, False, written)
    assert f"restart {SITE}" not in server.told()

    assert (await fairtable(*server.setup, "club.example.org"))[0] == 0
    assert f"restart {SITE}" in server.told()
    assert not [file for file, text in server.files().items() if b"play.example.org" in text]

    kept = server.write("var/lib/fairtable/data/stores/dealer.sqlite", "cards")
    assert (await fairtable("server", "remove", "--root", server.root))[0] == 0
    assert f"disable --now {SITE}" in server.told()
    left = {file: text for file, text in server.files().items() if file.name[0] != "."}
    assert left == untouched | {kept: b"cards", server.settings: b"FAIRTABLE_NICE=3\n"}
    assert "nothing to remove" in (await fairtable("server", "remove", "--root", server.root))[1]


async def test_systemd_accepts_the_units_and_finds_them_confined(server, fairtable, quickly):
    assert (await fairtable(*server.setup, "play.example.org"))[0] == 0
    units = [server.units / name for name in (SITE, BACKUP, TIMER)]
    # It only warns of a setting that it does not know, and it reads the machine's own units too.
    status, said = analyze("verify", *units)
    assert (status, "fairtable" in said) == (0, False), said
    status, said = analyze("security", "--offline=true", "--threshold=20", *units[:2])
    assert status == 0, said

    units[0].write_text(units[0].read_text().replace("ProtectHome", "ProtectHouse"))
    assert "ProtectHouse" in analyze("verify", units[0])[1]


@pytest.mark.parametrize(
    ("caddyfile", "why"),
    [
        ("play.example.org {\n\trespond old\n}\n", "Caddy already serves play.example.org"),
        ("http://play.example.org {\n\trespond old\n}\n", "Caddy already serves play.example.org"),
        ("blog.example.org\nrespond blog", "needs its braces"),
    ],
)
async def test_caddys_other_sites_are_never_harmed(server, fairtable, quickly, caddyfile, why):
    server.caddyfile.write_text(caddyfile)
    before = server.files()
    status, said = await fairtable(*server.setup, "play.example.org")
    assert (status, why in said, server.files()) == (1, True, before), said


async def test_what_is_in_the_way_is_named_before_anything_is_written(server, fairtable, quickly, monkeypatch):
    async def refusal(*words):
        before = server.files()
        status, said = await fairtable(*server.setup, "play.example.org", *words)
        assert status and server.files() == before
        return said

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use; choose another with --port" in await refusal("--port", taken.getsockname()[1])
    assert "choose one from 1024" in await refusal("--port", 443)
    server.write("etc/systemd/system/fairtable.service", "[Service]\n")
    assert "fairtable.service is not this command's" in await refusal()
    monkeypatch.setattr(shutil, "which", lambda name: name if "systemd" in name else None)
    assert "`sudo apt-get install caddy nats-server`" in await refusal()
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "put `sudo` before" in await refusal()


def test_a_python_that_the_site_cannot_use_is_noticed(server):
    assert "home and temporary folders" in requirements.why_site_cannot_run(server, server.root / "home/ada/.venv")
    closed = server.write("opt/fairtable/bin/python", "")
    assert "Permission denied" in requirements.why_site_cannot_run(server, closed.parents[1])


async def test_the_user_is_made_and_a_failed_start_points_to_the_log(server, fairtable, quickly, monkeypatch):
    for name in ("passwd", "group"):
        server.write(f"etc/{name}", "")
    monkeypatch.setattr(requirements, "what_is_missing", lambda _: [])
    server.write(f"fails restart {SITE}", "")
    status, said = await fairtable(*server.setup, "play.example.org")
    assert (status, "journalctl -e -u fairtable" in said, "The site runs" in said) == (1, True, False), said
    assert 0 < server.account().uid < 1000
    assert server.home.stat().st_uid == (os.getuid() or server.account().uid)
