"""The archive's part of the service's wiring."""

from collections.abc import Iterator
from functools import partial

from fairtable_proto.v1.archive_pb2_grpc import add_ArchiveServiceServicer_to_server
from fairtable_record.keys import Restoration
from fairtable_review.archive import match_index, public_log
from fairtable_review.archive.reactions import Archivist
from fairtable_review.archive.rpc import Archive
from fairtable_runtime.asyncutil import now
from fairtable_runtime.service import Service
from fairtable_runtime.signing_keys import RESTORED, check_restored, host_key, successions
from fairtable_runtime.storage.event_store import Entry, Store
from fairtable_runtime.storage.recorder import Shelved

MARK = "archive"


def index(entry: Entry) -> Iterator[Shelved]:
    yield from match_index.index(entry)
    yield from public_log.index(entry)


async def wire(service: Service, store: Store) -> None:
    archivist = Archivist(store)
    check_restored(await store.position(RESTORED), line := successions(service.settings.data))
    for succession in line:
        if isinstance(succession, Restoration):
            service.before_serving(partial(archivist.log.declare, succession))
    producers = [
        service.follow(producer, store, archivist.wants, archivist.react, mark=MARK)
        for producer in (*service.settings.engines, "tournaments")
    ]
    service.keep_running(archivist.run)
    # Not the log's events: its order is kept nowhere else.
    service.derive((match_index.HEARD, match_index.FILED), MARK, lambda: archivist.catalogue.step(now()))
    service.offer(add_ArchiveServiceServicer_to_server, Archive(archivist, producers, host_key(service.settings.data)))
