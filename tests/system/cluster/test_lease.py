"""One writer for each store in PostgreSQL."""

import time

import psycopg
import pytest
from eventsourcing.persistence import StoredEvent

from fairtable_runtime.storage.locations import StoreLocations
from fairtable_runtime.storage.postgres import lease
from fairtable_runtime.storage.recorder import CommitOutcomeUnknown


def event(version):
    return [StoredEvent("match", version, "acted", b"")]


def test_a_former_owner_cannot_write_once_its_lease_has_been_taken(postgres, tmp_path):
    stores = StoreLocations(tmp_path, postgres.new_database())
    owner, standby = stores.lease("engine-boop-0"), stores.lease("engine-boop-0")
    assert owner.take()
    former = stores.open("engine-boop-0", owner)
    assert former.write(event(1), [], []) == 1
    assert not standby.take()
    assert stores.lease("engine-boop-1").take()

    with psycopg.connect(stores.url, autocommit=True) as database:
        while not standby.take():
            database.execute("UPDATE fairtable_engine_boop_0.lease SET expires = now()")
    with pytest.raises(CommitOutcomeUnknown, match="taken this store over"):
        former.write(event(2), [], [])
    assert stores.open("engine-boop-0", standby).write(event(2), [], []) == 2


def test_a_store_from_a_newer_release_is_refused(postgres, tmp_path):
    stores = StoreLocations(tmp_path, postgres.new_database())
    assert stores.lease("dealer").take()
    with psycopg.connect(stores.url, autocommit=True) as database:
        database.execute("UPDATE fairtable_dealer.lease SET format = 99")
    with pytest.raises(SystemExit, match="newer fairtable"):
        stores.lease("dealer").take()


def test_a_standby_goes_by_renewals_and_not_by_the_databases_clock(postgres, tmp_path, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.2)
    stores = StoreLocations(tmp_path, postgres.new_database())
    owner, standby = stores.lease("dealer"), stores.lease("dealer")
    monkeypatch.setattr(owner, "_renew", lambda: None)
    assert owner.take()

    with psycopg.connect(stores.url, autocommit=True) as database:
        # As it looks when the database's clock has just jumped forward.
        until = time.monotonic() + 0.5
        while time.monotonic() < until:
            database.execute("UPDATE fairtable_dealer.lease SET expires = now() - interval '1 hour'")
            assert not standby.take(once=False)
        # It jumps back, and the owner hangs.
        database.execute("UPDATE fairtable_dealer.lease SET expires = now() + interval '1 hour'")
    while not standby.take(once=False):
        assert time.monotonic() < until + 30
    standby.release()
