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
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

MARK = "archive"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    yield from match_index.index(entry)
    yield from public_log.index(entry)


async def wire(service: Service[ServiceSettings], store: EventStore) -> None:
    archivist = ArchiveUpdater(store)
    check_restored(await store.position(RESTORED), line := successions(service.settings))
    for succession in line:
        if isinstance(succession, Restoration):
            service.on_startup(partial(archivist.log.declare, succession))
    producers = [
        service.consume(producer, store, archivist.wants, archivist.react, group=MARK)
        for producer in (*service.settings.engines, "tournaments")
    ]
    service.add_task(archivist.run)
    # Not the log's events: its order is kept nowhere else.
    service.derive((match_index.HEARD, match_index.FILED), MARK, lambda: archivist.catalogue.step(now()))
    service.add_servicer(
        add_ArchiveServiceServicer_to_server, ArchiveRpc(archivist, producers, host_key(service.settings))
    )
