"""What `fairtable status` checks beside the services, the domain of a set-up, and which backups are kept."""

import asyncio
import shutil
import socket
import ssl
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from aiohttp import web

from fairtable_cli.backups import dated, last_backup
from fairtable_cli.checks import address, site
from fairtable_cli.failure import Failure
from fairtable_cli.server.requirements import checked_domain
from fairtable_cli.supervisor import running_site
from fairtable_proto.v1.status_pb2 import GetStatusResponse

HOUR, DAY = 3600, 24 * 3600


@asynccontextmanager
async def answering(body):
    async def key(_):
        return web.Response(text=body)

    runner = web.AppRunner(application := web.Application())
    application.router.add_get("/api/v1/key", key)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


def free_space(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free, total=20e9))


def test_a_laptops_site_with_nothing_set_up_has_no_trouble(tmp_path, monkeypatch):
    free_space(monkeypatch, 1e9)
    url = "http://127.0.0.1:1"
    running_site.write(tmp_path, running_site.RunningSite(url=url, site_url=url, pid=1, processes={}))
    found = site.check_site(tmp_path, GetStatusResponse())
    assert {name: each.cure for name, each in found.items()} == dict.fromkeys(
        ("address", "certificate", "mail", "disk", "backup"), ""
    )


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ('{"key": "ours"}', "leads here"),
        ('{"key": "theirs"}', "leads to another site"),
        ("<p>Hi", "not as a fairtable"),
    ],
)
async def test_the_address_must_lead_to_this_site(body, detail):
    async with answering('{"key": "ours"}') as gateway, answering(body) as public:
        found = (await asyncio.to_thread(address.check_address, public, gateway))["address"]
    assert detail in found.detail and bool(found.cure) == (detail != "leads here")


def test_an_address_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(address, "SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        found = address.check_address(f"http://127.0.0.1:{silent.getsockname()[1]}", "")["address"]
    assert "has not answered" in found.detail and "ports 80 and 443" in found.cure


@pytest.mark.parametrize(("days_left", "trouble"), [(29, False), (14, True)])
def test_a_certificate_that_is_not_being_renewed_is_trouble(days_left, trouble):
    dates = {"notBefore": "Jan  1 00:00:00 2027 GMT", "notAfter": "Apr  1 00:00:00 2027 GMT"}
    found = address.judge_certificate(dates, ssl.cert_time_to_seconds(dates["notAfter"]) - days_left * DAY)
    assert "2027-04-01" in found.detail and bool(found.cure) == trouble


def test_refused_mail_and_a_full_disk_name_their_cures(tmp_path, monkeypatch):
    assert "FAIRTABLE_SMTP_URL" in site.check_mail(GetStatusResponse(mail_trouble="refused")).cure
    free_space(monkeypatch, 4e8)
    assert "enlarge the disk" in site.check_disk(tmp_path).cure


def test_an_old_backup_is_trouble_only_where_regular_ones_are_expected(tmp_path):
    assert site.check_backup(tmp_path, 26, time.time()).cure
    last_backup.note(tmp_path, tmp_path / "monday")
    made = last_backup.read(tmp_path).at / 1000
    assert site.check_backup(tmp_path, 26, made + 25 * HOUR + 5) == (f"made 1 d 1 h ago, in {tmp_path}/monday", "")
    assert site.check_backup(tmp_path, 26, made + 27 * HOUR).cure
    assert not site.check_backup(tmp_path, None, made + 27 * HOUR).cure


def test_only_whole_backups_count_and_only_a_whole_one_pushes_out_the_oldest(tmp_path):
    def back_up(whole=True):
        with dated.next_in(tmp_path, 2) as folder:
            folder.mkdir()
            if not whole:
                raise OSError
            (folder / "manifest.json").touch()
        return folder

    (own := tmp_path / "my own").mkdir()
    first, second = back_up(), back_up()
    with pytest.raises(OSError):
        back_up(whole=False)
    assert first.exists()
    third = back_up()
    assert set(tmp_path.glob("[!.]*")) == {own, second, third}


@pytest.mark.parametrize(
    ("written", "domain"),
    [("https://Play.Example.org/", "play.example.org"), ("пример.рф", "xn--e1afmkfd.xn--p1ai"), ("a.org.", "a.org")],
)
def test_a_domain_is_taken_as_people_write_it(written, domain):
    assert checked_domain(written) == domain


@pytest.mark.parametrize(
    "written",
    ["", "club", "192.0.2.7", "a.org:443", "a.org/play", "*.a.org", "a..org", "-a.org", "a.org {\n}", "straße.de"],
)
def test_what_is_no_domain_is_refused(written):
    with pytest.raises(Failure, match="is not a domain"):
        checked_domain(written)
