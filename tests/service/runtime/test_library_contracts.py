"""What the runtime assumes of its libraries beyond their documentation. Run these before raising a version's bound."""

import subprocess
import sys

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent, Tracking

from fairtable_runtime.storage.eventsourcing_adapter import synced_connection, synced_datastore
from tests.support.platform import open_store


def test_every_sqlite_connection_syncs_its_commits(tmp_path):
    with synced_datastore(tmp_path / "store").get_connection(commit=True) as pooled:
        for connection in (pooled, synced_connection(tmp_path / "store")):
            with connection.cursor() as cursor:
                cursor.execute("SELECT * FROM pragma_synchronous, pragma_fullfsync")
                assert tuple(cursor.fetchone()) == (2, 1)


def test_eventsourcing_reads_what_our_own_sql_wrote(stores):
    recorder, events = open_store(stores, "feed"), [StoredEvent("match", n, "acted", b"%d" % n) for n in (1, 2)]
    assert recorder.write(events, [], [Tracking("engine", 7)]) == 2
    assert list(recorder.select_events("match", gt=None, lte=None, desc=False, limit=None)) == events
    assert [(event.id, event.state) for event in recorder.select_notifications(2, 10)] == [(2, b"2")]
    assert (recorder.max_notification_id(), recorder.max_tracking_id("engine")) == (2, 7)
    recorder.close()


def test_a_position_only_rises_and_shares_the_transaction_of_its_events(stores):
    recorder = open_store(stores, "feed")
    recorder.write([], [], [Tracking("engine", 7)])
    for passed in (6, 7):
        with pytest.raises(IntegrityError):
            recorder.write([StoredEvent("match", 1, "acted", b"")], [], [Tracking("engine", passed)])
    assert (recorder.max_notification_id() or 0, recorder.max_tracking_id("engine")) == (0, 7)
    recorder.close()


def test_nats_loads_without_aiohttp_and_leaves_it_importable():
    script = "import sys, fairtable_runtime.messaging.nats; assert 'aiohttp' not in sys.modules; import aiohttp"
    subprocess.run([sys.executable, "-c", script], check=True)
