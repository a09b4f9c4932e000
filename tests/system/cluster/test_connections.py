"""Reaching PostgreSQL: through PgBouncer, past a dead host, and with settings that can never work."""

import asyncio
import socket
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
from eventsourcing.persistence import StoredEvent

from fairtable_cli.backups import postgres as backups
from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres import connection, lease
from fairtable_runtime.storage.recorder import CommitOutcomeUnknown
from tests.support.pgbouncer import pgbouncer
from tests.support.platform import FAIRTABLE, until

EVENT = StoredEvent("match", 1, "acted", b"")


async def start(url):
    """As a service does."""
    async with asyncio.timeout(20):
        await lease.Lease(url, "dealer").acquire(asyncio.Event())


async def test_through_pgbouncer_a_store_is_written_handed_over_and_restored(postgres, tmp_path, monkeypatch):
    # PgBouncer keeps the holder's server process, so its end must show in another way than by this time passing.
    monkeypatch.setattr(lease, "LEASE_SECONDS", 600)
    direct = postgres.new_database()
    with psycopg.connect(direct, autocommit=True) as database:
        database.execute(f"ALTER DATABASE {database.info.dbname} SET synchronous_commit = off")
    with pgbouncer(direct, application_name_add_host=1) as url, pgbouncer(postgres.new_database()) as empty:
        stores, restored = StoreLocations(tmp_path, url), StoreLocations(tmp_path, empty)
        owner, standby = stores.lease("dealer"), stores.lease("dealer")
        assert owner.take()
        store = stores.open("dealer", owner)
        assert store.write([EVENT], [], []) == 1
        with store.datastore.cursor() as cursor:
            assert cursor.execute("SHOW synchronous_commit").fetchone() == {"synchronous_commit": "on"}
        assert not standby.take(once=False)

        owner.release()
        await until(lambda: standby.take(once=False))
        with pytest.raises(CommitOutcomeUnknown, match="taken this store over"):
            store.write([], [], [])
        store.close()
        standby.release()

        with backups.snapshot(stores) as snapshot:
            backups.fill(restored, snapshot)
        copy = restored.open("dealer")
        assert copy.select_events("match") == [EVENT]
        copy.close()


@pytest.mark.parametrize(("mode", "round_robin"), [("transaction", 0), ("transaction", 1), ("statement", 0)])
async def test_a_pooler_that_shares_sessions_is_refused(postgres, mode, round_robin):
    with pgbouncer(postgres.new_database(), pool_mode=mode, server_round_robin=round_robin) as url:
        if round_robin:
            # It now has two server processes to take in turn.
            with psycopg.connect(url) as one, psycopg.connect(url) as other:
                one.execute("SELECT")
                other.execute("SELECT")
        with pytest.raises(SystemExit, match="pool_mode = session"):
            await start(url)


def test_up_refuses_such_a_pooler_before_it_starts_anything(postgres, tmp_path, monkeypatch):
    with pgbouncer(postgres.new_database(), pool_mode="transaction") as url:
        monkeypatch.setenv("FAIRTABLE_STORE", url)
        command = [*FAIRTABLE, "up", "--data", tmp_path / "data", "--port", "0"]
        up = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    (said,) = up.stderr.splitlines()
    assert up.returncode and "pool_mode = session" in said


async def test_a_full_pool_is_named_again_and_again_until_it_has_room(postgres, monkeypatch, caplog):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(lease, "REMIND_EVERY", 0)
    with pgbouncer(postgres.new_database(), default_pool_size=2) as url:
        with psycopg.connect(url) as other:
            other.execute("SELECT")
            starting = asyncio.create_task(start(url))
            await until(lambda: caplog.text.count("pool_size") > 1)
        await starting


async def test_a_commit_that_hangs_at_the_start_is_logged(postgres, monkeypatch, caplog):
    monkeypatch.setattr(lease, "SLOW_SECONDS", 0.2)
    with psycopg.connect(url := postgres.new_database()) as other:
        other.execute("SELECT pg_advisory_xact_lock(hashtext('fairtable_dealer'))")
        starting = asyncio.create_task(start(url))
        await until(lambda: "synchronous standby" in caplog.text)
    await starting


async def test_a_service_ends_on_an_error_that_waiting_cannot_cure(postgres):
    url = postgres.new_database()
    given = urlsplit(url)
    role = given.path[1:]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{given.password}'")
    with pgbouncer(url) as pooled:
        for wrong, cause in [
            (url.replace(given.password, "mistyped"), "authentication failed"),
            (pooled.replace(given.password, "mistyped"), "authentication failed"),
            (f"{url}_missing", "does not exist"),
            (url.replace(f"//{given.username}:", f"//{role}:"), "permission denied"),
            (f"{pooled}?options=-cwork_mem%3D8MB", "unsupported startup parameter"),
        ]:
            with pytest.raises(SystemExit, match=f"{cause}.*FAIRTABLE_STORE") as ended:
                await start(wrong)
            assert given.password not in str(ended.value)


def test_a_store_opens_while_the_first_host_of_its_url_is_silent(postgres, tmp_path):
    """As a former primary is, whose machine has gone."""
    with socket.create_server(("127.0.0.2", 0)) as silent:
        url = postgres.new_database().replace("@", f"@127.0.0.2:{silent.getsockname()[1]},")
        stores = StoreLocations(tmp_path, url)
        held = stores.lease("dealer")
        assert held.take()
        store = stores.open("dealer", held)
        assert store.write([EVENT], [], []) == 1
    store.close()
    held.release()
