"""The archive's part of the service's wiring."""

from collections.abc import Iterator
from functools import partial

from fairtable_proto.v1.archive_pb2_grpc import add_ArchiveServiceServicer_to_server
from fairtable_record.keys import Restoration
from fairtable_review.archive import match_index, public_log
from fairtable_review.archive.reactions import ArchiveUpdater
from fairtable_review.archive.rpc import ArchiveRpc
from fairtable_runtime.asyncutil import now
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.signing_keys import RESTORED, check_restored, host_key, successions
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

CONSUMER_GROUP = "archive"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    yield from match_index.index(entry)
    yield from public_log.index(entry)


async def wire(service: Service[ServiceSettings], store: EventStore) -> None:
    updater = ArchiveUpdater(store, service.settings.engines)
    check_restored(await store.position(RESTORED), key_history := successions(service.settings))
    for succession in key_history:
        if isinstance(succession, Restoration):
            service.on_startup(partial(updater.log.declare, succession))
    producers = [
        service.consume(producer, store, updater.wants, updater.react, group=CONSUMER_GROUP)
        for producer in (*service.settings.engines, "tournaments")
    ]
    service.add_task(updater.projection.run)
    # Not the log's events: its order is kept nowhere else.
    service.derive((match_index.RECEIVED, match_index.INDEXED), CONSUMER_GROUP, lambda: updater.matches.step(now()))
    service.add_servicer(
        add_ArchiveServiceServicer_to_server, ArchiveRpc(updater, producers, host_key(service.settings))
    )
