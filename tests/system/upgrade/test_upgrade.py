"""The present code takes over a site that the latest release filled, and the release's client plays on."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.people import People, play_out
from tests.support.platform import FAIRTABLE, Platform
from tests.system.upgrade.reading import answer_to, differences, read, stored_names
from tools.surface import release

# The first test on a machine also installs the release.
pytestmark = pytest.mark.timeout(600)
SETTINGS = {"FAIRTABLE_READY_CHECK_SECONDS": "10", "FAIRTABLE_QUEUE_ABSENCE_SECONDS": "3600"}
VERIFY = """
import sys
from importlib.metadata import entry_points
main = entry_points(group="console_scripts")["fairtable"].load()
key, *files = sys.argv[1:]
sys.exit(max(main(["verify", file, "--key", key]) for file in files))
"""


def run(*words, store=""):
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | {"FAIRTABLE_STORE": store})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def serving(command, data, store=""):
    platform = Platform(data, "--no-limits", FAIRTABLE_STORE=store, **SETTINGS)
    platform.command = command
    try:
        yield platform.start()
    finally:
        platform.stop()
    platform.assert_no_fault()


def old_client(task, platform):
    run(
        release.install() / "python",
        "-I",
        Path(__file__).with_name("old_client.py"),
        task,
        platform.url,
        platform.data.parent,
    )


def settle(platform):
    """Waits until each service has heard all that the others wrote, and has written what follows from it."""
    before, deadline = None, time.monotonic() + 60
    while True:
        status = subprocess.run(
            [*platform.command, "status", "--json", "--data", platform.data], stdout=subprocess.PIPE
        )
        services = json.loads(status.stdout)
        ends = {name: int(service.get("log_end", 0)) for name, service in services.items()}
        consumers = [each for service in services.values() for each in service.get("following", ())]
        behind = [each for each in consumers if int(each.get("position", 0)) < ends[each["producer"]]]
        if status.returncode == 0 and ends == before and not behind:
            return
        assert time.monotonic() < deadline, services
        before = ends


def changes(old, platform, ignored=()):
    settle(platform)
    found = differences(old.answers, read(platform.url, old.site))
    return "\n".join(difference for difference in found if not difference.startswith(ignored))


def nobody_is_told_of_the_past(old, platform):
    """The messages service has read the release's facts from the first. Only a notice that holds is ever sent."""
    called_to = set()
    for player in old.site["players"].values():
        inbox = answer_to(platform.url, "me/inbox", player["token"])
        held = [notice for notice in inbox.get("notices", ()) if notice["state"] == "current"]
        assert "notices" in inbox or inbox["refused"][0] in (401, 403), inbox
        called_to |= {notice["match"] for notice in held if notice["kind"] not in ("case", "ruling")} - {None}
    assert called_to and called_to.isdisjoint(old.site["finished"])


def plays_on(old, platform):
    nobody_is_told_of_the_past(old, platform)
    old_client("play_on", platform)
    folder = platform.data.parent
    saved = {file.name: file for file in (folder / "saved").iterdir()}
    assert saved.keys() == {*old.site["finished"], *old.site["running"], "finished", "half"}
    for python in (release.install() / "python", FAIRTABLE[0]):
        run(python, "-I", "-c", VERIFY, old.site["key"], *saved.values())
    for match in old.site["running"]:
        assert b'"reason":"rules"' in saved[match].read_bytes()
    assert saved["half"].read_bytes().count(b'"type":"result"') == 4


async def signed_records(platform):
    """Of a game of boop. that ends in a resignation and of a race, as the present client plays them."""
    async with People(platform.url) as people:
        game, (orange, _) = await people.table()
        await orange.act(game, 0, "KC3")
        await orange.resign(game)
        race, racers = await people.table("bugrace", options={"max_rounds": 2})
        await play_out(race, racers)
        return [await orange.record(game), await racers[0].record(race)]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped site of the release, with its backup and all that it answered."""
    folder, command = tmp_path_factory.mktemp("release"), [release.install() / "fairtable"]
    with serving(command, folder / "data") as platform:
        old_client("fill", platform)
        settle(platform)
        site = json.loads((folder / "site.json").read_text())
        answers = read(platform.url, site)
        run(*command, "backup", folder / "backup", "--data", platform.data)
    return SimpleNamespace(folder=folder, command=command, site=site, answers=answers)


@pytest.fixture
def data(old, tmp_path):
    shutil.copytree(old.folder, tmp_path, dirs_exist_ok=True)
    return tmp_path / "data"


def test_the_site_reads_as_before_and_the_old_client_plays_on(old, data):
    with serving(FAIRTABLE, data) as platform:
        assert not (found := changes(old, platform)), found
        plays_on(old, platform)
        for record in asyncio.run(signed_records(platform)):
            assert record.count(b'"signer"') >= 4
            (file := data.with_name("signed.jsonl")).write_bytes(record)
            run(*old.command, "verify", file, "--key", old.site["key"])


def test_the_present_client_plays_unsigned_at_the_release(old, data):
    with serving(old.command, data) as platform:
        for record in asyncio.run(signed_records(platform)):
            assert b'"type":"ended"' in record
            assert b'"signer"' not in record


def test_a_rebuild_changes_nothing(old, data):
    run(*FAIRTABLE, "backup", data.with_name("unopened"), "--data", data)
    run(*FAIRTABLE, "rebuild", "--data", data)
    with serving(FAIRTABLE, data) as platform:
        assert not (found := changes(old, platform)), found
        plays_on(old, platform)


def test_a_database_of_the_release_opens(old, data, postgres):
    run(*old.command, "move", "--data", data, store=(store := postgres.new_database()))
    run(*FAIRTABLE, "backup", data.with_name("unopened"), "--data", data, store=store)
    with serving(FAIRTABLE, data, store) as platform:
        assert not (found := changes(old, platform)), found
        plays_on(old, platform)


def test_a_backup_of_the_release_restores(old, data):
    shutil.rmtree(data)
    run(*FAIRTABLE, "restore", data.with_name("backup"), "--data", data)
    # A restore makes a new key, and declares itself in the log of seals and at the top of each bundle.
    rekeyed = (
        "root: keys",
        "root: log/checkpoint",
        *(f"root: tournaments/{id}/bundle" for id in old.site["tournaments"].values()),
    )
    with serving(FAIRTABLE, data) as platform:
        assert not (found := changes(old, platform, ignored=rekeyed)), found
        plays_on(old, platform)


def test_the_same_use_stores_the_same_names(old, tmp_path):
    """A changed name may read well at first, if nothing has yet needed the old rows."""
    with serving(FAIRTABLE, tmp_path / "data") as platform:
        old_client("fill", platform)
        settle(platform)
        run(*FAIRTABLE, "backup", tmp_path / "backup", "--data", platform.data)
    assert sorted(stored_names(old.folder / "backup") - stored_names(tmp_path / "backup")) == []


def test_a_topic_or_an_index_under_another_name_is_noticed(old, data):
    Platform(data).sql("matchmaking", "UPDATE stored_events SET topic = 'other' WHERE topic = 'seat_missed'")
    Platform(data).sql("review", "UPDATE shelves SET shelf = 'other' WHERE shelf = 'archive_drawers'")
    with serving(FAIRTABLE, data) as platform:
        found = changes(old, platform)
    assert "absent: queue status was 'missed' and is 'none'" in found
    assert "root: archive matches was" in found
