"""Backups, restores and moves of small stores, with no platform."""

import errno
import json
import secrets
import shutil
import threading

import psycopg
import pytest
from eventsourcing.persistence import StoredEvent, Tracking

from fairtable_cli.backups import manifest, postgres, sqlite
from fairtable_cli.backups.data_folder import database_of
from fairtable_cli.failure import Failure
from fairtable_runtime import signing_keys
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.storage.locations import MOVED, StoreLocations
from fairtable_runtime.storage.recorder import ERASABLE, FILES, FORMAT, IndexRow
from tests.support.platform import open_store


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A data folder whose log has a gap, as a rebuild leaves."""
    monkeypatch.delenv("FAIRTABLE_STORE", raising=False)
    signing_keys.draw_first_key(SiteSettings(data=(stores := StoreLocations(tmp_path / "small")).data))
    for name in ("dealer", "engine-boop-0"):
        store = stores.open(name)
        store.write([StoredEvent("é\t\\", n, f"topic{n % 2}", b"") for n in range(1, 6)], [], [])
        store.reindex(lambda _: (), ["topic0"], [])
        store.write(
            [], [IndexRow("a", key, bytes(range(256))) for key in "aBя "], [Tracking("a b", 7), Tracking("Z", 1)]
        )
        store.write([], [IndexRow(ERASABLE + "a", "я", b"address"), IndexRow("z", "", b"")], [])
        store.write([], [IndexRow(FILES + "a", "large", bytes(range(256)) * 1000)], [])
    return stores


def content(stores):
    with database_of(stores).snapshot(stores) as snapshot:
        return {name: [row for row in rows() if row[1][0] != signing_keys.RESTORED] for name, rows in snapshot.items()}


def test_a_cut_is_of_one_instant(stores):
    writers, done = [open_store(stores, name) for name in "abc"], threading.Event()

    def write_in_turn():
        for version in range(1, 10**6):
            for writer in writers:
                writer.write([StoredEvent("s", version, "t", b"")], [], [])
            if done.wait(0.001):
                return

    (writing := threading.Thread(target=write_in_turn)).start()
    try:
        seen = set()
        while len(seen) < 20:
            a, b, c = (len(rows) for rows in content(stores).values())
            assert c <= b <= a <= c + 1
            seen.add(a)
    finally:
        done.set()
        writing.join()


async def test_a_backup_is_private_and_restores_exactly(small, tmp_path, fairtable):
    backup, again = tmp_path / "backup", StoreLocations(tmp_path / "again")
    assert (await fairtable("backup", backup, "--data", small.data))[0] == 0
    assert "not an empty folder" in (await fairtable("backup", backup, "--data", small.data))[1]
    assert "is not empty" in (await fairtable("restore", backup, "--data", small.data))[1]
    assert (await fairtable("restore", backup, "--data", again.data))[0] == 0
    assert not [f for f in (backup, *backup.rglob("*"), *again.data.glob("*/*")) if f.stat().st_mode & 0o077]
    assert content(again) == content(small)
    assert again.open("dealer").get_many(ERASABLE + "a", ["я"]) == {"я": b"address"}
    assert again.open("dealer").get_many(FILES + "a", ["large"]) == {"large": bytes(range(256)) * 1000}
    assert [row[1][0] for row in content(again)["dealer"][:4]] == [1, 3, 5, 6]
    restored_at = again.open("dealer").max_tracking_id(signing_keys.RESTORED)
    signing_keys.check_restored(restored_at, signing_keys.successions(SiteSettings(data=again.data)))
    with pytest.raises(SystemExit, match="this store was restored"):
        signing_keys.check_restored(restored_at, signing_keys.successions(SiteSettings(data=small.data)))


def edited(**fields):
    return lambda file: file.write_text(json.dumps(json.loads(file.read_text()) | fields))


@pytest.mark.parametrize(
    ("name", "harm", "why"),
    [
        ("manifest.json", lambda file: file.unlink(), "cut short"),
        ("manifest.json", lambda file: file.write_text("[1"), "damaged"),
        ("manifest.json", edited(files={}), "damaged"),
        ("manifest.json", edited(backup=2), "newer fairtable"),
        ("manifest.json", edited(format=FORMAT + 1), "newer fairtable"),
        ("keys/signing.key", lambda file: file.unlink(), "is missing"),
        ("stores/dealer.jsonl.gz", lambda file: file.write_bytes(file.read_bytes()[:-1]), "checksum"),
    ],
)
async def test_a_damaged_or_newer_backup_is_refused(small, tmp_path, fairtable, name, harm, why):
    await fairtable("backup", tmp_path / "backup", "--data", small.data)
    harm(tmp_path / "backup" / name)
    status, said = await fairtable("restore", tmp_path / "backup", "--data", tmp_path / "again")
    assert (status, why in said, (tmp_path / "again").exists()) == (1, True, False)


async def test_work_that_a_full_disk_cuts_short_never_looks_whole(small, tmp_path, fairtable, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    backup, again = tmp_path / "backup", tmp_path / "again"
    with monkeypatch.context() as patch:
        patch.setattr(manifest, "_checksum", full)
        assert "No space left" in (await fairtable("backup", backup, "--data", small.data))[1]
    assert (await fairtable("backup", backup, "--data", small.data))[0] == 0
    with monkeypatch.context() as patch:
        patch.setattr(sqlite, "fill", full)
        assert "No space left" in (await fairtable("restore", backup, "--data", again))[1]
    with pytest.raises(SystemExit, match="has not finished"):
        StoreLocations.from_settings(SiteSettings.from_environment(data=again))
    assert (await fairtable("restore", backup, "--data", again))[0] == 0
    assert content(StoreLocations.from_settings(SiteSettings.from_environment(data=again))) == content(small)


def test_a_copy_that_fails_half_way_leaves_the_database_empty(small, request):
    database = StoreLocations(small.data, request.getfixturevalue("postgres").new_database())
    with sqlite.snapshot(small) as snapshot, pytest.raises(Failure, match="duplicate key"):
        postgres.fill(database, snapshot | {"feed": lambda: iter([("tracking", ("twice", 1))] * 2)})
    assert content(database) == {"dealer": [], "engine-boop-0": [], "feed": []}


async def test_a_move_leaves_each_store_to_the_role_of_its_kind(small, tmp_path, request, operator):
    url, password = request.getfixturevalue("postgres").new_database(), secrets.token_hex(8)
    dealer, engine, boss = f"dealer_{password}", "fairtable_engine", f"operator_{password}"
    with psycopg.connect(url, autocommit=True) as admin:
        for role in (dealer, engine, boss):
            if not admin.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount:
                admin.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{password}'")
        admin.execute(f"GRANT {dealer}, {engine} TO {boss}; GRANT CREATE ON DATABASE {admin.info.dbname} TO {boss}")
        admin.execute(f"CREATE SCHEMA fairtable_dealer AUTHORIZATION {dealer}")
    as_boss = f"postgresql://{boss}:{password}@{url.partition('@')[2]}"
    shutil.copytree(small.data, tmp_path / "other")
    StoreLocations(tmp_path / "other").open("dealer").write([], [], [Tracking("more", 1)])

    status, said = await operator("move", "--data", small.data, store=as_boss)
    assert status == 0, said
    assert content(StoreLocations(small.data, url)) == content(small)
    assert "already in PostgreSQL" in (await operator("move", "--data", small.data, store=as_boss))[1]
    assert "not empty" in (await operator("move", "--data", tmp_path / "other", store=as_boss))[1]
    (small.data / MOVED).unlink()  # As if it had been killed just after its commit.
    assert (await operator("move", "--data", small.data, store=as_boss))[0] == 0
    with pytest.raises(SystemExit, match="are in PostgreSQL"):
        StoreLocations.from_settings(SiteSettings.from_environment(data=small.data))

    status, said = await operator("rebuild", "--data", small.data, store=as_boss)
    assert status == 0, said
    for name, role in (("dealer", dealer), ("engine-boop-0", engine)):
        own = open_store(StoreLocations(small.data, f"{url}?options=-c%20role%3D{role}"), name)
        assert own.get_many(ERASABLE + "a", ["я"]) == {"я": b"address"}
        assert own.get_many(FILES + "a", ["large"]) == {"large": bytes(range(256)) * 1000}
        assert own.write([StoredEvent("next", 1, "t", b"")], [IndexRow("a", "b", b"c")], [Tracking("Z", 2)]) == 7
