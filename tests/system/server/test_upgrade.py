"""Upgrading and going back, with the real pip, backup and restore.

A release here is a wheel with fairtable's name and one file. The code comes from the checkout.
"""

import site
import subprocess
import sysconfig
import venv
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from fairtable_cli.server.machine import SITE, command_in
from fairtable_runtime import signing_keys
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import StoreLocations

INFO = "fairtable-0.1.0.dist-info"


def release(folder, name):
    files = {
        "fairtable_release.py": f"NAME = {name!r}\ndef main(): print(NAME)\n",
        f"{INFO}/METADATA": "Metadata-Version: 2.1\nName: fairtable\nVersion: 0.1.0\n",
        f"{INFO}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{INFO}/entry_points.txt": "[console_scripts]\nrelease = fairtable_release:main\n",
    }
    (folder / name).mkdir()
    with zipfile.ZipFile(wheel := folder / name / "fairtable-0.1.0-py3-none-any.whl", "w") as written:
        for path, text in files.items():
            written.writestr(path, text)
        written.writestr(f"{INFO}/RECORD", "".join(f"{path},sha256={name},\n" for path in files) + f"{INFO}/RECORD,,\n")
    return wheel


@pytest.fixture
def program(server, tmp_path):
    venv.create(folder := server.root / "opt/fairtable", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "checkout.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    install = [folder / "bin/python", "-m", "pip", "install", "--quiet", "--ignore-installed", "--no-index"]
    subprocess.run([*install, release(tmp_path, "old")], check=True)
    subprocess.run([*command_in(folder), *map(str, server.setup), "play.example.org"], check=True)
    return folder


def add_store(server, name):
    (server.data / "stores").mkdir(parents=True, exist_ok=True)
    with closing(StoreLocations(server.data).open(name)):
        pass


def test_an_upgrade_takes_a_backup_first_and_can_be_undone(server, program, tmp_path, monkeypatch):
    def installed():
        return subprocess.check_output([program / "bin/release"], text=True).strip()

    monkeypatch.setenv("PIP_NO_INDEX", "1")
    new = release(tmp_path, "new")
    server.told()

    # There are no stores yet, so the backup fails.
    status, said = server.sudo("server", "upgrade", new)
    assert (status, "holds no stores" in said, installed()) == (1, True, "old"), said
    assert server.told() == [f"stop {SITE}", f"start --no-block {SITE}"]

    signing_keys.draw_first_key(SiteSettings(data=server.data))
    add_store(server, "dealer")
    status, said = server.sudo("server", "upgrade", new)
    assert (status, "server rollback" in said, installed()) == (0, True, "new"), said
    assert {f"stop {SITE}", f"start {SITE}"} < set(server.told())

    assert "had that release already" in server.sudo("server", "upgrade", new)[1]
    assert f"stop {SITE}" not in server.told()
    assert "the site was not touched" in server.sudo("server", "upgrade", tmp_path / "nothing.whl")[1]
    add_store(server, "feed")
    assert "add --yes" in server.sudo("server", "rollback")[1]
    assert (server.told(), installed()) == ([], "new")

    status, said = server.sudo("server", "rollback", "--yes")
    assert (status, installed(), StoreLocations(server.data).names()) == (0, "old", ["dealer"]), said
    (replaced,) = server.home.glob("replaced-*")
    assert StoreLocations(replaced).names() == ["dealer", "feed"]
    assert list(program.parent.iterdir()) == [program]

    # A second restore of one backup owns the first one's key.
    first = signing_keys.host_key(SiteSettings(data=server.data)).public
    status, said = server.sudo("restore", next(server.backups.glob("upgrade/2*")), "--yes")
    assert status == 0, said
    assert first in (server.data / "keys/successions.json").read_text()
    assert server.told()[-2] == f"start {SITE}"
