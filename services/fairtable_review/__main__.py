from functools import partial

from fairtable_proto.v1.review_pb2_grpc import add_ReviewServiceServicer_to_server
from fairtable_record.keys import kin
from fairtable_review.archive import wiring as archive
from fairtable_review.disputes import repository as cases
from fairtable_review.disputes.commands import Hearings
from fairtable_review.disputes.engine_client import Tables
from fairtable_review.disputes.open_case import Complaints
from fairtable_review.disputes.permissions import Standing
from fairtable_review.disputes.reactions import Usher
from fairtable_review.disputes.rpc import Review
from fairtable_runtime.service import Service, run
from fairtable_runtime.signing_keys import host_key, successions


async def wire(service: Service) -> None:
    store = service.open_store(lambda entry: (*cases.index(entry), *archive.index(entry)))
    docket, engines, data = cases.Docket(store), service.settings.engines, service.settings.data
    await docket.reopen()
    usher = Usher(docket)
    followers = {engine: service.follow(engine, store, usher.wants, usher.react) for engine in engines}
    tables = Tables({engine: service.channel(engine) for engine in engines}, followers)
    complaints, tournaments = Complaints(docket, tables), service.channel("tournaments")
    hearings = Hearings(docket, tables, tournaments, kin(host_key(data).public, successions(data)))
    standing = partial(Standing, service.channel("accounts"), tournaments)
    service.count("waiting_cases", lambda: len(docket.waiting))
    service.keep_running(complaints.run)
    service.offer(add_ReviewServiceServicer_to_server, Review(docket, tables, complaints, hearings, standing))
    await archive.wire(service, store)


if __name__ == "__main__":
    run(wire)
